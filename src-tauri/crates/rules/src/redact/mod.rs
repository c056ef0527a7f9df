//! Step 2, Redact: replaces personal data with placeholders.

mod addresses;
mod casing;
pub mod fingerprint;
mod house;
mod names;
mod numbers;
pub(crate) mod patterns;
mod roster;
pub(crate) mod secrets;
mod senders;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use house::{HouseRules, Privacy};
pub use roster::{Mask, Roster};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::text::Redacted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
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
    /// A team's pattern matched it, or an agent masked it.
    Private,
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
            Self::Private => "PRIVATE",
        }
    }

    /// It is never unmasked, and never goes out, not even to its owner.
    pub fn is_sensitive(self) -> bool {
        matches!(self, Self::Card | Self::Iban | Self::NationalId | Self::Secret)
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

/// A part of a text as the window shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(untagged)]
pub enum Shred {
    Text(String),
    Mask(Mask),
}

/// A byte range, and what stands there.
type Find = (Range<usize>, Kind);

/// How the FAQ uses some words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Unused,
    /// In lower case alone, or in another form.
    Word,
    /// With a capital, as a product's name is.
    Name,
}

impl Usage {
    /// Goes by some `texts` of the FAQ that have the phrase's stems.
    pub fn within(texts: &[String], phrase: &str) -> Self {
        let places = texts
            .iter()
            .flat_map(|text| fingerprint::places(text, phrase).into_iter().map(move |at| (text, at)));
        let (capital, lower): (Vec<_>, Vec<_>) =
            places.partition(|(text, at)| text[at.clone()].contains(char::is_uppercase));
        if capital.iter().any(|(text, at)| lower.is_empty() || !casing::opens_sentence(text, at.start)) {
            Self::Name
        } else if texts.is_empty() {
            Self::Unused
        } else {
            Self::Word
        }
    }
}

pub trait Glossary {
    type Error;

    fn usage(&self, phrase: &str) -> Result<Usage, Self::Error>;
}

/// What finding names needs from a model, and from the FAQ.
pub trait Tagger: Glossary {
    /// Where each word starts, in bytes, and the probability that it is a part of a person's name.
    fn names(&self, text: &str) -> Result<Vec<(usize, f32)>, Self::Error>;

    /// Could this lower-case word be one of the FAQ's, misspelt?
    fn is_near_faq_word(&self, word: &str) -> Result<bool, Self::Error>;

    /// A word's place, in this very spelling, in a list of English words that starts with the commonest.
    fn rank(&self, word: &str) -> Result<Option<u32>, Self::Error>;
}

/// Redacts `text`, and enters what it finds in the conversation's `roster`.
pub fn redact<T: Tagger>(
    text: &str,
    roster: &mut Roster,
    house: &HouseRules,
    tagger: &T,
) -> Result<Redaction, T::Error> {
    let found = mask(text, names::find(text, tagger)?, roster, house, tagger)?;
    let mut redaction = Redaction { text: Redacted::default(), spans: Vec::new() };
    let (mut done, mut code_points) = (0, 0);
    for (at, mask) in found {
        let kept = &text[done..at.start];
        redaction.text.0.push_str(&format!("{kept}{mask}"));
        let start = code_points + kept.chars().count();
        (done, code_points) = (at.end, start + text[at].chars().count());
        redaction.spans.push(Span { start, end: code_points, kind: mask.kind });
    }
    redaction.text.0.push_str(&text[done..]);
    Ok(redaction)
}

/// The same with no model, and so with only those names that a header, a signature or the roster gives.
/// That is quick enough for a whole thread, and too little for a [`Redacted`].
pub fn shred<G: Glossary>(
    text: &str,
    roster: &mut Roster,
    house: &HouseRules,
    faq: &G,
) -> Result<Vec<Shred>, G::Error> {
    let (mut shreds, mut done) = (Vec::new(), 0);
    for (at, mask) in mask(text, Vec::new(), roster, house, faq)? {
        shreds.extend([Shred::Text(text[done..at.start].to_owned()), Shred::Mask(mask)]);
        done = at.end;
    }
    shreds.push(Shred::Text(text[done..].to_owned()));
    Ok(shreds)
}

fn mask<G: Glossary>(
    text: &str,
    mut names: Vec<Range<usize>>,
    roster: &mut Roster,
    house: &HouseRules,
    faq: &G,
) -> Result<Vec<(Range<usize>, Mask)>, G::Error> {
    let unmasked = roster.unmasked();
    let stays = |(at, kind): &Find| {
        *kind != Kind::Secret && house.allows(&text[at.clone()])
            || !kind.is_sensitive() && unmasked.contains(&identity(&text[at.clone()]))
    };
    let mut found: Vec<Find> = patterns::find(text).into_iter().chain(house.find(text)).collect();
    for at in secrets::likely(text) {
        found.extend((faq.usage(&text[at.clone()])? == Usage::Unused).then_some((at, Kind::Secret)));
    }
    names.extend(senders::find(text, faq)?);
    let mut found = merge(text, found);
    // The tagger may run on from a name into an address, which is a detail of its own.
    let is_free = |at: &Range<usize>| {
        found
            .get(found.partition_point(|(other, _)| other.end <= at.start))
            .is_none_or(|(other, _)| other.start >= at.end)
    };
    let parts = names.iter().flat_map(|name| {
        tokens(&text[name.clone()]).map(|it| name.start + it.start()..name.start + it.end())
    });
    let names = names::join(text, parts.filter(is_free).collect());
    found.extend(names.into_iter().map(|at| (at, Kind::Person)));
    found.retain(|find| !stays(find));
    let mut found = merge(text, found);
    found.extend(roster.repeats(text, &found, faq)?.into_iter().filter(|find| !stays(find)));
    Ok(roster.enter(text, merge(text, found)))
}

/// Overlapping finds become one, of the kind that starts first and runs longest, unless another is
/// sensitive. Two parts of one name become one too.
fn merge(text: &str, mut found: Vec<Find>) -> Vec<Find> {
    found.sort_by_key(|(at, _)| (at.start, std::cmp::Reverse(at.end)));
    found.dedup_by(|(next, next_kind), (kept, kind)| {
        let are_names = [*kind, *next_kind] == [Kind::Person; 2];
        let touches = next.start < kept.end || are_names && &text[kept.end..next.start] == " ";
        if touches {
            kept.end = kept.end.max(next.end);
            *kind = if next_kind.is_sensitive() && !kind.is_sensitive() { *next_kind } else { *kind };
        }
        touches
    });
    found
}

/// Runs of letters and digits.
fn tokens(text: &str) -> impl Iterator<Item = regex::Match<'_>> {
    regex!(r"[\p{L}\p{M}\p{N}]+").find_iter(text)
}

/// What is left of a value without its letter case, spaces and punctuation.
fn key(value: &str) -> String {
    tokens(value).map(|token| token.as_str().to_lowercase()).collect()
}

/// The same, but for an e-mail or IP address, which a full stop more or less makes another.
fn identity(value: &str) -> String {
    let is_exact = value.contains('@') || value.trim().parse::<std::net::IpAddr>().is_ok();
    if is_exact { value.trim().to_lowercase() } else { key(value) }
}

/// Up to `most` bytes of what stands before `at`.
fn before(text: &str, at: usize, most: usize) -> &str {
    &text[text.floor_char_boundary(at.saturating_sub(most))..at]
}

fn after(text: &str, at: usize, most: usize) -> &str {
    &text[at..text.floor_char_boundary(at + most)]
}
