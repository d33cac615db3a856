//! Identifies the whole, takes a census, and then measures one object of each kind.

use super::objects::{Calm, MOST_KINDS_SHOWN, Objects, pattern_of};
use crate::analysis::{Census, Identity, Study};
use crate::base::error::Result;
use crate::base::job::{Job, Progress};
use crate::pattern::Document;

pub struct Examination {
    subject: Document,
    /// Each of these is dropped when it is done.
    whole: Option<Study>,
    census: Option<Census>,
    kind: Option<Study>,
    kinds_measured: usize,
    objects: Option<Objects>,
}

impl Examination {
    fn idle(subject: Document, is_selection: bool, calm: Option<Calm>) -> Self {
        let subject = subject.without_trails();
        let objects = Objects {
            whole: Identity::default(),
            tallies: Vec::new(),
            is_counted: subject.rule.is_life_like(),
            is_empty: subject.pattern.is_empty(),
            generation: subject.generation,
            has_edges: subject.rule.finite_grid().is_some()
                || calm.is_some() && subject.rule.topology.is_some(),
            is_selection,
            calm,
        };
        Self { subject, whole: None, census: None, kind: None, kinds_measured: 0, objects: Some(objects) }
    }

    pub fn new(subject: Document, is_selection: bool, calm: Option<Calm>) -> Result<Self> {
        let idle = Self::idle(subject, is_selection, calm);
        let census = idle.subject.rule.is_life_like().then(|| Census::new(&idle.subject)).transpose()?;
        // A board that is known to have settled is not spoken of as a whole.
        Ok(Self {
            whole: calm.is_none().then(|| Study::new(&idle.subject, None)).transpose()?,
            census,
            ..idle
        })
    }

    /// For a board that is known to grow.
    pub fn of_growth(subject: Document, whole: Identity) -> Self {
        let mut examination = Self::idle(subject, false, None);
        examination.know(whole);
        examination
    }

    fn know(&mut self, whole: Identity) {
        let Some(objects) = &mut self.objects else { return };
        if let Some(growth) = &whole.growth {
            (objects.tallies, self.census) = (growth.emits.clone(), None);
        }
        (objects.whole, self.whole) = (whole, None);
    }
}

impl Job for Examination {
    type Output = Objects;

    fn work(&mut self, memory_cap: usize) -> Result<Option<Objects>> {
        let Some(objects) = &mut self.objects else { return Ok(None) };
        if let Some(study) = &mut self.whole {
            study.work(memory_cap)?.into_iter().for_each(|whole| self.know(whole));
        } else if let Some(census) = &mut self.census {
            if let Some(tallies) = census.work(memory_cap)? {
                (objects.tallies, self.census) = (tallies, None);
            }
        } else if self.kinds_measured < objects.tallies.len().min(MOST_KINDS_SHOWN) {
            let tally = &mut objects.tallies[self.kinds_measured];
            let Some(study) = &mut self.kind else {
                let (pattern, rule) = (pattern_of(&tally.sample), self.subject.rule.on(None));
                let alone = Document { pattern, rule, ..self.subject.clone() };
                self.kind = Some(Study::new(&alone, Some(tally.identity.period))?);
                return Ok(None);
            };
            if let Some(alone) = study.work(memory_cap)? {
                // An object that leans on the edge of its grid is something else on the plane.
                let is_same = (alone.period, alone.after) == (tally.identity.period, 0);
                tally.identity.measures = alone.measures.filter(|_| is_same);
                (self.kind, self.kinds_measured) = (None, self.kinds_measured + 1);
            }
        } else {
            return Ok(self.objects.take());
        }
        Ok(None)
    }

    fn progress(&self) -> Progress {
        match (&self.whole, &self.census) {
            (Some(study), _) => study.progress(),
            (_, Some(census)) => census.progress(),
            _ => Progress { label: "Measuring the objects".to_owned(), share: None },
        }
    }
}
