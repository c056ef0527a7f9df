//! A classifier that needs no training: kernel ridge regression over the labelled texts that are
//! nearest to a message. Unlike a plain cosine, it discounts what texts of different labels share.

use std::collections::HashMap;

use nalgebra::{DMatrix, DVector};

use crate::judge::dot;
use crate::words;

const NEIGHBOURS: usize = 96;
/// How quickly likeness of meaning falls off with the cosine.
const SHARPNESS: f32 = 2.0;
/// The weight of likeness of spelling beside it.
const SPELLING: f32 = 0.6;
const RIDGE: f32 = 0.3;

pub(crate) struct Labelled<'a> {
    pub label: usize,
    pub text: &'a str,
    pub vector: &'a [f32],
}

/// For each of `labels`, about 1 if the message is like its texts and no others, and 0 if not.
pub(crate) fn votes(message: &str, vector: &[f32], known: Vec<Labelled>, labels: usize) -> Vec<f32> {
    let mut nearest: Vec<_> = known.into_iter().map(|it| (dot(it.vector, vector), it)).collect();
    nearest.sort_by(|a, b| b.0.total_cmp(&a.0));
    nearest.truncate(NEIGHBOURS);
    let count = nearest.len();

    let meaning = |cosine: f32| (SHARPNESS * (cosine - 1.0)).exp();
    let spelling = spelling_cosines(nearest.iter().map(|(_, it)| it.text).chain([message]).collect());
    let vectors = DMatrix::from_fn(count, vector.len(), |row, column| nearest[row].1.vector[column]);
    let among = (&vectors * vectors.transpose()).map(meaning)
        + spelling.view((0, 0), (count, count)) * SPELLING
        + DMatrix::identity(count, count) * RIDGE;
    let towards = DVector::from_fn(count, |n, _| meaning(nearest[n].0) + SPELLING * spelling[(n, count)]);

    let mut votes = vec![0.0; labels];
    let shares = among.cholesky().map(|factors| factors.solve(&towards));
    for ((_, it), share) in nearest.iter().zip(shares.iter().flatten()) {
        votes[it.label] += share;
    }
    votes
}

/// The cosines between texts over the four-letter runs of their terms, rare runs counting most.
/// The last text is the message, and runs that it alone has are ignored.
fn spelling_cosines(texts: Vec<&str>) -> DMatrix<f32> {
    let padded = |text: &&str| -> Vec<Vec<char>> {
        words::term_set(text).iter().map(|term| format!(" {term} ").chars().collect()).collect()
    };
    let terms: Vec<_> = texts.iter().map(padded).collect();
    let mut holders = HashMap::<&[char], Vec<usize>>::new();
    for (n, terms) in terms.iter().enumerate() {
        for run in terms.iter().flat_map(|term| term.windows(term.len().min(4))) {
            let holders = holders.entry(run).or_default();
            if holders.last() != Some(&n) {
                holders.push(n);
            }
        }
    }
    // In doubles, the order in which the runs are added up leaves no trace in the result.
    let mut products = DMatrix::<f64>::zeros(texts.len(), texts.len());
    for holders in holders.values().filter(|holders| holders[..] != [texts.len() - 1]) {
        let weight = (1.0 + (texts.len() as f64 / holders.len() as f64).ln()).powi(2);
        for &a in holders {
            holders.iter().for_each(|&b| products[(a, b)] += weight);
        }
    }
    let lengths = products.diagonal().map(|square| square.sqrt().max(f64::EPSILON));
    products.map_with_location(|a, b, product| (product / (lengths[a] * lengths[b])) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_settles_what_meaning_leaves_open() {
        let known = |vector| {
            let labelled = ["pillow prices", "mattress prices"].into_iter().enumerate();
            labelled.map(|(label, text)| Labelled { label, text, vector }).collect()
        };
        let near = votes("matress price", &[1.0, 0.0], known(&[1.0, 0.0]), 2);
        assert!(near[1] > 2.0 * near[0], "{near:?}");
        let far = votes("opening hours", &[0.0, 1.0], known(&[1.0, 0.0]), 2);
        assert!(far.iter().all(|vote| vote.abs() < 0.1), "{far:?}");
        assert_eq!(votes("", &[1.0], Vec::new(), 1), [0.0]);
    }
}
