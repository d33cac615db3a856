//! Asks for memory before it is needed. In WebAssembly an allocation that fails would stop the whole module.

use crate::error::{Result, refuse};

/// For all the small things that go with any piece of work.
const SLACK: usize = 1 << 19;

/// Refuses unless this many bytes can be had at once. They are given back, to be taken by the work itself.
pub fn make_room(bytes: usize) -> Result<()> {
    let mut room = Vec::<u8>::new();
    if room.try_reserve_exact(bytes.saturating_add(SLACK)).is_err() {
        refuse!(Memory, "The memory is full, so this stopped here. Let go of other patterns to go on.");
    }
    drop(std::hint::black_box(room));
    Ok(())
}
