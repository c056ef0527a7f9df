//! The only two kinds of text that a model, a search or a log may be given.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::words;

/// Text that holds no customer's personal data.
pub trait SafeText {
    fn as_str(&self) -> &str;
}

/// A customer's words with their personal data replaced. Only [`crate::redact::redact`] makes it,
/// and the store, which reads back what it was given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Redacted(pub(crate) String);

/// The team's own words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaqText(pub(crate) String);

impl SafeText for Redacted {
    fn as_str(&self) -> &str {
        &self.0
    }
}

impl SafeText for FaqText {
    fn as_str(&self) -> &str {
        &self.0
    }
}

impl FaqText {
    /// For the store alone, which hands back what it was given.
    pub fn from_store(text: String) -> Self {
        Self(text)
    }
}

pub fn placeholder() -> &'static regex::Regex {
    regex!(r"\[(?:PERSON|EMAIL|PHONE|ADDRESS|CARD|IBAN|NATIONAL_ID|IP|BIRTH_DATE|SECRET|PRIVATE)_[0-9]+\]")
}

impl Redacted {
    /// The text for search and prompts, where `[CARD_1]` would match "card".
    pub fn without_placeholders(&self) -> Self {
        Self(placeholder().replace_all(&self.0, "").into_owned())
    }

    pub fn sentences(&self) -> Vec<Self> {
        words::sentences(&self.0).into_iter().map(|text| Self(text.to_owned())).collect()
    }

    pub fn followed_by(&self, next: &Self) -> Self {
        Self(format!("{}\n{}", self.0, next.0))
    }
}
