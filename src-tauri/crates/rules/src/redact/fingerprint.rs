//! Marks by which a detail is recognised however it is spaced, cased or prefixed.

use std::ops::Range;

use super::{Kind, key, secrets, tokens};

/// A phone number's last digits are the same with and without its country's code.
const PHONE_DIGITS: usize = 8;
/// The number and the street are the same however much of an address follows them.
const ADDRESS_WORDS: usize = 3;
const MOST_WORDS: usize = 10;
const LENGTHS: Range<usize> = 7..80;

/// `None` for what many people may share, such as a first name, a birth date or a router's address.
pub fn of(kind: Kind, value: &str) -> Option<String> {
    let print = match kind {
        Kind::Ip | Kind::BirthDate => None,
        Kind::Person => (tokens(value).count() > 1).then(|| key(value)),
        Kind::Phone => Some(last_digits(&value.replace(|c: char| !c.is_ascii_digit(), "")).to_owned()),
        Kind::Address => Some(tokens(value).take(ADDRESS_WORDS).map(|token| key(token.as_str())).collect())
            .filter(|start: &String| start.contains(char::is_numeric) && start.contains(char::is_alphabetic)),
        _ => (!secrets::is_plain_word(value)).then(|| key(value)),
    };
    print.filter(|print| LENGTHS.contains(&print.len()))
}

/// Of an e-mail address or a phone number that someone is looked up by.
pub fn of_contact(typed: &str) -> Option<String> {
    let is_phone = !typed.contains(char::is_alphabetic);
    (is_phone || typed.contains('@')).then(|| of(if is_phone { Kind::Phone } else { Kind::Email }, typed))?
}

/// Every mark that the text would match, with the words that make it.
pub fn all_in(text: &str) -> Vec<(String, &str)> {
    let mut prints = Vec::new();
    each_run(text, MOST_WORDS, LENGTHS.end, |at, run| {
        if run.len() >= LENGTHS.start {
            prints.push((run.to_owned(), &text[at.clone()]));
        }
        if run.len() > PHONE_DIGITS && run.bytes().all(|byte| byte.is_ascii_digit()) {
            prints.push((last_digits(run).to_owned(), &text[at]));
        }
    });
    prints
}

/// Of the name that a customer's messages come under. Its words may be in any order, as in "Nair, Priya".
pub fn of_name(name: &str) -> String {
    let mut parts: Vec<String> = tokens(name).map(|token| key(token.as_str())).collect();
    parts.sort();
    parts.join(" ")
}

/// Where `value` stands in the text, in whatever letter case and spacing.
pub fn places(text: &str, value: &str) -> Vec<Range<usize>> {
    let (wanted, mut places) = (key(value), Vec::<Range<usize>>::new());
    each_run(text, usize::MAX, wanted.len(), |at, run| {
        if run == wanted && places.last().is_none_or(|last| last.end <= at.start) {
            places.push(at);
        }
    });
    places
}

fn last_digits(digits: &str) -> &str {
    &digits[digits.len().saturating_sub(PHONE_DIGITS)..]
}

/// Visits the key of each run of words that is within both limits.
pub(crate) fn each_run(text: &str, words: usize, bytes: usize, mut visit: impl FnMut(Range<usize>, &str)) {
    let all: Vec<_> = tokens(text).map(|token| (token.range(), token.as_str().to_lowercase())).collect();
    let mut run = String::new();
    for (n, (first, _)) in all.iter().enumerate() {
        run.clear();
        for (last, word) in all[n..].iter().take(words) {
            if run.len() + word.len() > bytes {
                break;
            }
            run.push_str(word);
            visit(first.start..last.end, &run);
        }
    }
}
