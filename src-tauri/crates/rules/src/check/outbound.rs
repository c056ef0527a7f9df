//! The outbound pass: what may never go out, whatever else is right about a reply.

use std::collections::HashSet;

use super::{Problem, Sources};
use crate::redact::{HouseRules, Kind, Roster, fingerprint, patterns, secrets};
use crate::words::{self, spaced};
use crate::{stationery, text};

/// So many words in a row are taken from a text, wherever they start and end.
const TELLING_RUN: usize = 10;
/// A sentence of an internal entry, or of a note, is looked for within others from this length on.
/// A shorter one may be said twice by chance.
const INTERNAL_WORDS: usize = 6;
const NOTE_WORDS: usize = 8;
/// From this length on, a sentence of the conversation's own notes may not stand alone in a reply.
const OWN_NOTE_WORDS: usize = 3;

/// What the store knows beyond one reply's sources.
pub trait Records {
    type Error;

    /// Those of the fingerprints that only other customers' conversations have.
    fn of_others(&self, prints: &[&str]) -> Result<Vec<String>, Self::Error>;

    fn is_in_public_faq(&self, text: &str) -> Result<bool, Self::Error>;
}

/// What the pass looks for besides patterns and internal entries, and what it lets by.
#[derive(Default)]
pub(super) struct Withheld {
    /// Each sentence as [`spaced`] leaves it.
    notes: Vec<String>,
    short_notes: Vec<String>,
    secrets: HashSet<String>,
    of_others: Vec<String>,
    published: Vec<String>,
}

/// A reply as one line, since a number may have been typed over two, or quoted from an earlier mail.
fn unwrapped(reply: &str) -> String {
    words::collapse_spaces(&regex!(r"(?m)^[> ]+").replace_all(reply, ""))
}

impl Sources {
    pub fn add_note(&mut self, note: &str, is_own: bool) {
        for sentence in words::sentences(note) {
            match words::count(sentence) {
                NOTE_WORDS.. => self.withheld.notes.push(spaced(sentence)),
                OWN_NOTE_WORDS.. if is_own => self.withheld.short_notes.push(spaced(sentence)),
                _ => {}
            }
        }
    }

    /// Words that the team has written for customers, such as a saved reply.
    pub fn add_published(&mut self, text: &str) {
        self.withheld.published.push(text.to_owned());
    }

    /// Looks up the details that `reply` holds: which are the team's own, and which another customer's.
    /// The `roster` is that of the conversation which it answers.
    pub fn look_up<R: Records>(
        &mut self,
        reply: &str,
        roster: &Roster,
        house: &HouseRules,
        records: &R,
    ) -> Result<(), R::Error> {
        let reply = unwrapped(reply);
        let own: HashSet<String> =
            roster.values().filter_map(|(mask, value)| fingerprint::of(mask.kind, value)).collect();
        let mut prints = fingerprint::all_in(&reply);
        prints.retain(|(print, _)| !own.contains(print));
        let theirs = records.of_others(&prints.iter().map(|(print, _)| &**print).collect::<Vec<_>>())?;
        prints.retain(|(print, _)| theirs.contains(print));

        let found = patterns::find(&reply);
        let details =
            found.iter().map(|(at, _)| &reply[at.clone()]).chain(prints.iter().map(|(_, text)| *text));
        for detail in details.collect::<HashSet<_>>() {
            if !self.is_published(detail) && (house.allows(detail) || records.is_in_public_faq(detail)?) {
                self.withheld.published.push(detail.to_owned());
            }
        }
        self.withheld.of_others = prints.into_iter().map(|(_, text)| text.to_owned()).collect();
        self.withheld.secrets = roster.sensitive();
        Ok(())
    }

    fn published(&self) -> impl Iterator<Item = &str> {
        let own = self.stationery.iter().chain(&self.withheld.published).map(String::as_str);
        own.chain(self.public.iter().flat_map(|(_, evidence)| evidence.sentences()))
    }

    /// Has the team said it in public, in whatever spacing?
    fn is_published(&self, text: &str) -> bool {
        self.public.iter().any(|(_, evidence)| evidence.mentions(text))
            || self.published().any(|sentence| !fingerprint::places(sentence, text).is_empty())
    }

    /// A mask of ours, a saved reply's field, or a gap such as "[insert date]" that the FAQ does not have.
    fn has_placeholder(&self, sentence: &str) -> bool {
        let typed = regex!(
            r"(?i)\[(?:(?:insert|enter|add|your|customer|agent|company)\b[\p{L} _'’]*|[\p{L} _]*\b(?:name|date|number|amount|link))\]"
        );
        let mut gaps = stationery::field().find_iter(sentence).chain(typed.find_iter(sentence));
        let is_theirs = |gap: &str| {
            self.public.iter().any(|(_, it)| it.mentions(gap))
                || self.stationery.iter().any(|it| it.contains(gap))
        };
        text::placeholder().is_match(sentence) || gaps.any(|gap| !is_theirs(gap.as_str()))
    }

    /// The gravest thing in a text that is not for the customer's eyes.
    pub(super) fn leak(&self, text: &str) -> Option<Problem> {
        let unpublished =
            patterns::find(text).into_iter().filter(|(at, _)| !self.is_published(&text[at.clone()]));
        let personal = unpublished.filter_map(|(at, kind)| match kind {
            // Redaction masks the word after "password:" to be safe, but in a reply it is mostly advice.
            Kind::Secret if secrets::is_plain_word(&text[at]) => None,
            _ => Some(if kind.is_sensitive() { Problem::Secret } else { Problem::ContactDetails }),
        });
        let tells =
            |value: &String| !fingerprint::places(text, value).is_empty() && !self.is_published(value);
        let said = spaced(text);
        let others = [
            (Problem::Placeholder, self.has_placeholder(text)),
            (Problem::Internal, self.tells_internal(&said)),
            (Problem::Note, self.tells_note(text, &said)),
            (Problem::OtherCustomer, self.withheld.of_others.iter().any(tells)),
            (Problem::Secret, self.withheld.secrets.iter().any(tells)),
        ];
        personal.chain(others.into_iter().filter_map(|(problem, applies)| applies.then_some(problem))).max()
    }

    /// Is a sentence, or a long part of it, `said` that the team has not published? Both are [`spaced`].
    fn repeats(&self, said: &str, sentence: &str) -> bool {
        let spaces: Vec<usize> = sentence.match_indices(' ').map(|(at, _)| at).collect();
        let mut runs = spaces
            .windows(spaces.len().min(TELLING_RUN + 1))
            .map(|run| &sentence[run[0]..=run[run.len() - 1]]);
        runs.any(|run| run.len() > 1 && said.contains(run) && !self.is_published(run.trim()))
    }

    fn tells_note(&self, text: &str, said: &str) -> bool {
        let mut sentences = words::sentences(text)
            .into_iter()
            .flat_map(|it| [it, it.split_once(": ").map_or("", |(_, rest)| rest)]);
        sentences.any(|it| self.withheld.short_notes.contains(&spaced(it)) && !self.is_published(it))
            || self.withheld.notes.iter().any(|note| self.repeats(said, note))
    }

    /// Does it repeat words, or a code, that only an internal entry has?
    fn tells_internal(&self, said: &str) -> bool {
        self.internal.iter().flat_map(|(_, evidence)| evidence.sentences()).any(|theirs| {
            let codes = regex!(r"\b[A-Z]{2,}-?[0-9]{2,}\w*").find_iter(theirs).map(|code| code.as_str());
            let mut secrets = codes.chain((words::count(theirs) >= INTERNAL_WORDS).then_some(theirs));
            secrets.any(|secret| self.repeats(said, &spaced(secret)))
        })
    }
}

/// A reply that has been through the outbound pass, with whatever history it quotes.
#[derive(Debug)]
pub struct Approved(String);

impl Approved {
    pub fn new(reply: &str, sources: &Sources) -> Result<Self, Problem> {
        let outdated =
            words::sentences(reply).iter().any(|it| sources.is_outdated(it)).then_some(Problem::Outdated);
        match sources.leak(&unwrapped(reply)).max(outdated) {
            Some(problem) if problem.forbids_sending() => Err(problem),
            _ => Ok(Self(reply.to_owned())),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
