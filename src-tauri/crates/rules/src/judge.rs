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
    /// The BM25 of the best passage, as a share of the best entry's.
    pub keywords: f32,
    /// The share of the question's words that the entry has, rare words counting most.
    pub coverage: f32,
    /// The reranker's logit for the nearest passage, over ten.
    pub rerank: f32,
    /// The share of the question's error codes and model numbers that the entry lacks.
    pub missing_codes: f32,
}

/// A constant, the six signals, and the lead over the best rival.
pub(crate) const FEATURES: usize = 8;

impl Signals {
    fn row(&self, first: f32, last: f32) -> [f32; FEATURES] {
        [first, self.title, self.passage, self.keywords, self.coverage, self.rerank, self.missing_codes, last]
    }

    /// The cheap score that picks the few candidates worth reranking.
    pub fn hybrid(&self) -> f32 {
        0.5 * self.title + 0.5 * self.passage + 0.25 * self.keywords
    }

    /// The score on which a candidate's lead over its rivals is measured.
    fn blend(&self) -> f32 {
        self.hybrid() + 0.1 * self.coverage + 0.3 * self.rerank - 0.2 * self.missing_codes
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
    pub lead: f32,
    pub signal: Signals,
}

impl Weights {
    pub(crate) fn from_row(row: [f32; FEATURES]) -> Self {
        let [bias, title, passage, keywords, coverage, rerank, missing_codes, lead] = row;
        Self { bias, lead, signal: Signals { title, passage, keywords, coverage, rerank, missing_codes } }
    }

    /// One probability for each candidate, in their order.
    pub fn judge(&self, candidates: &[Signals]) -> Vec<f32> {
        let weights = self.signal.row(self.bias, self.lead);
        features(candidates).iter().map(|row| sigmoid(dot(&weights, row))).collect()
    }
}

pub(crate) fn features(candidates: &[Signals]) -> Vec<[f32; FEATURES]> {
    let row = |(n, candidate): (usize, &Signals)| {
        let rivals = candidates[..n].iter().chain(&candidates[n + 1..]);
        // With no rival there is no lead: the only entry of an FAQ must stand on its own signals.
        let lead = rivals.map(|rival| candidate.blend() - rival.blend()).reduce(f32::min);
        candidate.row(1.0, lead.unwrap_or(0.0))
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
