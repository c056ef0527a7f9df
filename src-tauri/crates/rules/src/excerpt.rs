//! Chooses how much of an article a reply quotes.

use std::collections::BTreeSet;

use crate::article::{Article, Passage, Piece, Role};

/// An answer of up to this many words goes whole.
const SHORT_WORDS: usize = 130;
/// A longer one is trimmed to about this many. A list of steps may run past it.
const BUDGET_WORDS: usize = 180;
/// Bonuses and margins are in the reranker's logits.
const ANSWER_BONUS: f32 = 4.0;
const CLOSE_MARGIN: f32 = 2.5;

/// The passages that a reply may quote.
pub fn quotable(article: &Article) -> Vec<&Passage> {
    let with = |roles: &[Role]| -> Vec<_> {
        let passages = article.passages.iter();
        passages.filter(|passage| roles.contains(&passage.role) && !passage.pieces.is_empty()).collect()
    };
    let answers = with(&[Role::Answer, Role::Ordinary]);
    if answers.is_empty() { with(&[Role::Background, Role::Furniture]) } else { answers }
}

pub fn is_short(passages: &[&Passage]) -> bool {
    passages.len() == 1 || passages.iter().map(|passage| passage.words()).sum::<usize>() <= SHORT_WORDS
}

/// Which passages to quote, given how well each fits the question: the best, as much of its section
/// as there is room for, and then any others that fit nearly as well.
pub fn choose(passages: &[&Passage], relevance: &[f32]) -> BTreeSet<usize> {
    let score = |n: usize| relevance[n] + if passages[n].role == Role::Answer { ANSWER_BONUS } else { 0.0 };
    let mut ranked: Vec<usize> = (0..passages.len()).collect();
    ranked.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
    let mut chosen = BTreeSet::new();
    let mut used = 0;
    let mut take = |n: usize| {
        let fits = chosen.is_empty() || used + passages[n].words() <= BUDGET_WORDS;
        if fits && chosen.insert(n) {
            used += passages[n].words();
        }
        chosen.contains(&n)
    };
    for &n in ranked.iter().take_while(|&&n| score(ranked[0]) - score(n) <= CLOSE_MARGIN) {
        if take(n) {
            let is_sibling = |other: &usize| passages[*other].section == passages[n].section;
            (n + 1..passages.len()).take_while(is_sibling).all(&mut take);
            (0..n).rev().take_while(is_sibling).all(&mut take);
        }
    }
    chosen
}

/// The chosen passages in the article's order, under their headings, with the warnings of their
/// sections and of the article's introduction.
pub fn assemble(title: &str, passages: &[&Passage], chosen: &BTreeSet<usize>) -> Vec<Piece> {
    let sections: BTreeSet<usize> = chosen.iter().map(|&n| passages[n].section).collect();
    let mut pieces: Vec<Piece> = Vec::new();
    let mut section = None;
    for (n, passage) in passages.iter().enumerate() {
        let warns = passage.section == 0 && passage.heading.is_none() || sections.contains(&passage.section);
        let quoted = match (chosen.contains(&n), warns) {
            (true, _) => &passage.pieces,
            (false, true) => &passage.warnings,
            (false, false) => continue,
        };
        let Some(first) = quoted.first() else { continue };
        // A bare "Yes" answers the FAQ's question, which the customer may have put the other way round.
        let needs_title =
            pieces.is_empty() && title.ends_with('?') && regex!(r"^(Yes|No)[.,!]").is_match(&first.text);
        let heading = passage.heading.as_deref().or(needs_title.then_some(title));
        let start = pieces.len();
        pieces.extend(quoted.iter().cloned());
        if let Some(heading) = heading.filter(|_| section != Some(passage.section)) {
            pieces[start].before = "\n".to_owned();
            pieces.insert(start, Piece { before: "\n\n".to_owned(), text: heading.to_owned() });
        }
        section = Some(passage.section);
    }
    pieces
}
