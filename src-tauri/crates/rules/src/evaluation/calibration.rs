//! Fits the confidence to a team's own cases, and finds the laxest line that meets their target.

use std::collections::{BTreeMap, BTreeSet};

use super::report::{self, Point};
use super::{Case, Rate, Trial};
use crate::decision::Lane;
use crate::judge::Weights;
use crate::judge::fit::{self, Example};
use crate::route::Thresholds;
use crate::words;

const FOLDS: usize = 5;
/// Weights that have seen only answerable questions learn that everything is answerable.
const FEWEST_UNANSWERABLE: usize = 10;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error(
        "a rate of {target}% or less can be shown only on {needed} or more ready replies, and there are {answerable} different answerable cases; add cases, or raise the target"
    )]
    TooFew { target: f64, needed: usize, answerable: usize },
    #[error(
        "at least {FEWEST_UNANSWERABLE} cases must be questions that the FAQ does not answer and that no rule stops, and there are {0}"
    )]
    TooFewUnanswerable(usize),
    #[error("{0} of the cases ended in a fault; `deskhand eval` shows why")]
    Faults(usize),
    #[error(
        "these cases cannot show a rate of {target}% or less at any threshold; the nearest is {nearest}. Add cases, mend the wrong ones, or raise the target"
    )]
    OutOfReach { target: f64, nearest: Rate },
}

pub struct Calibrated {
    pub weights: Weights,
    pub thresholds: Thresholds,
    /// With each case judged by weights that had not seen it.
    pub expected: Point,
}

/// The cases to run, without repeats, which would pass for evidence. Refuses what cannot be enough.
pub fn calibration_cases(mut cases: Vec<Case>, target: f64) -> Result<Vec<Case>, Refusal> {
    let thread = |n: usize, case: &Case| case.conversation.clone().ok_or(n);
    let mut threads = BTreeMap::<_, Vec<Vec<String>>>::new();
    for (n, case) in cases.iter().enumerate() {
        threads.entry(thread(n, case)).or_default().push(words::words(&case.message).collect());
    }
    let mut seen = BTreeSet::new();
    threads.retain(|_, messages| seen.insert(messages.clone()));
    let mut positions = 0..;
    cases.retain(|case| positions.next().is_some_and(|n| threads.contains_key(&thread(n, case))));
    let (needed, answerable) =
        (Rate::fewest_to_show(target), cases.iter().filter(|case| case.is_answerable()).count());
    match cases.len() - answerable {
        _ if answerable < needed => Err(Refusal::TooFew { target, needed, answerable }),
        unanswerable if unanswerable < FEWEST_UNANSWERABLE => Err(Refusal::TooFewUnanswerable(unanswerable)),
        _ => Ok(cases),
    }
}

impl Trial {
    /// Only a case whose lane rests on one confidence says anything about that confidence.
    fn example(&self) -> Option<Example> {
        let [part] = &self.parts[..] else { return None };
        (self.lane(&Thresholds::default().with_ready(0.0)) == Lane::Ready).then(|| Example {
            candidates: part.candidates.clone(),
            answers: vec![self.flaws.is_empty(); part.candidates.len()],
            is_answerable: self.case.is_answerable(),
            weight: 1.0,
            ranks_only: false,
        })
    }

    fn judge_again(&mut self, weights: &Weights) {
        for (part, weighed) in self.facts.parts.iter_mut().zip(&self.parts) {
            part.confidence = weighed.quoted.map_or(0.0, |n| weights.judge(&weighed.candidates)[n]);
        }
    }
}

/// `target` is the highest share of wrong among ready, in percent, that the interval may reach.
/// `ready` is never put under `floor`.
pub fn calibrate(
    mut trials: Vec<Trial>,
    shipped: &Weights,
    floor: f32,
    target: f64,
) -> Result<Calibrated, Refusal> {
    let faults = trials.iter().filter(|trial| trial.decision.lane == Lane::Fault).count();
    if faults > 0 {
        return Err(Refusal::Faults(faults));
    }
    // Small talk is ready at every threshold, and would pass for evidence.
    trials.retain(|trial| !trial.parts.is_empty());
    let examples: Vec<Option<Example>> = trials.iter().map(Trial::example).collect();
    let negatives = examples.iter().flatten().filter(|example| !example.answers.contains(&true)).count();
    if negatives < FEWEST_UNANSWERABLE {
        return Err(Refusal::TooFewUnanswerable(negatives));
    }
    let without = |fold: Option<usize>| {
        let kept = examples.iter().enumerate().filter(|(n, _)| Some(n % FOLDS) != fold);
        fit::refit(shipped, &kept.filter_map(|(_, example)| example.as_ref()).collect::<Vec<_>>())
    };
    for fold in 0..FOLDS {
        let weights = without(Some(fold));
        trials.iter_mut().skip(fold).step_by(FOLDS).for_each(|trial| trial.judge_again(&weights));
    }

    // Whatever the average, an answer that is likelier wrong than right is never ready.
    let defaults = Thresholds::default();
    let mut curve = report::curve(&trials, &defaults);
    curve.retain(|point| point.threshold >= defaults.floor.max(floor));
    // The cases say nothing of the thresholds between two of them, so the strictest stands for those.
    curve.reverse();
    curve.dedup_by_key(|point| point.wrong.of);
    let Some(&expected) = curve.iter().rfind(|point| point.wrong.high <= target) else {
        let rates = curve.iter().map(|point| point.wrong);
        let nearest = rates.min_by(|a, b| a.high.total_cmp(&b.high)).unwrap_or(Rate::new(0, 0));
        return Err(Refusal::OutOfReach { target, nearest });
    };
    Ok(Calibrated { weights: without(None), thresholds: defaults.with_ready(expected.threshold), expected })
}
