//! Chooses how much of an article a reply quotes.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::article::{Article, Passage, Piece, Role};
use crate::text::FaqText;
use crate::words;

/// An answer of up to this many words goes whole. Under three headings or more, half as many.
const SHORT_WORDS: usize = 130;
/// So does the best section of a longer one, up to this many.
const SECTION_WORDS: usize = 240;
/// Otherwise a reply takes about this many. A procedure may run past it.
const BUDGET_WORDS: usize = 180;
/// An introduction this short states the main fact, and always goes.
const LEAD_WORDS: usize = 35;
const MOST_SECTIONS: usize = 3;

// Bonuses and margins are in the reranker's logits.
const ANSWER_BONUS: f32 = 6.0;
const HEADING_BONUS: f32 = 2.0;
/// For a passage that is a fragment, or a log rather than prose.
const FLAW_PENALTY: f32 = 2.0;
const INTRODUCTION_PENALTY: f32 = 1.0;
const CLOSE_MARGIN: f32 = 4.0;
/// A customer who is told what can be done also needs to be told how.
const STEPS_MARGIN: f32 = 7.0;

/// The passages that a reply may quote.
pub fn quotable(article: &Article) -> Vec<&Passage> {
    let with = |roles: &[Role]| -> Vec<_> {
        let passages = article.passages.iter();
        passages.filter(|passage| roles.contains(&passage.role) && !passage.pieces.is_empty()).collect()
    };
    let mut answers = with(&[Role::Answer, Role::Ordinary]);
    if answers.len() > 1 {
        answers.retain(|passage| !matches!(&passage.pieces[..], [only] if regex!(r"^(?i:(- )?(none|n/a)\.?)$").is_match(&only.text)));
    }
    if answers.is_empty() { with(&[Role::Background, Role::Furniture]) } else { answers }
}

pub fn is_short(passages: &[&Passage]) -> bool {
    let subjects: BTreeSet<_> = passages.iter().filter_map(|passage| passage.heading.as_ref()).collect();
    let limit = if subjects.len() >= 3 { SHORT_WORDS / 2 } else { SHORT_WORDS };
    passages.len() == 1 || passages.iter().map(|passage| passage.words()).sum::<usize>() <= limit
}

/// What an agent can insert of an article: all of a short one, or else a few sections. The one that has
/// the `best` passage is first, and then come those that lack the fewest of the terms `asked` for.
pub fn insertable(article: &Article, best: &FaqText, asked: &BTreeSet<String>) -> Vec<String> {
    let passages = quotable(article);
    let (is_whole, all) = (is_short(&passages), Vec::from_iter(0..passages.len()));
    let mut sections: Vec<_> =
        all.chunk_by(|&m, &n| is_whole || passages[m].section == passages[n].section).collect();
    let distance = |&n: &usize| {
        let context = &passages[n].context;
        (context != best, asked.difference(&words::term_set(&context.0)).count())
    };
    sections.sort_by_cached_key(|section| section.iter().map(distance).min());
    sections.truncate(MOST_SECTIONS);
    let text = |section: &[usize]| {
        let pieces = assemble(&article.title, &passages, &section.iter().copied().collect());
        pieces.into_iter().map(|piece| piece.before + &piece.text).collect::<String>().trim().to_owned()
    };
    sections.into_iter().map(text).filter(|text| !text.is_empty()).collect()
}

/// The question's `particulars` that a passage's heading names, such as a platform or a version.
fn named<'a>(passage: &Passage, particulars: &'a BTreeSet<String>) -> Vec<&'a String> {
    let heading = words::term_set(passage.heading.as_deref().unwrap_or_default());
    particulars.iter().filter(|term| heading.contains(*term)).collect()
}

/// How well a passage fits a question, from the reranker's logit, the embedder's cosine and its heading.
pub fn relevance(passage: &Passage, particulars: &BTreeSet<String>, logit: f32, cosine: f32) -> f32 {
    logit + 10.0 * cosine + f32::from(!named(passage, particulars).is_empty()) * HEADING_BONUS
}

/// Does some heading name a particular of the question that the `quoted` text never mentions?
pub fn misses_section(passages: &[&Passage], particulars: &BTreeSet<String>, quoted: &str) -> bool {
    let quoted = words::term_set(quoted);
    passages.iter().flat_map(|passage| named(passage, particulars)).any(|term| !quoted.contains(term))
}

/// An introduction names every subject of its article, and so seems to fit every question.
fn is_introduction(passage: &Passage) -> bool {
    passage.section == 0 && passage.heading.is_none() && !passage.has_steps
}

fn is_prose(passage: &Passage) -> bool {
    let all: Vec<String> = passage.pieces.iter().flat_map(|piece| words::words(&piece.text)).collect();
    all.iter().filter(|word| words::is_function_word(word)).count() * 6 >= all.len()
}

/// Which passages to quote, given how well each fits the question: the best section, and then whole
/// sections that fit nearly as well, while there is room. The room is shared between the `points` that
/// the entry must answer.
pub fn choose(passages: &[&Passage], relevance: &[f32], points: usize) -> BTreeSet<usize> {
    let weigh = |(passage, relevance): (&&Passage, &f32)| {
        let flaws = u8::from(!passage.stands_alone) + u8::from(!is_prose(passage));
        relevance + f32::from(passage.role == Role::Answer) * ANSWER_BONUS
            - f32::from(flaws) * FLAW_PENALTY
            - f32::from(is_introduction(passage)) * INTRODUCTION_PENALTY
    };
    let scores: Vec<f32> = passages.iter().zip(relevance).map(weigh).collect();
    let mut ranked: Vec<usize> = (0..passages.len()).collect();
    ranked.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    let Some(&best) = ranked.first() else { return BTreeSet::new() };

    let size =
        |range: &Range<usize>| passages[range.clone()].iter().map(|passage| passage.words()).sum::<usize>();
    let section = |n: usize| {
        let own = passages[n].section;
        passages.partition_point(|other| other.section < own)
            ..passages.partition_point(|other| other.section <= own)
    };
    let mut main = section(best);
    if size(&main) > SECTION_WORDS {
        let end = (best + 2..=main.end)
            .take_while(|&end| size(&(best..end)) <= BUDGET_WORDS)
            .last()
            .unwrap_or(best + 1);
        let start = (main.start..best).find(|&start| size(&(start..end)) <= BUDGET_WORDS).unwrap_or(best);
        main = start..end;
    }

    // "Follow the steps below" must be followed by something.
    let points_on = passages[main.clone()]
        .iter()
        .flat_map(|passage| &passage.pieces)
        .any(|piece| piece.text.contains(" below."));
    let sequel = ranked.iter().find(|&&n| n >= section(best).end && size(&section(n)) <= BUDGET_WORDS);
    let mut chosen = vec![main];
    chosen.extend(sequel.filter(|_| points_on && !passages[best].has_steps).map(|&n| section(n)));
    for &n in ranked.iter().filter(|&&n| passages[n].stands_alone) {
        let brings_steps =
            passages[n].has_steps && !chosen.iter().any(|range| passages[range.start].has_steps);
        let (margin, room) =
            if brings_steps { (STEPS_MARGIN, SECTION_WORDS) } else { (CLOSE_MARGIN, BUDGET_WORDS) };
        let is_close = scores[best] - scores[n] <= margin
            || relevance[best] - relevance[n] <= CLOSE_MARGIN && passages[best].role == Role::Answer;
        let is_new = chosen.iter().all(|range| passages[range.start].section != passages[n].section);
        if is_close
            && is_new
            && chosen.len() < MOST_SECTIONS.div_ceil(points)
            && chosen.iter().map(size).sum::<usize>() + size(&section(n)) <= room
        {
            chosen.push(section(n));
        }
    }
    let lead = Some(section(0)).filter(|lead| is_introduction(passages[0]) && size(lead) <= LEAD_WORDS);
    chosen.into_iter().chain(lead).flatten().collect()
}

/// The chosen passages in the article's order, under their headings, with the warnings of their
/// sections and those that apply to the whole article.
pub fn assemble(title: &str, passages: &[&Passage], chosen: &BTreeSet<usize>) -> Vec<Piece> {
    let sections: BTreeSet<usize> = chosen.iter().map(|&n| passages[n].section).collect();
    let mut pieces: Vec<Piece> = Vec::new();
    let mut afterword: Vec<Piece> = Vec::new();
    let mut section = None;
    for (n, passage) in passages.iter().enumerate() {
        let warns = passage.is_preamble() || sections.contains(&passage.section);
        let quoted = match (chosen.contains(&n), warns) {
            (true, _) => &passage.pieces,
            (false, true) => &passage.warnings,
            (false, false) => continue,
        };
        let Some(first) = quoted.first() else { continue };
        // The answer comes first, unless the warning must be read before acting on it.
        if !sections.contains(&passage.section)
            && passage.heading.is_none()
            && regex!("^(Notes?|Important):").is_match(&first.text)
        {
            afterword.extend(quoted.iter().cloned());
            continue;
        }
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
    [pieces, afterword].concat()
}
