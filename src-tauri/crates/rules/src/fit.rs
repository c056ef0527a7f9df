//! Fits the judge's weights to labelled questions.

use crate::judge::{self, FEATURES, Signals, Weights};

/// The pull of each weight towards zero.
const RIDGE: f32 = 0.05;
const SWEEPS: usize = 2000;

/// The candidates that search found for one question, and whether each answers it.
#[derive(Clone, Debug)]
pub struct Example {
    pub candidates: Vec<Signals>,
    pub answers: Vec<bool>,
}

/// Ridge logistic regression, by Newton steps on one weight at a time.
pub fn fit<'a>(examples: impl Iterator<Item = &'a Example>) -> Weights {
    let rows: Vec<([f32; FEATURES], bool)> = examples
        .flat_map(|example| {
            judge::features(&example.candidates).into_iter().zip(example.answers.iter().copied())
        })
        .collect();
    let mut weights = [0.0; FEATURES];
    let mut logits = vec![0.0; rows.len()];
    for _ in 0..SWEEPS {
        for (k, weight) in weights.iter_mut().enumerate() {
            let (mut slope, mut curvature) = (RIDGE * *weight, RIDGE);
            for ((row, answers), logit) in rows.iter().zip(&logits) {
                let p = judge::sigmoid(*logit);
                slope += (p - f32::from(*answers)) * row[k];
                curvature += p * (1.0 - p) * row[k] * row[k];
            }
            let step = (slope / curvature).clamp(-1.0, 1.0);
            *weight -= step;
            rows.iter().zip(&mut logits).for_each(|((row, _), logit)| *logit -= step * row[k]);
        }
    }
    Weights::from_row(weights)
}

/// Counts of how some weights do on some questions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub questions: usize,
    pub right_first: usize,
    pub confident: usize,
    pub confident_and_wrong: usize,
}

pub fn test(weights: &Weights, examples: &[Example], threshold: f32) -> Outcome {
    let mut outcome = Outcome { questions: examples.len(), ..Outcome::default() };
    for example in examples {
        let judged = weights.judge(&example.candidates).into_iter().zip(&example.answers);
        if let Some((probability, &is_right)) = judged.max_by(|a, b| a.0.total_cmp(&b.0)) {
            outcome.right_first += usize::from(is_right);
            outcome.confident += usize::from(probability >= threshold);
            outcome.confident_and_wrong += usize::from(probability >= threshold && !is_right);
        }
    }
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn probabilities_match_the_observed_rates() {
        let with = |title| Signals { title, ..Signals::default() };
        let examples: Vec<_> = (0..100)
            .map(|n| Example { candidates: vec![with(0.9), with(0.2)], answers: vec![n < 80, n >= 90] })
            .collect();
        let weights = fit(examples.iter());
        let judged = weights.judge(&examples[0].candidates);
        assert!((judged[0] - 0.8).abs() < 0.02 && (judged[1] - 0.1).abs() < 0.02, "{judged:?}");
        assert_eq!(
            test(&weights, &examples, 0.7),
            Outcome { questions: 100, right_first: 80, confident: 100, confident_and_wrong: 20 }
        );
    }
}
