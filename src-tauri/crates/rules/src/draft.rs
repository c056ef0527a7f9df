//! Step 6, Draft: what a drafter is given and returns, and the reply that is made of it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::article::Piece;
use crate::courtesy::{self, Topic};
use crate::decision::{Sentence, SentenceKind};
use crate::stationery::Frame;
use crate::text::{FaqText, Redacted};
use crate::words;

/// A sentence, and the entry that it claims to come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quote {
    pub source: String,
    pub piece: Piece,
    pub is_reworded: bool,
}

impl Quote {
    /// The sentence, if it is plain prose. Steps, headings, warnings, links and commands stay as written.
    pub fn rewordable(&self) -> Option<FaqText> {
        let text = &self.piece.text;
        let is_prose = regex!(r#"^\p{Lu}[^:/@<>`_="“”()\[\]]*\.$"#).is_match(text)
            && !regex!(r"^(Yes|No|Never|Do not)\b").is_match(text);
        (is_prose && (5..=35).contains(&words::count(text))).then(|| FaqText(text.clone()))
    }
}

/// How a reply gives the FAQ's answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Voice {
    #[default]
    Quote,
    OwnWords,
}

/// How one draft is to be written, where that differs from the settings. The store keeps this as JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Style {
    pub voice: Option<Voice>,
    /// With the larger model.
    pub larger: bool,
    /// The candidate that the agent chose to answer from.
    pub source: Option<String>,
}

/// All that a drafter may know.
#[derive(Clone, Debug)]
pub struct Brief {
    pub question: Redacted,
    pub quotes: Vec<Quote>,
}

/// A drafter's output, none of which is trusted. With no quotes, the drafter declines.
#[derive(Clone, Debug)]
pub struct Proposal {
    /// A phrase to follow "Thanks for getting in touch about".
    pub topic: String,
    pub quotes: Vec<Quote>,
}

#[derive(Debug, thiserror::Error)]
#[error("the drafting model's output could not be read")]
pub struct Unreadable;

/// May this character stand in a topic? The real drafter can write no other.
pub fn is_topic_character(c: char) -> bool {
    c.is_alphanumeric() || " -'’./&+_".contains(c)
}

impl Proposal {
    pub fn parse(self) -> Result<Self, Unreadable> {
        let topic_parses =
            self.topic.chars().all(is_topic_character) && self.topic.contains(char::is_alphanumeric);
        let quotes_parse = self
            .quotes
            .iter()
            .all(|quote| !quote.piece.text.trim().is_empty() && quote.piece.before.trim().is_empty());
        if topic_parses && quotes_parse { Ok(self) } else { Err(Unreadable) }
    }
}

/// A reply: its sentences, and the text that is made of them and nothing else.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub text: String,
    pub sentences: Vec<Sentence>,
}

impl Draft {
    pub fn answer(frame: &Frame, topic: Option<&Topic>, quotes: &[Quote]) -> Self {
        let mut draft = Self::default();
        draft.courtesy(&frame.greeting);
        draft.courtesy(&courtesy::opening(topic));
        for (n, Quote { source, piece, is_reworded }) in quotes.iter().enumerate() {
            let kind = if *is_reworded { SentenceKind::Reworded } else { SentenceKind::Quoted };
            draft.push(if n == 0 { "\n\n" } else { &piece.before }, &piece.text, kind, Some(source));
        }
        draft.courtesy(courtesy::CLOSING);
        draft.courtesy(&frame.signature);
        draft
    }

    /// A reply with no answer in it.
    pub fn fixed(frame: &Frame, line: &str) -> Self {
        let mut draft = Self::default();
        for paragraph in [&frame.greeting, line, &frame.signature] {
            draft.courtesy(paragraph);
        }
        draft
    }

    /// The cited entries, the main one first.
    pub fn citations(&self) -> Vec<String> {
        let mut cited = Vec::new();
        for source in self.sentences.iter().filter_map(|sentence| sentence.source.as_ref()) {
            if !cited.contains(source) {
                cited.push(source.clone());
            }
        }
        cited
    }

    fn courtesy(&mut self, paragraph: &str) {
        let mut rest = paragraph;
        for (n, sentence) in words::sentences(paragraph).into_iter().enumerate() {
            let (space, after) = rest.split_once(sentence).unwrap_or_default();
            self.push(if n == 0 { "\n\n" } else { space }, sentence, SentenceKind::Courtesy, None);
            rest = after;
        }
    }

    fn push(&mut self, before: &str, text: &str, kind: SentenceKind, source: Option<&String>) {
        if !self.text.is_empty() {
            self.text.push_str(before);
        }
        self.text.push_str(text);
        self.sentences.push(Sentence { text: text.to_owned(), kind, source: source.cloned(), problem: None });
    }
}
