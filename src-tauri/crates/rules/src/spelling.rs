//! Mends a question's typing mistakes with the FAQ's own words.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use crate::text::{Redacted, SafeText};
use crate::words;

/// Replaces each word that `is_word` does not know with the nearest in `faq`: one slip away, or two
/// for a long word. A code is spelt as the FAQ spells it, since a model reads "e14" and "E-14" differently.
pub fn repair<E>(
    question: &Redacted,
    faq: &str,
    is_word: impl Fn(&str) -> Result<bool, E>,
) -> Result<Redacted, E> {
    let counts = LazyCell::new(|| {
        let mut counts = BTreeMap::<String, usize>::new();
        words::words(faq).for_each(|word| *counts.entry(word).or_default() += 1);
        counts
    });
    let mut repaired = question.0.clone();
    for token in tokens(question.as_str()).collect::<Vec<_>>().iter().rev() {
        let typed = token.as_str().to_lowercase();
        // Paths and names such as "WebSphere" are meant as they stand.
        let is_plain =
            regex!(r"^\p{L}\p{Ll}{3,24}$").is_match(token.as_str()) && !words::terms(&typed).is_empty();
        let mended = if words::is_code(&typed) {
            let bare = |text: &str| text.replace('-', "").to_lowercase();
            tokens(faq)
                .map(|it| it.as_str())
                .find(|it| it.len().abs_diff(typed.len()) <= 2 && bare(it) == bare(&typed))
        } else if is_plain && !is_word(&typed)? {
            nearest(&typed, &counts)
        } else {
            None
        };
        mended.into_iter().for_each(|word| repaired.replace_range(token.range(), word));
    }
    Ok(Redacted(repaired))
}

/// Is the stem of a lower-case word as near as [`repair`] asks to any of these `stems`?
pub fn is_near_any(word: &str, stems: &[String]) -> bool {
    let stem = words::stem(word);
    word.len() >= 4
        && stems
            .iter()
            .any(|other| other.len() >= 4 && strsim::osa_distance(&stem, other) <= most_slips(word))
}

fn most_slips(typed: &str) -> usize {
    if typed.len() >= 7 { 2 } else { 1 }
}

fn tokens(text: &str) -> impl Iterator<Item = regex::Match<'_>> {
    regex!(r"[\w'’/@-]+(?:\.\w+)*").find_iter(text)
}

/// People seldom mistype the first letter. Of two words as near, the commoner wins.
fn nearest<'a>(typed: &str, counts: &'a BTreeMap<String, usize>) -> Option<&'a str> {
    let slips = most_slips(typed);
    let (distance, _, word) = counts
        .iter()
        .filter(|(word, _)| {
            word.chars().next() == typed.chars().next() && word.len().abs_diff(typed.len()) <= slips
        })
        .map(|(word, count)| (strsim::osa_distance(typed, word), std::cmp::Reverse(count), word))
        .min()?;
    (distance <= slips).then_some(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unknown_words_near_the_faqs_are_changed() {
        let faq = "Reset the password to receive firmware for the lamp. Error E-1042.";
        let is_word = |word: &str| Ok::<_, ()>(["limp", "forgot"].contains(&word));
        for (typed, mended) in [
            ("forgot pasword, cant recieve firmwear", "forgot password, cant receive firmware"),
            ("error e1042?", "error E-1042?"),
            ("limp bluetooth E1024 lamb.example", "limp bluetooth E1024 lamb.example"),
        ] {
            assert_eq!(repair(&Redacted(typed.into()), faq, is_word).unwrap().0, mended);
        }
    }
}
