//! What has been masked in one conversation, so that each person and detail keeps its placeholder.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    Find, Glossary, Kind, Shred, Usage, before, casing, fingerprint, identity, key, patterns, secrets, tokens,
};
use crate::{courtesy, words};

/// A longer value is recognised only where the rules find it.
const MOST_REPEATED_WORDS: usize = 24;
/// A name is compared with so many people who share a word of it, which keeps a long list of names quick.
const MOST_NAMESAKES: usize = 16;

/// A placeholder. Its `id` is that of the very text that it stands for, so it never reveals another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Mask {
    pub id: usize,
    pub kind: Kind,
    pub number: usize,
    pub is_sensitive: bool,
}

impl Mask {
    fn new(id: usize, kind: Kind, number: usize) -> Self {
        Self { id, kind, number, is_sensitive: kind.is_sensitive() }
    }
}

impl std::fmt::Display for Mask {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "[{}_{}]", self.kind.label(), self.number)
    }
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Entry {
    kind: Kind,
    number: usize,
    value: String,
    /// It is the customer's own name or contact.
    is_customer: bool,
    is_unmasked: bool,
}

/// It holds the values themselves, so the store keeps it apart from every trace. Entries are only added.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster(Vec<Entry>);

impl std::fmt::Debug for Roster {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Roster of {}", self.0.len())
    }
}

fn name_parts(name: &str) -> BTreeSet<String> {
    tokens(name).map(|token| token.as_str().to_lowercase()).filter(|part| part.chars().count() > 1).collect()
}

impl Roster {
    /// Takes a name, a contact, or both, as in "Ann Lee <ann@mail.example>".
    pub fn add_customer(&mut self, name: Option<&str>) {
        let (mut rest, mut parts) = (name.unwrap_or_default(), Vec::new());
        if let Some((at, kind)) = patterns::find(rest).into_iter().min_by_key(|(at, _)| at.start) {
            parts.push((&rest[at.clone()], kind));
            rest = &rest[..at.start];
        }
        parts.insert(0, (rest.trim_matches(|c: char| !c.is_alphanumeric()), Kind::Person));
        for (value, kind) in parts.into_iter().filter(|(value, _)| !value.is_empty()) {
            let id = self.enter_one(value, kind).id;
            self.0[id].is_customer = true;
        }
    }

    /// Notes the contacts that a message gives as its writer's own, and not just in passing.
    pub fn claim(&mut self, message: &[Shred]) {
        let is_own = regex!(
            r"(?i)(?-u:\b)(?:my (?:\w+ )?(?:e-?mail(?: address)?|phone(?: number)?|number|mobile)(?: is)?|me (?:at|on))[ :]+$"
        );
        let mut is_header =
            matches!(message, [Shred::Text(start), ..] if start.trim_start().starts_with("From:"));
        for pair in message.windows(2) {
            let [Shred::Text(text), Shred::Mask(mask)] = pair else { continue };
            is_header &= !text.trim_start().contains('\n');
            let is_given = is_header || is_own.is_match(before(text, text.len(), 40));
            self.0[mask.id].is_customer |= is_given && matches!(mask.kind, Kind::Email | Kind::Phone);
        }
    }

    /// Masks what an agent has picked, wherever it stands from now on.
    pub fn add(&mut self, value: &str) -> Result<Mask, &'static str> {
        let picked = key(value);
        if picked.chars().count() < 2 || tokens(value).count() > MOST_REPEATED_WORDS {
            return Err("only a text of two letters to 24 words can be masked");
        }
        self.0.iter_mut().for_each(|entry| entry.is_unmasked &= key(&entry.value) != picked);
        Ok(self.enter_one(value.trim(), Kind::Private))
    }

    pub fn get(&self, id: usize) -> Option<(Mask, &str)> {
        self.0.get(id).map(|entry| (Mask::new(id, entry.kind, entry.number), &*entry.value))
    }

    /// Leaves this value as it is from now on. The same person's other names stay masked.
    pub fn unmask(&mut self, id: usize) -> Result<(), &'static str> {
        let entry = self.0.get_mut(id).filter(|entry| !entry.kind.is_sensitive());
        entry.ok_or("a card, an account number, an id or a secret is never unmasked")?.is_unmasked = true;
        Ok(())
    }

    pub fn values(&self) -> impl Iterator<Item = (Mask, &str)> {
        (0..self.0.len()).filter_map(|id| self.get(id))
    }

    /// The mark of the last name that the customer's messages came under.
    pub fn customer(&self) -> Option<String> {
        self.0
            .iter()
            .rfind(|entry| entry.is_customer && entry.kind == Kind::Person)
            .map(|entry| fingerprint::of_name(&entry.value))
    }

    /// The marks by which this conversation's details are known in another text, each with whether it
    /// is the customer's own name or contact.
    pub fn fingerprints(&self) -> BTreeMap<String, bool> {
        let mut prints = BTreeMap::new();
        for entry in self.masked().filter(|entry| entry.kind != Kind::Person || entry.is_customer) {
            if let Some(print) = fingerprint::of(entry.kind, &entry.value) {
                *prints.entry(print).or_default() |= entry.is_customer;
            }
        }
        prints
    }

    /// The cards, ids and secrets, which not even their owner is sent.
    pub(crate) fn sensitive(&self) -> HashSet<String> {
        let sensitive =
            self.masked().filter(|it| it.kind.is_sensitive() && is_distinctive(it.kind, &it.value));
        sensitive.map(|entry| key(&entry.value)).collect()
    }

    fn masked(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter().filter(|entry| !entry.is_unmasked)
    }

    pub(super) fn unmasked(&self) -> HashSet<String> {
        self.0.iter().filter(|entry| entry.is_unmasked).map(|entry| identity(&entry.value)).collect()
    }

    /// Every place where something stands that the roster has, or that was just `found`.
    pub(super) fn repeats<G: Glossary>(
        &self,
        text: &str,
        found: &[Find],
        faq: &G,
    ) -> Result<Vec<Find>, G::Error> {
        let (mut wholes, mut parts) = (HashMap::new(), HashMap::new());
        let listed = self.masked().map(|entry| (entry.kind, entry.value.as_str()));
        for (kind, value) in listed.chain(found.iter().map(|(at, kind)| (*kind, &text[at.clone()]))) {
            if kind == Kind::Person {
                parts
                    .extend(name_parts(value).into_iter().filter(|part| part.len() > 2).map(|it| (it, None)));
            }
            if is_distinctive(kind, value) {
                wholes.entry(key(value)).or_insert(kind);
            }
        }
        let longest = wholes.keys().map(String::len).max().unwrap_or(0);
        let mut repeats = Vec::new();
        fingerprint::each_run(text, MOST_REPEATED_WORDS, longest, |at, run| {
            repeats.extend(wholes.get(run).map(|kind| (at, *kind)));
        });
        for token in tokens(text) {
            let lower = token.as_str().to_lowercase();
            let Some(known) = parts.get_mut(&lower) else { continue };
            let usage = match *known {
                Some(usage) => usage,
                None => *known.insert(faq.usage(&lower)?),
            };
            // Only a capital tells "Will" from "will", and "Bill" from the FAQ's "bill".
            let is_word = usage == Usage::Word || words::is_function_word(&lower);
            if usage != Usage::Name && (!is_word || casing::stands_out(text, token.range())) {
                repeats.push((token.range(), Kind::Person));
                repeats.extend(first_name_before(text, token.start(), faq)?.map(|at| (at, Kind::Person)));
            }
        }
        Ok(repeats)
    }

    fn enter_one(&mut self, value: &str, kind: Kind) -> Mask {
        self.enter(value, vec![(0..value.len(), kind)])[0].1
    }

    pub(super) fn enter(&mut self, text: &str, found: Vec<Find>) -> Vec<(Range<usize>, Mask)> {
        let mut index = Index::default();
        self.values().for_each(|(mask, value)| index.add(mask, value));
        let mut enter = |value: &str, kind| {
            index.exact.get(&(kind, value.to_owned())).copied().unwrap_or_else(|| {
                let mask = Mask::new(self.0.len(), kind, index.number_for(kind, value));
                index.add(mask, value);
                let (number, value) = (mask.number, value.to_owned());
                self.0.push(Entry { kind, number, value, is_customer: false, is_unmasked: false });
                mask
            })
        };
        found.into_iter().map(|(at, kind)| (at.clone(), enter(&text[at], kind))).collect()
    }
}

/// "Raj Nair" is not Priya Nair, even where no model has read it.
fn first_name_before<G: Glossary>(text: &str, at: usize, faq: &G) -> Result<Option<Range<usize>>, G::Error> {
    let word = regex!(r" (\p{Lu}\p{Ll}{2,}) $").captures(before(text, at, 32)).and_then(|found| found.get(1));
    let Some(word) = word.map(|word| word.as_str()).filter(|word| courtesy::first_name(word).is_some())
    else {
        return Ok(None);
    };
    let place = at - 1 - word.len()..at - 1;
    let is_name = casing::stands_out(text, place.clone()) && !words::is_grammar(&word.to_lowercase());
    Ok((is_name && faq.usage(word)? == Usage::Unused).then_some(place))
}

/// Is it the same thing wherever it stands? One word of a name, or a word after "password:", need not be.
fn is_distinctive(kind: Kind, value: &str) -> bool {
    match kind {
        Kind::Person => name_parts(value).len() > 1,
        Kind::Private => true,
        _ => key(value).len() >= 4 && !secrets::is_plain_word(value),
    }
}

#[derive(Default)]
struct Index {
    exact: HashMap<(Kind, String), Mask>,
    alike: HashMap<(Kind, String), usize>,
    highest: HashMap<Kind, usize>,
    /// All the words that each person has been called by.
    people: HashMap<usize, BTreeSet<String>>,
    called: HashMap<String, BTreeSet<usize>>,
}

impl Index {
    fn add(&mut self, mask: Mask, value: &str) {
        self.exact.insert((mask.kind, value.to_owned()), mask);
        self.alike.entry((mask.kind, identity(value))).or_insert(mask.number);
        let highest = self.highest.entry(mask.kind).or_default();
        *highest = mask.number.max(*highest);
        if mask.kind == Kind::Person {
            name_parts(value)
                .into_iter()
                .for_each(|part| _ = self.called.entry(part).or_default().insert(mask.number));
            self.people.entry(mask.number).or_default().extend(name_parts(value));
        }
    }

    /// "Priya" is "Priya Nair", unless there is a Priya Shah too.
    fn number_for(&self, kind: Kind, value: &str) -> usize {
        let only_fit = || {
            let parts = Some(name_parts(value)).filter(|parts| kind == Kind::Person && !parts.is_empty())?;
            let namesakes = parts.iter().filter_map(|part| self.called.get(part));
            let mut fitting: BTreeSet<usize> =
                namesakes.flat_map(|it| it.iter().take(MOST_NAMESAKES)).copied().collect();
            fitting.retain(|number| {
                self.people[number].is_subset(&parts) || parts.is_subset(&self.people[number])
            });
            fitting.pop_first().filter(|_| fitting.is_empty())
        };
        let known = self.alike.get(&(kind, identity(value))).copied().or_else(only_fit);
        known.unwrap_or_else(|| self.highest.get(&kind).unwrap_or(&0) + 1)
    }
}
