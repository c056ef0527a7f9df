//! Words, stems and sentences, cut the same way for search, drafting and checking.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};

/// A fixed list of lower-case words.
pub(crate) type WordList = LazyLock<HashSet<&'static str>>;

pub(crate) fn list(words: &'static str) -> HashSet<&'static str> {
    words.split_whitespace().collect()
}

static FUNCTION_WORDS: WordList = LazyLock::new(|| {
    list(
        "a about after again all also am an and any are as at be because been before being but by \
         can could did do does doing for from get got had has have having he hello her here hey hi \
         him his how i id if ill im in into is it its ive just may me might my of on or our please \
         shall she should so some than thank thanks that thats the their them then there these they \
         this those to too uh um us very was we were what whats when where whether which while who \
         why will with would you youll your youre",
    )
});

static NEGATIONS: WordList = LazyLock::new(|| {
    list(
        "arent cannot cant couldnt didnt doesnt dont hasnt havent isnt neither never no nobody none \
         nor not nothing shouldnt unable wasnt werent without wont wouldnt",
    )
});

/// Lower-case words, without their apostrophes: "Don't" gives "dont".
pub fn words(text: &str) -> impl Iterator<Item = String> + '_ {
    text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '\'' | '’'))
        .map(|word| word.replace(['\'', '’'], "").to_lowercase())
        .filter(|word| !word.is_empty())
}

/// A text's words, with a space on either side of each.
pub(crate) fn spaced(text: &str) -> String {
    words(text).fold(" ".to_owned(), |all, word| all + &word + " ")
}

pub fn count(text: &str) -> usize {
    text.split_whitespace().count()
}

pub(crate) fn is_function_word(word: &str) -> bool {
    FUNCTION_WORDS.contains(word)
}

pub(crate) fn is_negation(word: &str) -> bool {
    NEGATIONS.contains(word)
}

pub(crate) fn is_grammar(word: &str) -> bool {
    is_function_word(word) || is_negation(word)
}

pub(crate) fn is_negated(text: &str) -> bool {
    words(text).any(|word| is_negation(&word))
}

/// The stems of the words that carry meaning, in order. A hyphenated word also counts as one
/// word, so that "Wi-Fi" meets "wifi" and "E-1042" meets "e1042".
pub fn terms(text: &str) -> Vec<String> {
    let joined = text
        .split(|c: char| !c.is_alphanumeric() && c != '-')
        .filter(|word| word.trim_matches('-').contains('-'))
        .map(|word| word.replace('-', "").to_lowercase());
    words(text)
        .chain(joined)
        .filter(|word| !is_function_word(word) && !is_negation(word))
        .map(|word| stem(&word))
        .collect()
}

pub(crate) fn stem(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(word).into_owned()
}

pub fn term_set(text: &str) -> BTreeSet<String> {
    terms(text).into_iter().collect()
}

/// Stemming alone does not bring "forgotten" to "forgot", or "safety" to "safe".
pub(crate) fn are_kin(a: &str, b: &str) -> bool {
    a == b || a.len().min(b.len()) >= 4 && (a.starts_with(b) || b.starts_with(a))
}

/// Is this term an error code, a model number or the like?
pub(crate) fn is_code(term: &str) -> bool {
    term.starts_with(char::is_alphabetic) && term.chars().filter(char::is_ascii_digit).count() >= 2
}

pub(crate) fn numbers(text: &str) -> BTreeSet<&str> {
    regex!(r"[0-9]+(?:[.,:][0-9]+)*").find_iter(text).map(|found| found.as_str()).collect()
}

/// The sentences of a text. A line break always ends one.
pub fn sentences(text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for line in text.lines() {
        let mut start = 0;
        // Someone who types no capitals starts their sentences in lower case too.
        let has_capitals = line.contains(char::is_uppercase);
        for stop in regex!(r#"[.!?]+["'”’)\]]*\s+"#).find_iter(line) {
            let (before, after) = (&line[start..stop.start()], &line[stop.end()..]);
            let is_full_stop = stop.as_str().starts_with('.');
            let runs_on = has_capitals
                && after.starts_with(char::is_lowercase)
                && (is_full_stop || stop.as_str().trim().len() > 1);
            if !(runs_on || is_full_stop && ends_in_abbreviation(before)) {
                found.push(line[start..stop.end()].trim());
                start = stop.end();
            }
        }
        found.push(line[start..].trim());
    }
    found.retain(|sentence| !sentence.is_empty());
    found
}

fn ends_in_abbreviation(text: &str) -> bool {
    let last = text.rsplit([' ', '(']).next().unwrap_or(text);
    let is_list_marker = last.len() <= 2 && last == text.trim() && last != "No";
    is_list_marker || regex!(r"^(?i:mrs?|ms|dr|st|vs|approx|(?:[a-z]\.)+[a-z])$").is_match(last)
}

/// Does the text stop where a sentence may stop?
pub fn ends_sentence(text: &str) -> bool {
    text.trim_end().trim_end_matches(['"', '\'', '”', '’', ')']).ends_with(['.', '!', '?'])
}

pub fn collapse_spaces(text: &str) -> String {
    let parts = text.split(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Also closes the gap that a stripped icon leaves before a full stop.
pub(crate) fn tidy(text: &str) -> String {
    regex!(r"([a-z]) \.( |$)").replace_all(&collapse_spaces(text), "$1.$2").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_survive_abbreviations_numbers_and_list_markers() {
        assert_eq!(
            sentences("1. Pay $6.95 (e.g. By card). We ship to the U.S. Virgin Islands! ok?\nBye"),
            ["1. Pay $6.95 (e.g. By card).", "We ship to the U.S. Virgin Islands!", "ok?", "Bye"]
        );
    }

    #[test]
    fn spellings_of_a_hyphenated_word_share_a_term() {
        assert!(term_set("Wi-Fi shows E-1042").is_superset(&term_set("my wifi is showing e1042")));
    }
}
