//! Whether a source says what a sentence says.

use std::collections::BTreeSet;

use super::Problem;
use crate::article::markdown;
use crate::decision::SentenceKind;
use crate::words;

/// A source's text, read afresh and not through the drafter's passages.
pub(super) struct Evidence {
    /// Each line as [`fold`] leaves it.
    text: String,
    sentences: Vec<(String, BTreeSet<String>)>,
    /// Each list item whose lead-in negates it, after that lead-in.
    negated_items: Vec<(String, String)>,
}

pub(super) fn fold(text: &str) -> String {
    words::collapse_spaces(text).replace(" .", ".").to_lowercase()
}

impl Evidence {
    pub fn new(title: &str, markdown: &str) -> Self {
        let parsed = markdown::lines(markdown);
        let mut negated_items = Vec::new();
        for list in parsed.chunk_by(|_, next| matches!(next.kind, markdown::Kind::Item { .. })) {
            let lead_in = words::sentences(&list[0].text).pop().unwrap_or_default();
            if lead_in.ends_with(':') && words::is_negated(lead_in) {
                negated_items.extend(
                    list[1..].iter().map(|item| {
                        (fold(lead_in), fold(words::sentences(&item.text).first().unwrap_or(&"")))
                    }),
                );
            }
        }
        let lines = parsed.into_iter().map(|line| line.text);
        let lines: Vec<String> = std::iter::once(title.to_owned())
            .chain(lines)
            .map(|line| words::collapse_spaces(&line))
            .collect();
        let sentences = lines.iter().flat_map(|line| words::sentences(line));
        Self {
            negated_items,
            sentences: sentences.map(|sentence| (sentence.to_owned(), words::term_set(sentence))).collect(),
            text: lines.iter().map(|line| fold(line)).collect::<Vec<_>>().join("\n"),
        }
    }

    /// Does this stand anywhere in the source?
    pub(super) fn mentions(&self, text: &str) -> bool {
        self.text.contains(&fold(text))
    }

    pub(super) fn sentences(&self) -> impl Iterator<Item = &str> {
        self.sentences.iter().map(|(sentence, _)| sentence.as_str())
    }

    /// `reply` is the whole text that the sentence stands in, after [`fold`].
    pub(super) fn supports(&self, sentence: &str, reply: &str) -> Result<SentenceKind, Problem> {
        if self.lacks_lead_in(sentence, reply) {
            return Err(Problem::Negation);
        }
        let unmarked = unmarked(sentence);
        if self.quotes(&fold(&unmarked))
            || [sentence, sentence.trim_start_matches('(')].iter().any(|form| self.quotes(&fold(form)))
        {
            return Ok(SentenceKind::Quoted);
        }
        self.rewords(&unmarked).map(|()| SentenceKind::Reworded)
    }

    /// Whole sentences or lines only: half of one may have lost its "unless".
    fn quotes(&self, quote: &str) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        self.text.match_indices(quote).any(|(at, _)| {
            let (before, after) = (&self.text[..at], &self.text[at + quote.len()..]);
            let splits_number = before.ends_with(['.', ':'])
                && before[..before.len() - 1].ends_with(is_digit)
                && quote.starts_with(is_digit);
            let opens = before.is_empty()
                || before.ends_with('\n')
                || before.trim_end().trim_end_matches(['"', '”', ')']).ends_with(':')
                || words::ends_sentence(before.trim_end().trim_end_matches(']'));
            let stops = words::ends_sentence(quote.trim_end_matches(']'))
                || quote.trim_end_matches(['"', '”', ')']).ends_with(':');
            let closes = after.is_empty() || after.starts_with('\n') || stops && !after.starts_with(is_digit);
            opens && closes && !splits_number
        })
    }

    /// A rewording may leave words out of one sentence of the source, but may not add or reorder
    /// any that carry meaning, nor lose a number, a negation or a condition.
    fn rewords(&self, sentence: &str) -> Result<(), Problem> {
        let own = words::term_set(sentence);
        let nearest = self.sentences.iter().max_by_key(|(_, terms)| terms.intersection(&own).count());
        let (theirs, _) = nearest
            .filter(|(_, terms)| !own.is_empty() && terms.intersection(&own).count() * 2 >= own.len())
            .ok_or(Problem::Unsupported)?;
        let mut names = regex!(r"\S+://\S+[\w/]|[\w.+-]+@[\w.-]+\w|\s\p{Lu}\w+").find_iter(sentence);
        let (ours, source) = (skeleton(sentence), skeleton(theirs));
        let mut rest = source.iter();
        if !words::numbers(sentence).is_subset(&words::numbers(theirs)) {
            Err(Problem::Number)
        } else if words::is_negated(sentence) != words::is_negated(theirs) {
            Err(Problem::Negation)
        } else if !names.all(|name| self.mentions(name.as_str())) {
            Err(Problem::NameOrLink)
        } else if claims_action(sentence) && !claims_action(theirs) {
            Err(Problem::Promise)
        } else if !ours.iter().all(|part| rest.any(|theirs| theirs == part)) {
            Err(Problem::Unsupported)
        } else if source.iter().any(|part| is_limit(part) && !ours.contains(part)) {
            Err(Problem::Condition)
        } else {
            Ok(())
        }
    }

    /// Is this an item of a list such as "Never do the following:", in a reply without that line?
    fn lacks_lead_in(&self, sentence: &str, reply: &str) -> bool {
        let item = fold(&unmarked(sentence));
        self.negated_items.iter().any(|(lead_in, text)| *text == item && !reply.contains(lead_in))
    }
}

fn unmarked(sentence: &str) -> std::borrow::Cow<'_, str> {
    regex!(r"^\s*(?:\(?[0-9]+[.)]|[-•])\s+").replace(sentence, "")
}

fn is_limit(part: &str) -> bool {
    part.starts_with(|c: char| !c.is_alphabetic())
        || matches!(
            part,
            "not"
                | "if"
                | "unless"
                | "only"
                | "except"
                | "until"
                | "before"
                | "after"
                | "when"
                | "may"
                | "might"
                | "or"
        )
}

/// The parts of a sentence that carry its meaning, in order.
fn skeleton(sentence: &str) -> Vec<String> {
    let part = |found: regex::Match| {
        let word = found.as_str().to_lowercase();
        if words::is_negated(&word) {
            Some("not".to_owned())
        } else if is_limit(&word) {
            Some(word)
        } else {
            words::terms(&word).pop()
        }
    };
    regex!(r"[\p{Sc}%<>]|[0-9]+(?:[.,:][0-9]+)*|\p{L}[\p{L}'’]*")
        .find_iter(sentence)
        .filter_map(part)
        .collect()
}

pub(super) fn claims_action(sentence: &str) -> bool {
    regex!(r"(?i)\b(we|i)(['’](ll|ve)| (will|have|promise|guarantee|(just )?\w+ed))\b|\b(has|have) been\b")
        .is_match(sentence)
}
