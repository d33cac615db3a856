//! The branches of one size. A batch of look-ups stays within one of these, and so within little memory.
//!
//! The inline hints here and in `index` keep a look-up in one loop, which gains up to a twentieth in long jumps.

use super::index::{EMPTY, HashIndex, Id, MIX, Sieve};
use bytemuck::cast;
use wide::u32x4;

#[derive(Clone, Copy, Default)]
pub struct Branch {
    pub children: [Id; 4],
    /// Which step `result` is for, or 0 for none.
    pub memo: u8,
    pub result: Id,
}

pub struct Level {
    /// By id, from the empty square on.
    pub branches: Vec<Branch>,
    index: HashIndex,
}

impl Default for Level {
    fn default() -> Self {
        Self { branches: vec![Branch::default()], index: HashIndex::default() }
    }
}

/// Products of 32-bit numbers, because vectors have no quick wider ones.
#[inline(always)]
fn hash([nw, ne, sw, se]: [Id; 4]) -> u32 {
    let factor = |id: Id, offset: u64| id.wrapping_add((offset >> 32) as u32) as u64;
    let sum = (factor(nw, MIX[0]) * factor(ne, MIX[1])).wrapping_add(factor(sw, MIX[2]) * factor(se, MIX[3]));
    (sum ^ sum >> 32) as u32
}

#[inline(always)]
fn same(a: &[Id; 4], b: &[Id; 4]) -> bool {
    cast::<_, u32x4>(*a) == cast::<_, u32x4>(*b)
}

impl Level {
    /// The branch with these children.
    #[inline(never)]
    pub fn join(&mut self, children: &[Id; 4]) -> Id {
        self.find_or_add(children)
    }

    /// [`Self::join`] for many, onto the end of `ids`. Each stage of the look-up is done for all before the next,
    /// so that the processor waits for their memory together.
    #[inline(never)]
    pub fn join_all(&mut self, groups: &[[Id; 4]], ids: &mut Vec<Id>, misses: &mut Sieve) {
        let start = ids.len();
        ids.extend(groups.iter().map(|&children| hash(children)));
        self.index.guess_all(ids, start);
        let (ids, branches) = (&mut ids[start..][..groups.len()], &self.branches[..]);
        misses.sift(groups.len(), |place| same(&branches[ids[place] as usize].children, &groups[place]));
        misses.each_failed(|place| ids[place] = self.find_or_add(&groups[place]));
    }

    #[inline(always)]
    fn find_or_add(&mut self, children: &[Id; 4]) -> Id {
        if same(children, &[EMPTY; 4]) {
            return EMPTY;
        }
        let (new, branches) = (self.branches.len() as Id, &self.branches[..]);
        let id = self
            .index
            .find_or_add(hash(*children), new, |id| same(&branches[id as usize].children, children));
        if id == new {
            if self.branches.len() == self.branches.capacity() {
                self.grow();
            }
            self.branches.push(Branch { children: *children, ..Branch::default() });
            if self.index.is_crowded(self.branches.len()) {
                self.reindex();
            }
        }
        id
    }

    /// By half and not by double, as WebAssembly never returns memory.
    #[cold]
    fn grow(&mut self) {
        self.branches.reserve_exact(self.branches.len() / 2 + 16);
    }

    /// What it would ask for at once, if it had to take this many more.
    pub fn bytes_to_grow(&self, more: usize) -> usize {
        let (count, capacity) = (self.branches.len() + more, self.branches.capacity());
        let for_list = if count > capacity { capacity / 2 * 3 * size_of::<Branch>() } else { 0 };
        for_list + self.index.bytes_to_grow(count)
    }

    /// Keeps the branches that have a new id, each as `renew` makes it. They slide down in order, and so stay
    /// close to those that they were made with.
    pub fn retain(&mut self, new_ids: &[Id], renew: &dyn Fn(Branch) -> Branch) {
        let mut count = 1;
        for (old, _) in new_ids.iter().enumerate().filter(|&(_, &new)| new != EMPTY) {
            self.branches[count] = renew(self.branches[old]);
            count += 1;
        }
        self.branches.truncate(count);
        self.branches.shrink_to(count * 2);
        self.reindex();
    }

    #[cold]
    fn reindex(&mut self) {
        let branches = &self.branches;
        self.index.rebuild(branches.len(), &|id| hash(branches[id as usize].children));
    }
}
