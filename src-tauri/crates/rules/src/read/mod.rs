//! Step 1, Read: finds what is new in a message, and what it asks.

mod questions;

pub(crate) use questions::refers_back;
pub use questions::{core, gist, is_foreign, points, query, questions};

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
    let mut lines = without_history(message);
    if says_nothing(&lines) {
        // A bare forward: the quoted text is all that there is.
        lines = message.lines().map(|line| line.trim_start_matches(['>', ' '])).collect();
    }
    let signed_off = without_signature(&lines);
    let body = if says_nothing(signed_off) { &lines } else { signed_off }.join("\n");
    let focus = cut(&body, FOCUS_WORDS);
    Reading { new_text: lines.join("\n"), was_cut: words::count(&focus) < words::count(&body), focus }
}

fn says_nothing(lines: &[&str]) -> bool {
    let text = lines.join("\n");
    text.trim().is_empty() || triage::small_talk(&text) == Some(triage::SmallTalk::Greeting)
}

fn without_history(message: &str) -> Vec<&str> {
    let lines: Vec<&str> = message.lines().collect();
    let mut kept = Vec::new();
    let mut at = 0;
    while let Some(line) = lines.get(at).map(|line| line.trim()) {
        let rest = &lines[at + 1..];
        // A forwarded message is the news itself, so only its header goes.
        if regex!(r"^(?i:-* ?(begin )?forwarded message:? ?-*)$").is_match(line) {
            let is_header = |line: &&&str| regex!(r"^[>\s]*(\*?[\w-]+: .*)?$").is_match(line);
            at += 1 + rest.iter().take(8).take_while(is_header).count();
            continue;
        }
        if opens_mail(line, rest) {
            break;
        }
        if let Some(length) = attribution(line, rest) {
            at += length;
            // Unless the history is marked, nothing after it can be told from it.
            if !lines[at..].iter().take(4).any(|line| line.trim_start().starts_with('>')) {
                break;
            }
            continue;
        }
        if !line.starts_with('>') {
            kept.push(lines[at]);
        }
        at += 1;
    }
    kept
}

/// The head of an earlier mail, as Outlook and its like copy it.
fn opens_mail(line: &str, rest: &[&str]) -> bool {
    let has_header = || {
        rest.iter()
            .take(3)
            .any(|next| regex!(r"^\s*\*?(Sent|Date|Gesendet|Envoyé|Enviado) ?:").is_match(next))
    };
    regex!(r"^-{2,} ?(?i:original message|ursprüngliche nachricht) ?-{2,}$").is_match(line)
        || regex!(r"^\*?(From|Von|De) ?:").is_match(line) && has_header()
}

/// How many lines "On Monday, Ann wrote:" takes up, if it starts here.
fn attribution(line: &str, rest: &[&str]) -> Option<usize> {
    let closes = |line: &str| {
        regex!(r"\b(wrote|schrieb|a écrit|escribió|escreveu|ha scritto|schreef)( ?|\b.{0,80}@.{0,60}):\s*$")
            .is_match(line)
    };
    if !regex!(r"^(On|Am|Le|El|Em|Il|Op) .*[0-9]").is_match(line) {
        return None;
    }
    if closes(line) { Some(1) } else { rest.first().filter(|next| closes(next)).map(|_| 2) }
}

fn without_signature<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    let closing = regex!(
        r"^(?i:--|sent from my .*|get outlook for .*|((best|kind|warm|many) )?(regards|wishes|thanks)[,.!]?|(best|cheers|sincerely|thank you)[,.!]?)$"
    );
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
