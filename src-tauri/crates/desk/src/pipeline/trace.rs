//! Each step's verdict and time, told to a watcher as they come.

use std::collections::BTreeMap;
use std::time::Instant;

use deskhand_rules::decision::{Candidate, Step, Verdict};
use serde::Serialize;

use crate::logging::Remark;
use crate::{Error, Result};

/// News of a decision that is still being made.
#[derive(Clone, Debug)]
pub enum Event {
    Finished {
        step: Step,
    },
    Candidates {
        candidates: Vec<Candidate>,
    },
    /// The draft so far, which has not been checked.
    Preview {
        reply: String,
    },
}

/// Follows a decision as it is made, and may call it off.
pub trait Watch {
    fn tell(&mut self, event: Event);

    fn is_cancelled(&self) -> bool {
        false
    }
}

impl<F: FnMut(Event)> Watch for F {
    fn tell(&mut self, event: Event) {
        self(event);
    }
}

pub(super) struct Recorder<'a> {
    watch: &'a mut dyn Watch,
    started: Instant,
    step_started: Instant,
    verdicts: Vec<Verdict>,
    timings_ms: BTreeMap<String, u32>,
}

impl<'a> Recorder<'a> {
    pub fn new(watch: &'a mut dyn Watch) -> Self {
        let now = Instant::now();
        Self { watch, started: now, step_started: now, verdicts: Vec::new(), timings_ms: BTreeMap::new() }
    }

    pub fn tell(&mut self, event: Event) {
        self.watch.tell(event);
    }

    /// Fails once the decision is no longer wanted.
    pub fn go_on(&self) -> Result<()> {
        if self.watch.is_cancelled() { Err(Error::cancelled()) } else { Ok(()) }
    }

    /// A step that runs again keeps its latest verdict, and all of its time.
    pub fn done(&mut self, step: Step, verdict: Remark) {
        let ms = std::mem::replace(&mut self.step_started, Instant::now()).elapsed().as_millis() as u32;
        verdict.log_as(step, ms);
        *self.timings_ms.entry(step.to_string()).or_default() += ms;
        self.verdicts.retain(|earlier| earlier.step != step);
        self.verdicts.push(Verdict { step, verdict: verdict.0, scores: BTreeMap::new() });
        self.tell(Event::Finished { step });
    }

    /// Adds a struct of numbers to the latest verdict.
    pub fn scores(&mut self, scores: &impl Serialize) {
        if let Some(verdict) = self.verdicts.last_mut() {
            verdict.scores =
                serde_json::to_value(scores).and_then(serde_json::from_value).unwrap_or_default();
        }
    }

    /// Forgets a failed attempt, whose time still counts towards the total.
    pub fn restart(&mut self) {
        self.verdicts.clear();
        self.timings_ms.clear();
        self.step_started = Instant::now();
    }

    pub fn finish(mut self) -> (Vec<Verdict>, BTreeMap<String, u32>) {
        self.timings_ms.insert("total".to_owned(), self.started.elapsed().as_millis() as u32);
        (self.verdicts, self.timings_ms)
    }
}
