//! Sets that can be joined, and which points belong together by their distance.

/// A union-find forest over the numbers from 0. A set's root is its least member.
pub struct Forest(Vec<u32>);

/// y, x, and the member that the point belongs to.
pub type Point = (i64, i64, u32);

impl Forest {
    pub fn new(members: usize) -> Self {
        Self((0..members as u32).collect())
    }

    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// Joins the members whose points are no more than `gap` apart, across and down.
    ///
    /// The points are visited in reading order. For each row above, a cursor follows along.
    pub fn join_near(&mut self, mut points: Vec<Point>, gap: i64) {
        points.sort_unstable();
        let mut cursors = vec![0; gap as usize + 1];
        for (index, &(y, x, member)) in points.iter().enumerate() {
            for (row, cursor) in (y - gap..).zip(&mut cursors) {
                while (points[*cursor].0, points[*cursor].1) < (row, x - gap) {
                    *cursor += 1;
                }
                for near in
                    points[*cursor..index].iter().take_while(|near| near.0 == row && near.1 <= x + gap)
                {
                    if near.2 != member {
                        self.join(near.2, member);
                    }
                }
            }
        }
    }

    /// The items, one for each member, gathered by set.
    pub fn gather<T>(&mut self, items: Vec<T>) -> Vec<Vec<T>> {
        let (mut sets, mut places) = (Vec::<Vec<T>>::new(), Vec::with_capacity(items.len()));
        for (member, item) in (0..).zip(items) {
            let place = places.get(self.root(member) as usize).copied().unwrap_or(sets.len());
            if place == sets.len() {
                sets.push(Vec::new());
            }
            places.push(place);
            sets[place].push(item);
        }
        sets
    }
}
