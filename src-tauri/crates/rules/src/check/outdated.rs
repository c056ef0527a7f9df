//! Whether a sentence says what an entry used to say, and no longer does.

use std::collections::{BTreeSet, HashSet};

use super::Sources;
use super::support::{Evidence, unmarked};
use crate::entry::Entry;
use crate::words;

/// From this likeness on, one sentence is an edit of another.
const ALIKE: f32 = 0.4;

/// A sentence, ready to be compared with many others.
struct Wording {
    /// Its words, and each pair of neighbours.
    parts: HashSet<String>,
    numbers: BTreeSet<String>,
    terms: BTreeSet<String>,
}

/// What earlier versions said and no longer do, beside what the sources say now.
#[derive(Default)]
pub(super) struct Superseded {
    /// Each with those of its numbers that the sentence which replaces it lacks.
    dropped: Vec<(Wording, BTreeSet<String>)>,
    current: Vec<Wording>,
}

impl Wording {
    fn new(sentence: &str) -> Self {
        let all: Vec<String> = words::words(sentence).collect();
        Self {
            parts: all.windows(2).map(|pair| pair.join(" ")).chain(all.iter().cloned()).collect(),
            numbers: words::numbers(sentence).into_iter().map(str::to_owned).collect(),
            terms: words::term_set(sentence),
        }
    }

    fn likeness(&self, other: &Self) -> f32 {
        let shared = self.parts.intersection(&other.parts).count();
        shared as f32 / (self.parts.len() + other.parts.len() - shared).max(1) as f32
    }
}

impl Sources {
    /// Adds an earlier version of an entry, after all the current ones.
    pub fn add_superseded(&mut self, past: &Entry) {
        let Superseded { dropped, current } = &mut self.superseded;
        if current.is_empty() {
            current
                .extend(self.public.iter().flat_map(|(_, evidence)| evidence.sentences()).map(Wording::new));
        }
        let successor = self.public.iter().filter(|(id, _)| *id == past.id);
        let kept: HashSet<&str> = successor.flat_map(|(_, evidence)| evidence.sentences()).collect();
        let past = Evidence::new(&past.question, &past.answer);
        let earlier: HashSet<&str> = past.sentences().collect();
        let new: Vec<Wording> = kept.difference(&earlier).map(|it| Wording::new(it)).collect();
        for old in earlier.difference(&kept).map(|it| Wording::new(it)) {
            let nearest = new.iter().max_by(|a, b| a.likeness(&old).total_cmp(&b.likeness(&old)));
            let lost = nearest.map_or(old.numbers.clone(), |new| &old.numbers - &new.numbers);
            dropped.push((old, lost));
        }
    }

    /// It must be more like a dropped sentence than like any that a source still has.
    pub(super) fn is_outdated(&self, sentence: &str) -> bool {
        let Superseded { dropped, current } = &self.superseded;
        if dropped.is_empty() || self.is_stationery(sentence) {
            return false;
        }
        let (ours, has_amount) = (Wording::new(&unmarked(sentence)), sentence.contains(['$', '€', '£', '%']));
        let rival = |number: Option<&String>| {
            let rivals = current.iter().filter(|it| number.is_none_or(|number| it.numbers.contains(number)));
            rivals.map(|it| it.likeness(&ours)).fold(0.0, f32::max)
        };
        dropped.iter().any(|(old, lost)| {
            let near = old.likeness(&ours);
            let is_on_it = has_amount
                || old.terms.intersection(&ours.terms).any(|term| !term.starts_with(char::is_numeric));
            near >= ALIKE && near > rival(None)
                || is_on_it && lost.intersection(&ours.numbers).any(|it| near > rival(Some(it)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_an_entry_no_longer_says_is_recognised_after_an_edit_too() {
        let entry =
            |id: &str, answer: &str| Entry { id: id.into(), answer: answer.into(), ..Entry::default() };
        let mut sources = Sources::default();
        sources.add(&entry(
            "returns",
            "You can return it within 14 days. Postage is not free. Pack it well. One is $9 and Duo is $5.",
        ));
        sources.add(&entry("cards", "Gift cards last for 30 days."));
        sources.add_superseded(&entry(
            "returns",
            "You can return it within 30 days. Postage is free. Pack it well. One is $5 and Duo is $9.",
        ));
        for (sentence, is_outdated) in [
            ("You can return it within 30 days.", true),
            ("No worries, you have a 30-day window!", true),
            ("- Postage is free, too.", true),
            ("You can return it within 14 days, of course.", false),
            ("Postage is not free.", false),
            ("One is $5 and Duo is $9, Sam.", true),
            ("Pack it well.", false),
            ("Your gift cards last for 30 days.", false),
            ("I will call you in 30 minutes.", false),
        ] {
            assert_eq!(sources.is_outdated(sentence), is_outdated, "{sentence}");
        }
    }
}
