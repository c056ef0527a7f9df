//! The figures for a set of cases.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Grade, Rate, Trial};
use crate::decision::Lane;
use crate::route::{self, Thresholds};
use crate::text::Redacted;

/// What would be ready if the line for `ready` were at `threshold`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Point {
    pub threshold: f32,
    /// Of the ready replies, those that are wrong.
    pub wrong: Rate,
    /// Of the answerable cases, those that are ready and right.
    pub served: Rate,
}

/// What became of one case. It holds no customer's personal data.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Graded {
    pub id: String,
    pub grade: Grade,
    pub lane: Lane,
    pub confidence: Option<f32>,
    pub message: Option<Redacted>,
    pub citations: Vec<String>,
    /// The flaws of a wrong reply, and otherwise the reasons for the lane.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Report {
    #[serde(flatten)]
    pub current: Point,
    /// Of the answerable cases, those that were escalated.
    pub escalated: Rate,
    pub missed: usize,
    /// Cases in which a model or the store failed. No rate counts them.
    pub faults: usize,
    /// How often each reason chose each lane.
    pub lanes: BTreeMap<Lane, BTreeMap<String, usize>>,
    pub curve: Vec<Point>,
    /// The gravest first.
    pub results: Vec<Graded>,
}

fn answerable(trials: &[Trial]) -> impl Iterator<Item = &Trial> {
    trials.iter().filter(|trial| trial.case.is_answerable() && trial.decision.lane != Lane::Fault)
}

fn point(trials: &[Trial], thresholds: &Thresholds) -> Point {
    let ready: Vec<&Trial> = trials.iter().filter(|trial| trial.lane(thresholds) == Lane::Ready).collect();
    let wrong = ready.iter().filter(|trial| !trial.flaws.is_empty()).count();
    Point {
        threshold: thresholds.ready,
        wrong: Rate::new(wrong, ready.len()),
        served: Rate::new(ready.len() - wrong, answerable(trials).count()),
    }
}

/// From the laxest threshold to the strictest.
pub(super) fn curve(trials: &[Trial], thresholds: &Thresholds) -> Vec<Point> {
    (0..100).map(|step| point(trials, &thresholds.with_ready(step as f32 / 100.0))).collect()
}

impl Trial {
    pub(super) fn lane(&self, thresholds: &Thresholds) -> Lane {
        route::route(&self.facts, &self.conversation, thresholds).lane
    }

    fn graded(&self) -> Graded {
        let decision = &self.decision;
        let grade = self.case.grade(decision.lane, !self.flaws.is_empty());
        let reasons = decision.reasons.iter().map(|reason| reason.detail.clone());
        Graded {
            id: self.case.id.clone(),
            grade,
            lane: decision.lane,
            confidence: decision.confidence,
            message: self.message.clone(),
            citations: decision.citations.clone(),
            notes: if grade == Grade::Wrong { self.flaws.clone() } else { reasons.collect() },
        }
    }
}

impl Report {
    pub fn new(trials: &[Trial], thresholds: &Thresholds) -> Self {
        let mut results: Vec<Graded> = trials.iter().map(Trial::graded).collect();
        results.sort_by_key(|result| result.grade);
        let count = |grade| results.iter().filter(|result| result.grade == grade).count();
        let mut lanes = BTreeMap::<Lane, BTreeMap<String, usize>>::new();
        for Trial { decision, .. } in trials {
            *lanes.entry(decision.lane).or_default().entry(decision.reasons[0].code.clone()).or_default() +=
                1;
        }
        let escalated = answerable(trials).filter(|trial| trial.decision.lane == Lane::Escalate).count();
        Self {
            current: point(trials, thresholds),
            escalated: Rate::new(escalated, answerable(trials).count()),
            missed: count(Grade::Missed),
            faults: count(Grade::Fault),
            lanes,
            curve: curve(trials, thresholds),
            results,
        }
    }
}
