//! Whether a sentence says what an entry used to say, and no longer does.

use std::collections::BTreeSet;

use super::Sources;
use super::support::{Evidence, unmarked};
use crate::entry::Entry;
use crate::words;

/// From this share of words in common, one sentence is an edit of another.
const ALIKE: f32 = 0.5;

pub(super) struct Dropped {
    text: String,
    /// Its numbers that the sentence which replaces it lacks.
    lost_numbers: Vec<String>,
}

fn likeness(one: &str, other: &str) -> f32 {
    let [one, other] = [one, other].map(|text| words::words(text).collect::<BTreeSet<_>>());
    one.intersection(&other).count() as f32 / one.union(&other).count().max(1) as f32
}

impl Sources {
    fn current(&self) -> impl Iterator<Item = &str> {
        self.public.iter().flat_map(|(_, evidence)| evidence.sentences())
    }

    /// Adds an earlier version of an entry, after all the current ones.
    pub fn add_superseded(&mut self, past: &Entry) {
        let successor = self.public.iter().find(|(id, _)| *id == past.id).map(|(_, evidence)| evidence);
        for text in Evidence::new(&past.question, &past.answer).sentences() {
            let successors = successor.iter().flat_map(|evidence| evidence.sentences());
            let nearest =
                successors.max_by(|a, b| likeness(a, text).total_cmp(&likeness(b, text))).unwrap_or_default();
            if nearest != text {
                let lost_numbers = (&words::numbers(text) - &words::numbers(nearest))
                    .into_iter()
                    .map(str::to_owned)
                    .collect();
                self.dropped.push(Dropped { text: text.to_owned(), lost_numbers });
            }
        }
    }

    /// It must be more like a dropped sentence than like any that a source still has.
    pub(super) fn is_outdated(&self, sentence: &str) -> bool {
        let sentence = &*unmarked(sentence);
        let rival = |has: &str| {
            let rivals = self.current().filter(|it| has.is_empty() || words::numbers(it).contains(has));
            rivals.map(|it| likeness(it, sentence)).fold(0.0, f32::max)
        };
        let repeats = |Dropped { text, lost_numbers }: &Dropped| {
            let near = likeness(text, sentence);
            let keeps = |number: &String| {
                let shared = &words::term_set(text) & &words::term_set(sentence);
                let is_on_it = shared.iter().any(|term| !term.starts_with(char::is_numeric))
                    || sentence.contains(['$', '€', '£', '%']);
                words::numbers(sentence).contains(&**number) && is_on_it && near > rival(number)
            };
            near >= ALIKE && near > rival("") || lost_numbers.iter().any(keeps)
        };
        self.dropped.iter().any(repeats) && !self.is_stationery(sentence)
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
        sources
            .add(&entry("returns", "You can return it within 14 days. Postage is not free. Pack it well."));
        sources.add(&entry("cards", "Gift cards last for 30 days."));
        sources.add_superseded(&entry(
            "returns",
            "You can return it within 30 days. Postage is free. Pack it well.",
        ));
        for (sentence, is_outdated) in [
            ("You can return it within 30 days.", true),
            ("No worries, you have a 30-day window!", true),
            ("- Postage is free, too.", true),
            ("You can return it within 14 days, of course.", false),
            ("Postage is not free.", false),
            ("Pack it well.", false),
            ("Your gift cards last for 30 days.", false),
            ("I will call you in 30 minutes.", false),
        ] {
            assert_eq!(sources.is_outdated(sentence), is_outdated, "{sentence}");
        }
    }
}
