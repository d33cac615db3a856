//! Generated kernels, once the host has compiled them. This is the crate's only `unsafe`.

use super::{emit, trace};
use crate::engine::kernel::{BATCH, Batch, Columns, Strip, Sweep, Word, ZERO};
use crate::rule::Table;
use std::sync::{Arc, Mutex, OnceLock};

/// Compiles a module, and puts its `step` in our table of functions: in the given place, or else a new one.
/// Gives the place, or nothing if the host refuses.
pub type Loader = fn(&[u8], Option<u32>) -> Option<u32>;

pub static LOADER: OnceLock<Loader> = OnceLock::new();

/// Beyond this many, a kernel that no engine uses gives up its place.
const MOST_KEPT: usize = 16;

type Step = unsafe extern "C" fn(*const Word, *const Word, *const Word, *mut Batch, usize);

pub struct Generated {
    table: Table,
    place: u32,
    pub gates: usize,
}

impl Generated {
    pub fn of(table: Table) -> Option<Arc<Self>> {
        static KEPT: Mutex<Vec<Arc<Generated>>> = Mutex::new(Vec::new());
        let mut kept = KEPT.lock().ok()?;
        if let Some(known) = kept.iter().find(|known| known.table == table) {
            return Some(known.clone());
        }
        let (load, network) = (LOADER.get()?, trace::network_for(table));
        let unused =
            kept.iter().position(|known| Arc::strong_count(known) == 1).filter(|_| kept.len() >= MOST_KEPT);
        let place = load(&emit::module(&network), unused.map(|index| kept.remove(index).place))?;
        kept.push(Arc::new(Self { table, place, gates: network.size() }));
        kept.last().cloned()
    }

    /// A call through JavaScript would need no `unsafe`, but takes as long as stepping a tile.
    #[allow(unsafe_code)]
    #[inline(always)]
    fn step(&self, Columns { sides, next }: Columns) {
        assert!(!next.is_empty() && sides.iter().all(|side| side.len() >= next.len() * BATCH + 2));
        let [west, middle, east] = sides.map(<[Word]>::as_ptr);
        // SAFETY: in WebAssembly a pointer to a function is its place in the table, and a call checks its type.
        // The function that `emit` wrote reads and writes only within the lengths that were just checked.
        unsafe {
            let step: Step = std::mem::transmute(self.place as usize);
            step(west, middle, east, next.as_mut_ptr(), next.len());
        }
    }
}

impl Sweep for Generated {
    #[inline(always)]
    fn sweep<S: Strip>(&self, mut strip: S) -> S::Outcome {
        if let Some(columns) = strip.columns() {
            self.step(columns);
            return strip.finish();
        }
        for batch in 0..strip.batches() {
            let ([west, middle, east], mut next) = (&mut [[ZERO; BATCH + 2]; 3], [[ZERO; BATCH]]);
            for index in 0..BATCH + 2 {
                [west[index], middle[index], east[index]] = strip.row(batch, index);
                // Any value will do. Filling `next` with zeros is a call to the host, which costs up to a tenth.
                next[0][index % BATCH] = middle[index];
            }
            self.step(Columns { sides: [west, middle, east], next: &mut next });
            for (index, &cells) in next[0].iter().enumerate() {
                strip.put(batch, index, cells);
            }
        }
        strip.finish()
    }
}
