//! Fits the judge's weights to labelled questions.

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use super::{Features, Linear, Signals, Weights, rank_features};

/// The pull of each weight towards zero.
const RIDGE: f64 = 0.1;
/// The pull towards the shipped weights, when a team's few cases move them.
const REFIT_RIDGE: f64 = 1.0;
const NEWTON_STEPS: usize = 30;

/// The candidates that search found for one question, and whether each answers it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Example {
    pub candidates: Vec<Signals>,
    pub answers: Vec<bool>,
    /// Some entry of the FAQ answers it, whether or not search found it.
    pub is_answerable: bool,
    pub weight: f32,
    /// Its labels are too loose to say that an entry does not answer.
    pub ranks_only: bool,
}

/// Options of which one is chosen, with odds that grow with its score.
struct Choice {
    options: Vec<Features>,
    right: Vec<bool>,
    weight: f32,
}

pub fn fit(examples: &[&Example]) -> Weights {
    let rankings = examples.iter().filter(|example| example.answers.contains(&true)).map(|example| Choice {
        options: rank_features(&example.candidates),
        right: example.answers.clone(),
        weight: example.weight,
    });
    let ranked = Weights { rank: solve(rankings.collect(), &Linear::default(), RIDGE), ..Weights::default() };
    fit_answer(&ranked, examples, RIDGE)
}

/// Moves the weights that say whether the leader answers. The ranking, and so every draft, stays.
pub fn refit(weights: &Weights, examples: &[&Example]) -> Weights {
    fit_answer(weights, examples, REFIT_RIDGE)
}

fn fit_answer(start: &Weights, examples: &[&Example], ridge: f64) -> Weights {
    let choice = |example: &&Example| {
        let leader = start.leader(&example.candidates).filter(|_| !example.ranks_only)?;
        let answers = example.answers[leader.index];
        let nothing = Features { values: Vec::new(), taught: 0.0 };
        Some(Choice {
            options: vec![leader.features, nothing],
            right: vec![answers, !answers],
            weight: example.weight,
        })
    };
    Weights {
        rank: start.rank.clone(),
        answer: solve(examples.iter().filter_map(choice).collect(), &start.answer, ridge),
    }
}

/// A conditional logit with a ridge towards `prior`, by Newton's method.
fn solve(choices: Vec<Choice>, prior: &Linear, ridge: f64) -> Linear {
    let Some(first) = choices.first() else { return prior.clone() };
    let names: Vec<&str> = first.options[0].values.iter().map(|(name, _)| *name).collect();
    let size = 2 * names.len();
    let matrix = |choice: &Choice| {
        DMatrix::from_fn(choice.options.len(), size, |row, column| {
            let Features { values, taught } = &choice.options[row];
            f64::from(values.get(column / 2).map_or(0.0, |(_, value)| value * [1.0, *taught][column % 2]))
        })
    };
    let matrices: Vec<_> = choices.iter().map(matrix).collect();
    let start = DVector::from_fn(size, |n, _| f64::from(prior.weight(names[n / 2])[n % 2]));

    let mut weights = start.clone();
    for _ in 0..NEWTON_STEPS {
        let (mut slope, mut curvature) = ((&weights - &start) * ridge, DMatrix::identity(size, size) * ridge);
        for (choice, options) in choices.iter().zip(&matrices) {
            let scores = options * &weights;
            let odds = scores.add_scalar(-scores.max()).map(|score| score.exp().max(f64::MIN_POSITIVE));
            let wanted = odds.map_with_location(|n, _, odds| f64::from(choice.right[n]) * odds);
            let (chances, wanted) = (&odds / odds.sum(), &wanted / wanted.sum());
            let expected = options.tr_mul(&chances);
            let spread = options.tr_mul(&(DMatrix::from_diagonal(&chances) * options))
                - &expected * expected.transpose();
            slope += options.tr_mul(&(chances - wanted)) * f64::from(choice.weight);
            curvature += spread * f64::from(choice.weight);
        }
        let Some(factors) = curvature.cholesky() else { break };
        // A full step overshoots when the start is far from the optimum.
        weights -= factors.solve(&slope).cap_magnitude(3.0);
    }
    let rounded = |n: usize| (weights[n] * 1000.0).round() as f32 / 1000.0;
    Linear(
        (0..).zip(names).map(|(n, name)| (name.to_owned(), [rounded(2 * n), rounded(2 * n + 1)])).collect(),
    )
}

/// How some weights do on some questions, as shares from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Outcome {
    /// Of the answerable questions, those with a right entry first.
    pub right_first: f32,
    /// Of the same, those whose right entry reaches the threshold.
    pub served: f32,
    /// Of the questions that reach the threshold, those with a wrong entry.
    pub wrong: f32,
}

pub fn test(weights: &Weights, examples: &[Example], threshold: f32) -> Outcome {
    let [mut answerable, mut right_first, mut served, mut confident] = [0.0; 4];
    for example in examples {
        let judged = weights.judge(&example.candidates).into_iter().zip(example.answers.iter().copied());
        let (probability, is_right) = judged.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let count = |holds: bool| f32::from(holds) * example.weight;
        answerable += count(example.is_answerable);
        right_first += count(is_right);
        served += count(is_right && probability >= threshold);
        confident += count(probability >= threshold);
    }
    let share = |part: f32, whole: f32| part / whole.max(f32::EPSILON);
    Outcome {
        right_first: share(right_first, answerable),
        served: share(served, answerable),
        wrong: share(confident - served, confident),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second candidate always leads, and answers `right` times in 200.
    fn examples(right: usize) -> Vec<Example> {
        let with = |title| Signals { title, ..Signals::default() };
        let example = |n| Example {
            candidates: vec![with(0.2), with(0.9)],
            answers: vec![false, n < right],
            is_answerable: n < right,
            weight: 1.0,
            ranks_only: false,
        };
        (0..200).map(example).collect()
    }

    #[test]
    fn probabilities_match_the_observed_rates_and_a_refit_follows_new_ones() {
        let (shipped, team) = (examples(160), examples(100));
        let weights = fit(&shipped.iter().collect::<Vec<_>>());
        let judged = weights.judge(&shipped[0].candidates);
        assert!((judged[1] - 0.8).abs() < 0.02 && judged[0] < 0.05, "{judged:?}");
        assert_eq!(test(&weights, &shipped, 0.7), Outcome { right_first: 1.0, served: 1.0, wrong: 0.2 });

        let refitted = refit(&weights, &team.iter().collect::<Vec<_>>());
        assert!((refitted.judge(&team[0].candidates)[1] - 0.5).abs() < 0.03);
        assert_eq!(refitted.rank, weights.rank);
    }
}
