//! Asks for memory before it is needed. In WebAssembly an allocation that fails would stop the whole module.

use crate::base::error::{Error, Result, refusal};
use std::collections::TryReserveError;

/// For all the small things that go with any piece of work.
const SLACK: usize = 1 << 19;

fn full() -> Error {
    refusal!(Memory, "The memory is full, so this stopped here. Let go of other patterns to go on.")
}

/// Refuses unless this many bytes can be had at once. They are given back, to be taken by the work itself.
pub fn make_room(bytes: usize) -> Result<()> {
    let mut room = Vec::<u8>::new();
    if room.try_reserve_exact(bytes.saturating_add(SLACK)).is_err() {
        return Err(full());
    }
    drop(std::hint::black_box(room));
    Ok(())
}

/// What `try_reserve` gives.
pub type Reserved = std::result::Result<(), TryReserveError>;

pub fn granted(reserved: Reserved) -> Result<()> {
    reserved.map_err(|_| full())
}

/// Asks for memory, an eighth at a time, for work that makes more and more items.
pub struct Meter {
    /// How many items there is room for.
    cleared: usize,
}

impl Default for Meter {
    fn default() -> Self {
        Self { cleared: 256 }
    }
}

impl Meter {
    /// For work that has no way to stop.
    pub const OFF: Self = Self { cleared: usize::MAX };

    /// Refuses unless there is room for an item after the first `count`. Each takes about `bytes_each` by itself,
    /// and `reserve` makes room for some more in the lists and tables that hold them.
    pub fn admit(
        &mut self,
        count: usize,
        bytes_each: usize,
        reserve: impl FnOnce(usize) -> Reserved,
    ) -> Result<()> {
        if count >= self.cleared {
            let more = count / 8;
            granted(reserve(more))?;
            make_room(more * bytes_each)?;
            self.cleared = count + more;
        }
        Ok(())
    }
}
