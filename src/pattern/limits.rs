//! How large a pattern that is read cell by cell may be.

use super::Pool;
use crate::base::error::{Error, Result, refusal};

/// The most 16x16 bit planes and long runs, and the most tree nodes, that a pattern read cell by cell may have.
pub const MOST_BLOCKS: usize = 1 << 22;
pub const MOST_NODES: usize = MOST_BLOCKS * 3 / 2;

fn too_large() -> Error {
    refusal!(
        Limit,
        "The pattern is too large: the limit is {MOST_BLOCKS} occupied 16×16 squares. Macrocell files can hold more."
    )
}

pub fn check_blocks(blocks: usize) -> Result<()> {
    if blocks > MOST_BLOCKS { Err(too_large()) } else { Ok(()) }
}

pub fn check_nodes(nodes: usize) -> Result<()> {
    if nodes > MOST_NODES { Err(too_large()) } else { Ok(()) }
}

/// Refuses another node if there are too many, or there is no memory for it.
pub fn check_pool(pool: &mut Pool) -> Result<()> {
    check_nodes(pool.size())?;
    pool.make_room()
}
