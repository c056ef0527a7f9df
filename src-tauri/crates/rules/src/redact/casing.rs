//! Gives text the capitals that the tagger relies on, however it was typed.

use std::ops::Range;

use super::{Tagger, before};

/// How English usually writes a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Common,
    Proper,
    Acronym,
    Unknown,
}

pub(super) struct Word {
    pub at: Range<usize>,
    pub class: Class,
    /// Its line is in one letter case, so its own says nothing.
    pub is_flat: bool,
}

fn title(word: &str) -> String {
    let mut letters = word.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters.as_str().to_lowercase().chars())
        .collect()
}

fn classify<T: Tagger>(word: &str, tagger: &T) -> Result<Class, T::Error> {
    let lower = word.to_lowercase();
    match (tagger.rank(&lower)?, tagger.rank(&title(word))?) {
        (Some(common), proper) if proper.is_none_or(|proper| common < proper) => return Ok(Class::Common),
        (_, Some(_)) => return Ok(Class::Proper),
        _ if tagger.rank(&word.to_uppercase())?.is_some() => return Ok(Class::Acronym),
        _ => {}
    }
    let endings = ["s", "es", "ed", "ing", "ly", "able", "ment", "ion"];
    for stem in endings.iter().filter_map(|ending| lower.strip_suffix(ending)).filter(|stem| stem.len() >= 4)
    {
        if tagger.rank(stem)?.or(tagger.rank(&format!("{stem}e"))?).is_some() {
            return Ok(Class::Common);
        }
    }
    Ok(Class::Unknown)
}

pub(super) fn opens_sentence(text: &str, at: usize) -> bool {
    let earlier =
        before(text, at, 16).trim_end_matches(|c: char| !c.is_alphanumeric() && !".!?\n".contains(c));
    !earlier.ends_with(char::is_alphanumeric)
}

/// Did the writer give this word a capital that neither its place nor the caps lock explains?
pub(super) fn stands_out(text: &str, at: Range<usize>) -> bool {
    let word = &text[at.clone()];
    word.starts_with(char::is_uppercase)
        && word.contains(char::is_lowercase)
        && !opens_sentence(text, at.start)
}

/// The text with its capitals restored, and its words. Every offset stays as it was. A word that
/// `is_announced` as a name gets a capital however common it is.
pub(super) fn restore<T: Tagger>(
    text: &str,
    tagger: &T,
    is_announced: impl Fn(Range<usize>) -> bool,
) -> Result<(String, Vec<Word>), T::Error> {
    let (mut cased, mut words, mut start) = (text.to_owned(), Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let is_flat = !line.contains(char::is_lowercase) || !line.contains(char::is_uppercase);
        for found in regex!(r"\p{L}[\p{L}\p{M}]*").find_iter(line) {
            let (word, at) = (found.as_str(), start + found.start()..start + found.end());
            let is_ending = word.len() <= 2 && regex!(r"\p{L}['’]$").is_match(before(text, at.start, 8));
            let class = if is_ending { Class::Common } else { classify(word, tagger)? };
            let (is_lower, is_upper) =
                (!word.contains(char::is_uppercase), !word.contains(char::is_lowercase));
            let opens = opens_sentence(text, at.start);
            let restored = match class {
                _ if is_ending => word.to_lowercase(),
                _ if !is_lower && (!is_upper || !is_flat && word.len() == 1) => word.to_owned(),
                _ if word.eq_ignore_ascii_case("a") && !opens && !text[at.end..].starts_with('.') => {
                    "a".into()
                }
                _ if word.len() == 1 || is_announced(at.clone()) => title(word),
                Class::Common | Class::Unknown if is_upper && !is_flat => word.to_owned(),
                Class::Common if opens => title(word),
                Class::Common => word.to_lowercase(),
                Class::Acronym => word.to_uppercase(),
                Class::Proper | Class::Unknown => title(word),
            };
            if restored.len() == word.len() {
                cased.replace_range(at.clone(), &restored);
            }
            words.push(Word { at, class, is_flat });
        }
        start += line.len();
    }
    Ok((cased, words))
}
