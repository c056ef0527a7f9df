//! The steps that can also be asked for alone: redacting, searching and checking.

use std::ops::Range;

use deskhand_rules::check::{Review, Sources};
use deskhand_rules::decision::Candidate;
use deskhand_rules::judge::Signals;
use deskhand_rules::redact::{self, Redaction, Tagger};
use deskhand_rules::text::{Redacted, SafeText};
use deskhand_rules::{read, words};
use deskhand_store::Hit;
use serde::Serialize;

use crate::{Desk, Error, Result};

const CANDIDATES: usize = 5;
const MOST_MESSAGE_BYTES: usize = 1_000_000;

/// A candidate, with what its score was judged from.
#[derive(Clone, Debug, Serialize)]
pub struct Match {
    #[serde(flatten)]
    pub candidate: Candidate,
    pub signals: Signals,
}

/// A hit, and the probability that it answers the question.
pub(crate) struct Judged {
    pub hit: Hit,
    pub score: f32,
}

impl Judged {
    pub fn candidate(&self) -> Candidate {
        let entry = &self.hit.source.entry;
        Candidate {
            entry: entry.id.clone(),
            score: self.score,
            title: entry.question.clone(),
            internal: entry.internal,
        }
    }
}

pub(crate) fn within_limit(text: &str) -> Result<&str> {
    if text.len() <= MOST_MESSAGE_BYTES {
        Ok(text)
    } else {
        Err(Error::refused("the text is over the limit of 1 MB for one message"))
    }
}

/// Checks any reply against any texts. It needs no model and no store.
pub fn check(reply: &str, sources: &[String]) -> Result<Review> {
    Ok(deskhand_rules::check::review(within_limit(reply)?, &Sources::from_texts(sources)))
}

impl Tagger for Desk {
    type Error = Error;

    fn names(&self, text: &str) -> Result<Vec<Range<usize>>> {
        Ok(self.encoders.names(text)?)
    }

    fn is_faq_word(&self, word: &str) -> Result<bool> {
        Ok(self.store.has_word(word)?)
    }
}

impl Desk {
    pub fn redact(&self, text: &str) -> Result<Redaction> {
        redact::redact(within_limit(text)?, None, self)
    }

    /// The five entries most likely to answer a message, the best first.
    pub fn search(&self, message: &str) -> Result<Vec<Match>> {
        let redacted = self.redact(&read::read(within_limit(message)?).focus)?.text;
        let judged = self.judge(self.retrieve(&read::query(&redacted))?);
        Ok(judged
            .iter()
            .map(|judged| Match { candidate: judged.candidate(), signals: judged.hit.signals })
            .collect())
    }

    pub(crate) fn retrieve(&self, question: &Redacted) -> Result<Vec<Hit>> {
        if words::words(question.as_str()).next().is_none() {
            return Ok(Vec::new());
        }
        let vector = self.encoders.embed_question(question)?;
        let mut hits = self.store.search(question, &vector, CANDIDATES)?;
        let logits =
            self.encoders.rerank(question, &hits.iter().map(|hit| &hit.passage).collect::<Vec<_>>())?;
        for (hit, logit) in hits.iter_mut().zip(logits) {
            hit.signals.rerank = logit / 10.0;
        }
        Ok(hits)
    }

    pub(crate) fn judge(&self, hits: Vec<Hit>) -> Vec<Judged> {
        let scores = self.weights.judge(&hits.iter().map(|hit| hit.signals).collect::<Vec<_>>());
        let mut judged: Vec<_> =
            hits.into_iter().zip(scores).map(|(hit, score)| Judged { hit, score }).collect();
        judged.sort_by(|a, b| b.score.total_cmp(&a.score));
        judged
    }
}
