//! Whether a source says what a sentence says.

use std::collections::BTreeSet;

use super::Problem;
use crate::article::markdown;
use crate::decision::SentenceKind;
use crate::words;

/// The share of a reworded sentence's words that its source must have.
const REWORDED_OVERLAP: f32 = 0.8;

/// A source's text, read afresh and not through the drafter's passages.
pub struct Evidence {
    /// Each line as [`fold`] leaves it.
    text: String,
    sentences: Vec<(String, BTreeSet<String>)>,
}

fn fold(text: &str) -> String {
    words::collapse_spaces(text).replace(" .", ".").to_lowercase()
}

impl Evidence {
    pub fn new(title: &str, markdown: &str) -> Self {
        let lines = markdown::lines(markdown).into_iter().map(|line| line.text);
        let lines: Vec<String> = std::iter::once(title.to_owned())
            .chain(lines)
            .map(|line| words::collapse_spaces(&line))
            .collect();
        let sentences = lines.iter().flat_map(|line| words::sentences(line));
        Self {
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

    pub(super) fn supports(&self, sentence: &str) -> Result<SentenceKind, Problem> {
        let unmarked = regex!(r"^\s*(?:\(?[0-9]+[.)]|[-•])\s+").replace(sentence, "");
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

    /// Compares the sentence with the source's nearest one, or two that are neighbours.
    fn rewords(&self, sentence: &str) -> Result<(), Problem> {
        let own = words::term_set(sentence);
        let spans = self.sentences.chunks(1).chain(self.sentences.windows(2));
        let overlap = |span: &[(String, BTreeSet<String>)]| {
            own.iter().filter(|term| span.iter().any(|(_, terms)| terms.contains(*term))).count()
        };
        let Some(nearest) = spans.min_by_key(|span| std::cmp::Reverse(overlap(span))) else {
            return Err(Problem::Unsupported);
        };
        let share = overlap(nearest) as f32 / own.len().max(1) as f32;
        let theirs = nearest.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>().join(" ");
        let names = regex!(r"\S+://\S+[\w/]|[\w.+-]+@[\w.-]+\w|\s\p{Lu}\w+").find_iter(sentence);
        if share < 0.5 {
            Err(Problem::Unsupported)
        } else if !words::numbers(sentence).is_subset(&words::numbers(&theirs)) {
            Err(Problem::Number)
        } else if words::is_negated(sentence) != words::is_negated(&theirs) {
            Err(Problem::Negation)
        } else if !names.into_iter().all(|name| self.mentions(name.as_str())) {
            Err(Problem::NameOrLink)
        } else if claims_action(sentence) && !claims_action(&theirs) {
            Err(Problem::Promise)
        } else if share < REWORDED_OVERLAP {
            Err(Problem::Unsupported)
        } else {
            Ok(())
        }
    }
}

pub(super) fn claims_action(sentence: &str) -> bool {
    regex!(r"(?i)\b(we|i)(['’](ll|ve)| (will|have|promise|guarantee|(just )?\w+ed))\b|\b(has|have) been\b")
        .is_match(sentence)
}
