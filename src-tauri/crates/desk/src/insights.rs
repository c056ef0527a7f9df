//! How the tickets of a span of days have fared.

use std::collections::BTreeMap;

use deskhand_store::{Evaluated, Fate, Outcome};
use serde::Serialize;
use ts_rs::TS;

use crate::{Desk, Lane, Result};

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Tally {
    pub tickets: usize,
    /// Where Deskhand first put each ticket. No fault is among them.
    pub lanes: BTreeMap<Lane, u32>,
    /// The reason that chose the lane, for the tickets that were not ready.
    pub reasons: BTreeMap<String, u32>,
    pub outcomes: BTreeMap<Outcome, u32>,
    /// Tickets whose first draft failed.
    pub faults: usize,
    pub median_seconds_to_reply: Option<i64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Insights {
    pub total: Tally,
    pub days: Vec<Tally>,
    pub evaluated: Option<Evaluated>,
}

fn count<T: Ord>(values: impl Iterator<Item = T>) -> BTreeMap<T, u32> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts
}

fn tally(fates: &[Fate]) -> Tally {
    let mut waits: Vec<i64> = fates.iter().filter_map(|fate| fate.seconds_to_reply).collect();
    waits.sort_unstable();
    let stopped = fates.iter().filter(|fate| fate.lane != Some(Lane::Ready));
    Tally {
        tickets: fates.len(),
        lanes: count(fates.iter().filter_map(|fate| fate.lane)),
        reasons: count(stopped.filter_map(|fate| fate.reason.clone())),
        outcomes: count(fates.iter().filter_map(|fate| fate.outcome)),
        faults: fates.iter().filter(|fate| fate.had_fault).count(),
        median_seconds_to_reply: waits.get(waits.len() / 2).copied(),
    }
}

impl Desk {
    /// Counts tickets by the day on which they came. `day_starts` are rising Unix seconds, since only
    /// the caller knows the local midnights. The last day has no end.
    pub fn insights(&self, day_starts: &[i64]) -> Result<Insights> {
        let fates = self.store.fates(day_starts.first().copied().unwrap_or(i64::MAX))?;
        let mut rest = &fates[..];
        let ends = day_starts.iter().skip(1).chain([&i64::MAX]).take(day_starts.len());
        let days = ends.map(|end| {
            let day = rest.split_off(..rest.partition_point(|fate| fate.received_at < *end));
            tally(day.unwrap_or_default())
        });
        Ok(Insights { days: days.collect(), total: tally(&fates), evaluated: self.store.report()? })
    }
}
