//! Fills in the plot where jumps and fast play passed generations without counting them, by running a
//! copy through the timeline one generation at a time. It gives up once it has had its time.

use super::timeline::Timeline;
use crate::engine::Engine;

const ALLOWANCE_MS: f64 = 2000.0;

#[derive(Default)]
pub struct Recount {
    engine: Option<Box<Engine>>,
    pub spent_ms: f64,
}

impl Recount {
    pub fn has_work(&self, timeline: &Timeline) -> bool {
        self.spent_ms < ALLOWANCE_MS && timeline.plot.counted_to() < timeline.end()
    }

    /// Runs one generation.
    pub fn work(&mut self, timeline: &mut Timeline, memory_cap: usize) {
        let wanted = timeline.plot.counted_to() + 1;
        let (checkpoint, edited) = (timeline.nearest(wanted), timeline.origin(wanted).generation);
        let kept = self.engine.take().filter(|engine| (edited..wanted).contains(&engine.generation()));
        let mut engine = kept.unwrap_or_else(|| Box::new(Engine::new(checkpoint)));
        engine.memory_cap = memory_cap;
        if engine.work_towards(wanted).is_err() {
            self.spent_ms = ALLOWANCE_MS;
        } else if engine.generation() == wanted {
            timeline.plot.record(wanted, engine.population());
        }
        self.engine = self.has_work(timeline).then_some(engine);
    }
}
