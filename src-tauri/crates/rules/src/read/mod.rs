//! Step 1, Read: finds what is new in a message, and what it asks.

mod questions;
mod quoted;
mod thread;
mod transcript;

pub(crate) use questions::refers_back;
pub use questions::{core, gist, is_foreign, points, query, questions};
pub use thread::{Said, Thread, thread};

use crate::{triage, words};

/// The most that the models read of one message.
const FOCUS_WORDS: usize = 120;
/// No word is longer; what is, is encoded data.
const LONGEST_WORD: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// Everything but the quoted history. The phrase rules scan all of it.
    pub new_text: String,
    /// The new text without its signature, cut to the sentences that matter most.
    pub focus: String,
    pub was_cut: bool,
}

pub fn read(message: &str) -> Reading {
    let (new_text, body) = new_text_and_body(message);
    let focus = cut(&body, FOCUS_WORDS);
    Reading { new_text, was_cut: words::count(&focus) < words::count(&body), focus }
}

/// A message without its quoted history and its signature.
pub fn body(message: &str) -> String {
    new_text_and_body(message).1
}

fn new_text_and_body(message: &str) -> (String, String) {
    let mut lines = quoted::split(message).own;
    if says_nothing(&lines) {
        // A bare forward: the quoted text is all that there is.
        lines = message.lines().map(|line| line.trim_start_matches(['>', ' '])).collect();
    }
    let signed_off = without_signature(&lines);
    (lines.join("\n"), if says_nothing(signed_off) { &lines } else { signed_off }.join("\n"))
}

fn says_nothing(lines: &[&str]) -> bool {
    let text = lines.join("\n");
    text.trim().is_empty() || triage::small_talk(&text) == Some(triage::SmallTalk::Greeting)
}

fn without_signature<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    let closing = regex!(concat!("^(?:(?i:sent from my|get outlook for) .*|", closing!(), "[,.!]?)$"));
    let is_detail = |line: &&str| {
        words::count(line) <= 8
            && !line.contains('?')
            && !(words::count(line) > 3 && words::words(line).any(|word| ["i", "my", "it"].contains(&&*word)))
    };
    let first = lines.iter().position(|line| words::count(line) > 2).unwrap_or(0);
    let tail = (first + 1).max(lines.len().saturating_sub(12));
    let start = (tail..lines.len())
        .find(|&n| closing.is_match(lines[n].trim()) && lines[n + 1..].iter().all(is_detail));
    &lines[..start.unwrap_or(lines.len())]
}

fn asks(sentence: &str) -> bool {
    sentence.contains('?')
        || regex!(r"(?i)\b(how (do|can|to)|wondering|(want|like|need) to know|please (help|advise|tell))\b|^(do|does|can|what|where|when|how) ")
            .is_match(sentence)
}

/// Keeps questions first, then the sentences nearest to either end, in their order.
fn cut(text: &str, limit: usize) -> String {
    let text = text.trim();
    if words::count(text) <= limit && text.len() <= limit * 16 {
        return text.to_owned();
    }
    let sentences: Vec<String> =
        words::sentences(text).into_iter().map(|sentence| clip(sentence, limit)).collect();
    let mut ranked: Vec<usize> = (0..sentences.len()).collect();
    ranked.sort_by_cached_key(|&n| (!asks(&sentences[n]), n.min(2 * (sentences.len() - n))));
    let mut room = limit;
    ranked.retain(|&n| room.checked_sub(cost(&sentences[n])).inspect(|left| room = *left).is_some());
    ranked.sort_unstable();
    ranked.iter().map(|&n| sentences[n].as_str()).collect::<Vec<_>>().join("\n")
}

/// Long words, such as paths, take a model as long to read as several short ones.
fn cost(text: &str) -> usize {
    text.split_whitespace().map(|word| word.len().div_ceil(16)).sum()
}

/// Shortens one run-on sentence, from where it starts to ask if it does.
fn clip(sentence: &str, limit: usize) -> String {
    let all: Vec<&str> = sentence.split_whitespace().filter(|word| word.len() <= LONGEST_WORD).collect();
    let total: usize = all.iter().map(|word| cost(word)).sum();
    if total <= limit {
        return all.join(" ");
    }
    let asking = regex!(r"(?i)\b(how (do|can|to)|wondering|can (i|you)|is there)\b").find(sentence);
    let start = asking
        .map_or(0, |found| words::count(&sentence[..found.start()]))
        .min(all.len().saturating_sub(limit));
    let mut room = limit;
    let fits = |word: &&str| room.checked_sub(cost(word)).inspect(|left| room = *left).is_some();
    let mut kept: Vec<&str> = all[start..].iter().copied().take_while(fits).collect();
    // Half of a card or phone number would get past redaction.
    let is_number = |word: &&str| word.contains(|c: char| c.is_ascii_digit());
    while kept.pop_if(|word| is_number(word)).is_some() {}
    kept.into_iter().skip_while(is_number).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn history_and_signatures_go_and_inline_replies_stay() {
        for (message, focus) in [
            ("Is it safe?\n\nOn 4 Jan 2027, Ann <a@b.example>\nwrote:\n> Hello", "Is it safe?"),
            ("Is it safe?\nFrom: Ann\nSent: Monday\n\nHello", "Is it safe?"),
            ("On 4 Jan, Ann wrote:\n> Which error?\nIt says E-14", "It says E-14"),
            ("Is it safe?\n\nKind regards,\nAnn Lee\n555 0100", "Is it safe?"),
            ("Hi,\nThanks!\nmy grinder is stuck again", "Hi,\nThanks!\nmy grinder is stuck again"),
            ("It is stuck.\nThanks\nPS can I return it?", "It is stuck.\nThanks\nPS can I return it?"),
            ("Hello,\n> Is it safe?", "Hello,\nIs it safe?"),
            ("Hello there team,\nThanks\nMachine leaking", "Hello there team,\nThanks\nMachine leaking"),
            (
                "See below.\n-- Forwarded message --\nFrom: Ann\nDate: Monday\n\nIt burns.",
                "See below.\nIt burns.",
            ),
            (
                "Look.\nOn Monday at 9 Sam wrote this:\nuse vinegar",
                "Look.\nOn Monday at 9 Sam wrote this:\nuse vinegar",
            ),
        ] {
            assert_eq!(read(message).focus, focus);
        }
    }

    #[test]
    fn a_long_message_keeps_its_question() {
        let filler = "We had a lovely week by the sea. ".repeat(400);
        let reading = read(&format!("{filler}How do I descale it? {filler}"));
        assert!(reading.was_cut && reading.focus.contains("How do I descale it?"));
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn the_focus_is_bounded_and_made_of_the_message(message in "(\\PC{0,30}[ .?\n]){0,200}") {
            let focus = read(&message).focus;
            prop_assert!(words::count(&focus) <= FOCUS_WORDS);
            prop_assert!(focus.split_whitespace().all(|word| message.contains(word)));
        }
    }
}
