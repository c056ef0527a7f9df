//! Whether a source says what a sentence says.

use std::collections::BTreeSet;

use super::rewording::{self, Premise};
use super::{Problem, Verifier, tone};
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

    /// Each sentence that states something, with how many of the `terms` it has.
    pub(super) fn statements(&self, terms: &BTreeSet<String>) -> impl Iterator<Item = (&str, usize)> {
        let statements = self.sentences.iter().filter(|(sentence, _)| !sentence.ends_with('?'));
        statements.map(|(sentence, own)| (sentence.as_str(), own.intersection(terms).count()))
    }

    /// `reply` is the whole text that the sentence stands in, after [`fold`].
    pub(super) fn supports(
        &self,
        sentence: &str,
        reply: &str,
        verifier: &dyn Verifier,
    ) -> Result<SentenceKind, Problem> {
        if self.is_quoted(sentence, reply) {
            return Ok(SentenceKind::Quoted);
        }
        self.rewords(sentence, reply, verifier).map(|_| SentenceKind::Reworded)
    }

    pub(super) fn is_quoted(&self, sentence: &str, reply: &str) -> bool {
        let forms = [&*unmarked(sentence), sentence, sentence.trim_start_matches('(')].map(fold);
        !self.lacks_lead_in(sentence, reply) && forms.iter().any(|form| self.quotes(form))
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

    /// A rewording is held against the sentence of the source that shares the most words with it,
    /// which is returned.
    pub(super) fn rewords(&self, ours: &str, reply: &str, verifier: &dyn Verifier) -> Result<&str, Problem> {
        if self.lacks_lead_in(ours, reply) {
            return Err(Problem::Negation);
        }
        let closed_up = tone::close_up(&unmarked(ours));
        let claim = &tone::claim(&closed_up);
        let own = words::term_set(claim);
        let shared = |n: &usize| self.sentences[*n].1.intersection(&own).count();
        let nearest = (0..self.sentences.len())
            .max_by_key(|n| (shared(n), std::cmp::Reverse(self.sentences[*n].1.len())))
            .filter(|n| !own.is_empty() && shared(n) * 2 >= own.len())
            .ok_or(Problem::Unsupported)?;
        let (sentence, context) = (&self.sentences[nearest].0, &self.sentences[nearest.saturating_sub(1)].0);
        // A title asks, and so bears nothing out.
        if sentence.ends_with('?') {
            return Err(Problem::Unsupported);
        } else if self.lacks_lead_in(sentence, reply) {
            return Err(Problem::Negation);
        }
        let premise = Premise { sentence, context: if nearest > 0 { context } else { "" } };
        rewording::follows(claim, &premise, verifier).map(|()| sentence.as_str())
    }

    /// Is this an item of a list such as "Never do the following:", in a reply without that line?
    fn lacks_lead_in(&self, sentence: &str, reply: &str) -> bool {
        let item = fold(&unmarked(sentence));
        self.negated_items.iter().any(|(lead_in, text)| *text == item && !reply.contains(lead_in))
    }
}

pub(super) fn unmarked(sentence: &str) -> std::borrow::Cow<'_, str> {
    regex!(r"^\s*(?:\(?[0-9]+[.)]|[-•])\s+").replace(sentence, "")
}
