//! An entry of the FAQ.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::article::Article;
use crate::text::FaqText;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Entry {
    pub id: String,
    pub question: String,
    /// Markdown.
    pub answer: String,
    /// Other ways in which customers ask the question.
    pub examples: Vec<String>,
    pub url: Option<String>,
    pub tags: Vec<String>,
    /// Shown to agents as evidence, and never quoted.
    pub internal: bool,
}

/// An entry as the store held it at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub entry: Entry,
    /// Rises with every change to the entry.
    pub version: i64,
}

/// A title, an example question or a passage, with its vector.
#[derive(Clone, Debug)]
pub struct Embedded {
    pub text: FaqText,
    pub is_passage: bool,
    pub vector: Vec<f32>,
}

impl Entry {
    /// The title, then the example questions.
    pub fn questions(&self) -> Vec<FaqText> {
        std::iter::once(&self.question).chain(&self.examples).cloned().map(FaqText).collect()
    }

    /// Would a reply from the one be a reply from the other?
    pub fn reads_as(&self, other: &Self) -> bool {
        (&self.question, &self.answer, &self.url, self.internal)
            == (&other.question, &other.answer, &other.url, other.internal)
    }

    pub fn article(&self) -> Article {
        Article::parse(&self.question, &self.answer)
    }

    /// Every word by which the entry can be found.
    pub fn full_text(&self) -> String {
        format!("{}\n{}\n{}", self.question, self.examples.join("\n"), self.answer)
    }
}
