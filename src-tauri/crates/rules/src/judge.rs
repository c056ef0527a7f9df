//! Step 5, Judge: the probability that an entry answers a question.

use serde::{Deserialize, Serialize};

use crate::words;

/// What is known of one candidate, each on a scale of about 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signals {
    /// The cosine with the title or the nearest example question.
    pub title: f32,
    /// The cosine with the nearest passage.
    pub passage: f32,
    /// BM25, as a share of the best entry's.
    pub keywords: f32,
    /// The share of the question's words that the entry has, rare words counting most.
    pub coverage: f32,
    /// The reranker's logit for the nearest passage, over ten.
    pub rerank: f32,
    /// The share of the question's error codes and model numbers that the entry lacks.
    pub missing_codes: f32,
}

pub(crate) const SIGNALS: usize = 6;
/// A constant, the signals, and each one's margin over the best rival.
pub(crate) const FEATURES: usize = 1 + 2 * SIGNALS;

impl Signals {
    fn to_array(self) -> [f32; SIGNALS] {
        [self.title, self.passage, self.keywords, self.coverage, self.rerank, self.missing_codes]
    }

    fn from_slice(values: &[f32]) -> Self {
        let [title, passage, keywords, coverage, rerank, missing_codes] = std::array::from_fn(|n| values[n]);
        Self { title, passage, keywords, coverage, rerank, missing_codes }
    }

    /// The cheap score that picks the few candidates worth reranking.
    pub fn hybrid(&self) -> f32 {
        0.5 * self.title + 0.5 * self.passage + 0.15 * self.keywords
    }

    /// Sets the signals that come from comparing words. `rarity` holds each term of the question
    /// with its weight.
    pub fn compare_words(&mut self, rarity: &[(String, f32)], entry_text: &str) {
        let known = words::term_set(entry_text);
        let share_known = |weights: Vec<(&String, f32)>| {
            let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
            let found: f32 =
                weights.iter().filter(|(term, _)| known.contains(*term)).map(|(_, weight)| weight).sum();
            (total > 0.0).then(|| found / total)
        };
        let codes = rarity.iter().filter(|(term, _)| words::is_code(term)).map(|(term, _)| (term, 1.0));
        self.coverage =
            share_known(rarity.iter().map(|(term, weight)| (term, *weight)).collect()).unwrap_or(0.0);
        self.missing_codes = 1.0 - share_known(codes.collect()).unwrap_or(1.0);
    }
}

/// A logistic model, made by [`crate::fit`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    pub bias: f32,
    pub signal: Signals,
    pub margin: Signals,
}

impl Weights {
    pub(crate) fn from_array(values: [f32; FEATURES]) -> Self {
        Self {
            bias: values[0],
            signal: Signals::from_slice(&values[1..]),
            margin: Signals::from_slice(&values[1 + SIGNALS..]),
        }
    }

    /// One probability for each candidate, in their order.
    pub fn judge(&self, candidates: &[Signals]) -> Vec<f32> {
        let weights = concatenate(self.bias, self.signal.to_array(), self.margin.to_array());
        features(candidates).iter().map(|row| sigmoid(dot(&weights, row))).collect()
    }
}

fn concatenate(first: f32, signals: [f32; SIGNALS], margins: [f32; SIGNALS]) -> [f32; FEATURES] {
    let mut all = [first; FEATURES];
    all[1..=SIGNALS].copy_from_slice(&signals);
    all[1 + SIGNALS..].copy_from_slice(&margins);
    all
}

pub(crate) fn features(candidates: &[Signals]) -> Vec<[f32; FEATURES]> {
    let row = |(n, candidate): (usize, &Signals)| {
        let own = candidate.to_array();
        let rivals = || candidates.iter().enumerate().filter(move |(other, _)| *other != n);
        // With no rival there is no margin: the only entry of an FAQ must stand on its own signals.
        let margin = |k: usize| {
            rivals().map(|(_, rival)| own[k] - rival.to_array()[k]).reduce(f32::min).unwrap_or(0.0)
        };
        concatenate(1.0, own, std::array::from_fn(margin))
    };
    candidates.iter().enumerate().map(row).collect()
}

/// The dot product, which for the embedder's unit vectors is their cosine.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
