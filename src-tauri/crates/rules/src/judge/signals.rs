//! What can be measured of how well an entry fits a question.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::dot;
use crate::classifier::{self, Labelled};
use crate::entry::{Embedded, Source};
use crate::text::{Redacted, SafeText};
use crate::words;

/// An entry with this many example questions is fully stocked.
const MANY_EXAMPLES: f32 = 8.0;

/// What is known of one candidate, each on a scale of about 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Signals {
    /// The cosine with the title or the nearest example question.
    pub title: f32,
    /// The cosine with the nearest passage.
    pub passage: f32,
    /// The cosine with the entry as a whole.
    pub whole: f32,
    /// The BM25 of the best passage, as a share of the best entry's.
    pub keywords: f32,
    /// The share of the question's words that the entry has, rare words counting most.
    pub coverage: f32,
    /// The share of the nearest title's words that the question has.
    pub title_coverage: f32,
    /// The share of the question's pairs of neighbouring terms that the entry has.
    pub phrases: f32,
    /// The same for pairs of words as they were typed.
    pub wording: f32,
    /// The share of the question's error codes and model numbers that the entry lacks.
    pub missing_codes: f32,
    /// The vote of the nearest titles, example questions and passages.
    pub classifier: f32,
    /// The reranker's logit for the nearest passage, over ten.
    pub rerank: f32,
    /// How far a word that the entry lacks pulls the question away from it.
    pub stray: f32,
    /// 1 if the title is a question.
    pub title_asks: f32,
    /// How well the entry is stocked with example questions.
    pub examples: f32,
}

/// The cheap score on which entries are shortlisted.
pub fn hybrid(title: f32, passage: f32, keywords: f32) -> f32 {
    0.5 * title + 0.5 * passage + 0.25 * keywords
}

pub struct Shortlisted {
    pub source: Source,
    pub keywords: f32,
    pub texts: Vec<Embedded>,
    /// The redacted questions of tickets that it has answered, which count as example questions.
    pub learned: Vec<Embedded>,
}

pub struct Shortlist {
    pub entries: Vec<Shortlisted>,
    /// Each term of the question, with its inverse document frequency.
    pub weights: BTreeMap<String, f32>,
}

pub struct Hit {
    pub source: Source,
    /// The nearest of the title and the example questions.
    pub title: Embedded,
    /// The nearest passage.
    pub passage: Embedded,
    /// Every term of the entry.
    pub terms: BTreeSet<String>,
    pub signals: Signals,
}

/// The `limit` entries that are worth the slower signals, `rerank` and `stray`, which are left at zero.
pub fn candidates(question: &Redacted, vector: &[f32], shortlist: Shortlist, limit: usize) -> Vec<Hit> {
    let labelled = shortlist.entries.iter().enumerate().flat_map(|(label, entry)| {
        entry.texts.iter().chain(&entry.learned).map(move |it| Labelled {
            label,
            text: it.text.as_str(),
            vector: &it.vector,
        })
    });
    let votes = classifier::votes(question.as_str(), vector, labelled.collect(), shortlist.entries.len());
    let measured = shortlist.entries.into_iter().zip(votes);
    let mut hits: Vec<Hit> = measured
        .filter_map(|(entry, vote)| measure(question.as_str(), vector, &shortlist.weights, entry, vote))
        .collect();
    let promise = |Hit { signals: it, .. }: &Hit| {
        hybrid(it.title, it.passage, it.keywords) + 0.3 * (it.whole + it.phrases + it.classifier)
    };
    hits.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
    hits.truncate(limit);
    hits
}

fn measure(
    question: &str,
    vector: &[f32],
    weights: &BTreeMap<String, f32>,
    Shortlisted { source, keywords, texts, learned }: Shortlisted,
    classifier: f32,
) -> Option<Hit> {
    let text = learned.iter().fold(source.entry.full_text(), |all, it| all + "\n" + it.text.as_str());
    let examples = source.entry.examples.len() + learned.len();
    let (passages, titles): (Vec<_>, Vec<_>) =
        texts.into_iter().chain(learned).partition(|text| text.is_passage);
    let mut centre = vec![0.0; vector.len()];
    for group in [&passages, &titles] {
        for text in group {
            centre.iter_mut().zip(&text.vector).for_each(|(sum, part)| *sum += part / group.len() as f32);
        }
    }
    let nearest = |texts: Vec<Embedded>| {
        texts.into_iter().max_by(|a, b| dot(&a.vector, vector).total_cmp(&dot(&b.vector, vector)))
    };
    let (title, passage) = (nearest(titles)?, nearest(passages)?);

    let sequence = words::terms(&text);
    let terms: BTreeSet<String> = sequence.iter().cloned().collect();
    let codes = weights.keys().filter(|term| words::is_code(term));
    let titled = words::term_set(title.text.as_str());
    let typed = |text| words::words(text).collect::<Vec<_>>();
    let signals = Signals {
        title: dot(&title.vector, vector),
        passage: dot(&passage.vector, vector),
        whole: dot(&centre, vector) / dot(&centre, &centre).sqrt(),
        keywords,
        coverage: share(weights.iter().map(|(term, weight)| (terms.contains(term), *weight))),
        title_coverage: share(titled.iter().map(|term| (weights.contains_key(term), 1.0))),
        phrases: shared_pairs(&words::terms(question), &sequence),
        wording: shared_pairs(&typed(question), &typed(&text)),
        missing_codes: share(codes.map(|code| (!terms.contains(code), 1.0))),
        classifier,
        title_asks: f32::from(source.entry.question.ends_with('?')),
        examples: (examples as f32 / MANY_EXAMPLES).min(1.0),
        ..Signals::default()
    };
    Some(Hit { source, title, passage, terms, signals })
}

/// The share of the weight that is on what holds, and zero if there is none.
fn share(weighed: impl Iterator<Item = (bool, f32)>) -> f32 {
    let (part, total) = weighed.fold((0.0, 0.0), |(part, total), (holds, weight)| {
        (part + f32::from(holds) * weight, total + weight)
    });
    if total > 0.0 { part / total } else { 0.0 }
}

fn shared_pairs(question: &[String], entry: &[String]) -> f32 {
    let asked: BTreeSet<&[String]> = question.windows(2).collect();
    let found: BTreeSet<&[String]> = entry.windows(2).filter(|pair| asked.contains(pair)).collect();
    found.len() as f32 / asked.len().max(1) as f32
}
