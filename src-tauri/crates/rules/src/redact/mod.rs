//! Step 2, Redact: replaces personal data with placeholders.

mod names;
pub(crate) mod patterns;
#[cfg(test)]
mod tests;

use std::ops::Range;

use serde::Serialize;

use crate::text::Redacted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Person,
    Email,
    Phone,
    Address,
    Card,
    Iban,
    NationalId,
    Ip,
    BirthDate,
    Secret,
}

impl Kind {
    fn label(self) -> &'static str {
        match self {
            Self::Person => "PERSON",
            Self::Email => "EMAIL",
            Self::Phone => "PHONE",
            Self::Address => "ADDRESS",
            Self::Card => "CARD",
            Self::Iban => "IBAN",
            Self::NationalId => "NATIONAL_ID",
            Self::Ip => "IP",
            Self::BirthDate => "BIRTH_DATE",
            Self::Secret => "SECRET",
        }
    }
}

/// Where personal data stood, in code points of the input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
    pub kind: Kind,
}

pub struct Redaction {
    pub text: Redacted,
    pub spans: Vec<Span>,
}

/// What redaction needs from a model and from the FAQ.
pub trait Tagger {
    type Error;

    /// The byte ranges of people's names.
    fn names(&self, text: &str) -> Result<Vec<Range<usize>>, Self::Error>;

    /// Does the FAQ use this word? Its product names are not people.
    fn is_faq_word(&self, word: &str) -> Result<bool, Self::Error>;
}

/// Redacts `text`. The `customer`'s name, when known, goes wherever it stands.
pub fn redact<T: Tagger>(text: &str, customer: Option<&str>, tagger: &T) -> Result<Redaction, T::Error> {
    let mut found = patterns::find(text);
    found.extend(names::find(text, customer, tagger)?.into_iter().map(|at| (at, Kind::Person)));

    let mut redaction = Redaction { text: Redacted::default(), spans: Vec::new() };
    let mut numbers = std::collections::HashMap::<&str, std::collections::HashMap<String, usize>>::new();
    let (mut done, mut code_points) = (0, 0);
    for (at, kind) in merge(found) {
        let (kept, value) = (&text[done..at.start], &text[at.clone()]);
        let seen = numbers.entry(kind.label()).or_default();
        let next = seen.len() + 1;
        let number = seen.entry(crate::words::words(value).collect()).or_insert(next);
        redaction.text.0.push_str(&format!("{kept}[{}_{number}]", kind.label()));
        let start = code_points + kept.chars().count();
        (done, code_points) = (at.end, start + value.chars().count());
        redaction.spans.push(Span { start, end: code_points, kind });
    }
    redaction.text.0.push_str(&text[done..]);
    Ok(redaction)
}

/// Overlapping finds become one, of the kind that starts first and runs longest.
fn merge(mut found: Vec<(Range<usize>, Kind)>) -> Vec<(Range<usize>, Kind)> {
    found.sort_by_key(|(at, _)| (at.start, std::cmp::Reverse(at.end)));
    found.dedup_by(|(next, _), (kept, _)| {
        let overlaps = next.start < kept.end;
        if overlaps {
            kept.end = kept.end.max(next.end);
        }
        overlaps
    });
    found
}
