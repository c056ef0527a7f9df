//! Step 5, Judge: the probability that an entry answers a question.
//!
//! Two fitted models share the work. The first ranks the candidates. The second says whether the
//! leader answers at all, which the best of five wrong entries does not.

pub mod fit;
mod near_miss;
mod signals;

use std::collections::BTreeMap;

pub use near_miss::{measure_stray, other_subject, particulars};
use serde::{Deserialize, Serialize};
pub use signals::{Hit, Shortlist, Shortlisted, Signals, candidates, hybrid};

use crate::text::SafeText;

/// What judging needs from the embedding model.
pub trait Embedder {
    type Error;

    /// A vector of length one.
    fn vector(&self, text: &impl SafeText) -> Result<Vec<f32>, Self::Error>;

    /// How rare a lower-case word is in English: 0 for the commonest, and 1 for one that is unknown.
    fn rarity(&self, word: &str) -> Result<f32, Self::Error>;
}

/// A model's inputs by name.
struct Features {
    values: Vec<(&'static str, f32)>,
    /// How well the candidates are stocked with example questions, from 0 to 1.
    taught: f32,
}

/// Each input's weight, and what is added to it for an FAQ that is rich in example questions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
struct Linear(BTreeMap<String, [f32; 2]>);

impl Linear {
    fn weight(&self, name: &str) -> [f32; 2] {
        self.0.get(name).copied().unwrap_or_default()
    }

    fn score(&self, features: &Features) -> f32 {
        let term = |&(name, value): &(&str, f32)| value * dot(&self.weight(name), &[1.0, features.taught]);
        features.values.iter().map(term).sum()
    }
}

/// Made by [`fit`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    rank: Linear,
    answer: Linear,
}

fn mean(candidates: &[Signals], signal: fn(&Signals) -> f32) -> f32 {
    candidates.iter().map(signal).sum::<f32>() / candidates.len() as f32
}

/// A few example questions change little. It takes a full stock for the classifier to be relied on.
fn taught(candidates: &[Signals]) -> f32 {
    mean(candidates, |it| it.examples).powi(3)
}

fn rank_features(candidates: &[Signals]) -> Vec<Features> {
    let (taught, asks) = (taught(candidates), mean(candidates, |it| it.title_asks));
    let features = |it: &Signals| {
        let values = vec![
            ("title", it.title),
            // A title counts for more in an FAQ of questions than in a manual of headings.
            ("title_that_asks", it.title * asks),
            ("passage", it.passage),
            ("whole", it.whole),
            ("keywords", it.keywords),
            ("coverage", it.coverage),
            ("phrases", it.phrases),
            ("wording", it.wording),
            ("missing_codes", it.missing_codes),
            ("classifier", it.classifier),
            ("rerank", it.rerank),
        ];
        Features { values, taught }
    };
    candidates.iter().map(features).collect()
}

/// The candidate that ranks first, and the second model's inputs for it.
struct Leader {
    index: usize,
    scores: Vec<f32>,
    features: Features,
}

impl Weights {
    fn leader(&self, candidates: &[Signals]) -> Option<Leader> {
        let scores: Vec<f32> = rank_features(candidates).iter().map(|it| self.rank.score(it)).collect();
        let index = (0..scores.len()).rev().max_by(|&a, &b| scores[a].total_cmp(&scores[b]))?;
        // With no rival there is no lead: the only entry of an FAQ must stand on its own signals.
        let lead = |score: &dyn Fn(usize) -> f32| {
            let rivals = (0..scores.len()).filter(|&n| n != index);
            rivals.map(|n| score(index) - score(n)).reduce(f32::min).unwrap_or(0.0)
        };
        let it = &candidates[index];
        let values = vec![
            ("bias", 1.0),
            ("lead", lead(&|n| scores[n]).ln_1p()),
            ("rerank_lead", lead(&|n| candidates[n].rerank)),
            ("title", it.title),
            ("passage", it.passage),
            ("classifier", it.classifier),
            ("missing_codes", it.missing_codes),
            ("only_one_with_codes", lead(&|n| -candidates[n].missing_codes).max(0.0)),
            ("coverage", it.coverage),
            ("stray", it.stray * it.title_coverage),
        ];
        Some(Leader { index, scores, features: Features { values, taught: taught(candidates) } })
    }

    /// One probability for each candidate, in their order. A rival's is the leader's, scaled down by
    /// how far behind it ranks.
    pub fn judge(&self, candidates: &[Signals]) -> Vec<f32> {
        let Some(Leader { index, scores, features }) = self.leader(candidates) else { return Vec::new() };
        let answers = 1.0 / (1.0 + (-self.answer.score(&features)).exp());
        scores.iter().map(|score| answers * (score - scores[index]).exp()).collect()
    }
}

/// The dot product, which for the embedder's unit vectors is their cosine.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
