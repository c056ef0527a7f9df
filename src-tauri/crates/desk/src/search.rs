//! The steps that can also be asked for alone: searching and checking.

use deskhand_rules::check::{self, Inference, Review, Sources, Verifier};
use deskhand_rules::decision::Candidate;
use deskhand_rules::judge::{self, Embedder, Hit, Shortlist, Signals};
use deskhand_rules::redact::Roster;
use deskhand_rules::text::{Redacted, SafeText};
use deskhand_rules::{excerpt, read, spelling, words};
use deskhand_store::Unseen;
use serde::Serialize;
use ts_rs::TS;

use crate::logging::remark;
use crate::{Desk, Error, Result};

/// How many entries are compared by cheap signals, and how many of those by the slow ones.
const SHORTLIST: usize = 16;
const CANDIDATES: usize = 5;
const MOST_MESSAGE_BYTES: usize = 1_000_000;

/// A candidate, with what its score was judged from.
#[derive(Clone, Debug, Serialize)]
pub struct Match {
    #[serde(flatten)]
    pub candidate: Candidate,
    pub signals: Signals,
}

/// An entry that an agent's search found, cut into what they can insert.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Found {
    #[serde(flatten)]
    pub candidate: Candidate,
    /// The best first, each with the warnings that go with it.
    pub passages: Vec<String>,
}

/// A question with its spelling mended, and its candidates.
pub(crate) struct Retrieved {
    pub question: Redacted,
    pub hits: Vec<Hit>,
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

impl Verifier for Desk {
    /// A verifier that fails leaves the check stricter, never laxer.
    fn infer(&self, premise: &str, claim: &str) -> Option<Inference> {
        self.encoders
            .infer(premise, claim)
            .map_err(|error| remark!("{}", Error::from(error)).warn())
            .ok()
            .flatten()
    }
}

impl Embedder for Desk {
    type Error = Error;

    fn vector(&self, text: &impl SafeText) -> Result<Vec<f32>> {
        Ok(self.encoders.embed(text)?)
    }

    fn rarity(&self, word: &str) -> Result<f32> {
        Ok(self.encoders.rarity(word)?)
    }
}

impl Desk {
    /// Checks any reply against any texts.
    pub fn check(&self, reply: &str, sources: &[String]) -> Result<Review> {
        Ok(check::review(within_limit(reply)?, &Sources::from_texts(sources), self))
    }

    /// The five entries most likely to answer a message, the best first.
    pub fn search(&self, message: &str) -> Result<Vec<Match>> {
        let judged = self.judge(self.find(message)?.hits);
        Ok(judged
            .iter()
            .map(|judged| Match { candidate: judged.candidate(), signals: judged.hit.signals })
            .collect())
    }

    /// The same entries, with their passages.
    pub fn look_up(&self, text: &str) -> Result<Vec<Found>> {
        let Retrieved { question, hits } = self.find(text)?;
        let (judged, asked) = (self.judge(hits), words::term_set(question.as_str()));
        let found = |judged: &Judged| Found {
            candidate: judged.candidate(),
            passages: excerpt::insertable(
                &judged.hit.source.entry.article(),
                &judged.hit.passage.text,
                &asked,
            ),
        };
        Ok(judged.iter().map(found).collect())
    }

    fn find(&self, message: &str) -> Result<Retrieved> {
        self.freshen()?;
        self.retrieve(&self.query(message)?, &Unseen::default())
    }

    pub(crate) fn query(&self, message: &str) -> Result<Redacted> {
        self.query_among(message, &mut Roster::default())
    }

    pub(crate) fn query_among(&self, message: &str, roster: &mut Roster) -> Result<Redacted> {
        self.shred(within_limit(message)?, roster)?;
        Ok(read::query(&self.redact_among(&read::read(message).focus, roster)?.text))
    }

    fn shortlist(&self, question: &Redacted, unseen: &Unseen) -> Result<Shortlist> {
        Ok(self.store.search(question, &self.vector(question)?, SHORTLIST, unseen)?)
    }

    pub(crate) fn retrieve(&self, typed: &Redacted, unseen: &Unseen) -> Result<Retrieved> {
        if words::words(typed.as_str()).next().is_none() {
            return Ok(Retrieved { question: typed.clone(), hits: Vec::new() });
        }
        let mut shortlist = self.shortlist(typed, unseen)?;
        let faq: String = shortlist.entries.iter().map(|it| it.source.entry.full_text() + "\n").collect();
        let is_word = |word: &str| Ok::<_, Error>(self.rarity(word)? < 1.0 || self.store.has_word(word)?);
        let question = spelling::repair(typed, &faq, is_word)?;
        if question != *typed {
            shortlist = self.shortlist(&question, unseen)?;
        }
        let mut hits = judge::candidates(&question, &self.vector(&question)?, shortlist, CANDIDATES);
        for hit in &mut hits {
            hit.signals.rerank = self.encoders.rerank(&question, &hit.passage.text)? / 10.0;
            judge::measure_stray(&question, hit, self)?;
        }
        Ok(Retrieved { question, hits })
    }

    pub(crate) fn judge(&self, hits: Vec<Hit>) -> Vec<Judged> {
        let scores = self.settings.weights.judge(&hits.iter().map(|hit| hit.signals).collect::<Vec<_>>());
        let mut judged: Vec<_> =
            hits.into_iter().zip(scores).map(|(hit, score)| Judged { hit, score }).collect();
        judged.sort_by(|a, b| b.score.total_cmp(&a.score));
        judged
    }
}
