//! An answer as sections, passages and quotable sentences.

mod blocks;
mod furniture;
pub(crate) mod markdown;
mod pasted;
#[cfg(test)]
mod tests;

use blocks::{blocks, pieces, word_count};
pub use furniture::{Role, heads_warning, role};
use markdown::{Kind, Line};

use crate::text::FaqText;
use crate::words;

/// Blocks are gathered into passages of about this many words, for search and for trimming.
const PASSAGE_WORDS: usize = 80;

/// One sentence or line, and the white space that sets it off from the one before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub before: String,
    pub text: String,
}

/// A part of a section that is quoted whole or not at all.
#[derive(Clone, Debug)]
pub struct Passage {
    pub section: usize,
    pub role: Role,
    /// The section's heading, if a reply should show it.
    pub heading: Option<String>,
    /// The section makes sense on its own: it has its ending, and its heading or else steps.
    pub stands_alone: bool,
    pub has_steps: bool,
    pub pieces: Vec<Piece>,
    /// The pieces that warn or set a limit, which go out with any other passage of the section.
    pub warnings: Vec<Piece>,
    /// The passage under its title and heading, as the embedder and the reranker read it.
    pub context: FaqText,
}

#[derive(Clone, Debug)]
pub struct Article {
    pub title: String,
    pub passages: Vec<Passage>,
}

impl Passage {
    /// Do its warnings apply to every section?
    pub fn is_preamble(&self) -> bool {
        self.heading.as_deref().map_or(self.section == 0, furniture::heads_warning)
    }

    /// The context without the title, which all passages of an article share.
    pub fn without_title(&self) -> FaqText {
        FaqText(self.context.0.split_once('\n').unwrap_or_default().1.to_owned())
    }

    pub fn words(&self) -> usize {
        word_count(&self.pieces)
    }
}

impl Article {
    pub fn parse(title: &str, answer: &str) -> Self {
        let mut lines = markdown::lines(answer);
        pasted::mark_shouted_headings(&mut lines);
        let is_flattened = pasted::is_flattened(&lines, answer);
        if is_flattened {
            lines = pasted::unflatten(lines);
        }
        lines.retain(|line| !furniture::is_debris(&line.text));
        drop_contents(&mut lines);
        let is_cut_off = answer.len() >= 1500 && drop_cut_off_ending(&mut lines, is_flattened);
        let is_heading = |line: &Line| matches!(line.kind, Kind::Heading | Kind::LostHeading);
        let sections: Vec<_> = lines.chunk_by(|_, next| !is_heading(next)).collect();
        let mut passages = Vec::new();
        for (n, lines) in sections.iter().enumerate() {
            let (heading, body) = match lines.split_first() {
                Some((first, rest)) if is_heading(first) => (Some(first), rest),
                _ => (None, *lines),
            };
            let stock = heading.and_then(|line| furniture::role(&line.text));
            // Keywords and a document type, above a page that is laid out under stock headings.
            let is_masthead = n == 0
                && !body.iter().any(|line| {
                    words::ends_sentence(&line.text)
                        || line.text.contains(char::is_numeric) && words::count(&line.text) < 3
                })
                && sections.get(1).is_some_and(|next| furniture::role(&next[0].text).is_some());
            let forbids = body.iter().flat_map(|line| words::sentences(&line.text)).any(furniture::forbids);
            let role = match stock.or(is_masthead.then_some(Role::Background)) {
                Some(Role::Background) if forbids => Role::Ordinary,
                role => role.unwrap_or(Role::Ordinary),
            };
            let heading = heading.filter(|_| stock.is_none());
            passages.extend(section_passages(title, n, role, heading, body));
        }
        for passage in
            passages.iter_mut().filter(|passage| is_cut_off && passage.section + 1 == sections.len())
        {
            passage.stands_alone = false;
        }
        Self { title: title.to_owned(), passages }
    }

    /// What search compares a question with.
    pub fn searchable(&self) -> Vec<FaqText> {
        let kept = self.passages.iter().filter(|passage| passage.role != Role::Furniture);
        let contexts: Vec<_> = kept.map(|passage| passage.context.clone()).collect();
        if contexts.is_empty() { vec![FaqText(self.title.clone())] } else { contexts }
    }
}

/// The whole of a Markdown text as plain text, with nothing left out.
pub fn plain_text(markdown: &str) -> String {
    let lines = markdown::lines(markdown);
    let pieces = lines.iter().flat_map(pieces);
    pieces.map(|piece| piece.before + &piece.text).collect::<String>().trim_start().to_owned()
}

fn drop_contents(lines: &mut Vec<Line>) {
    let mut in_contents = false;
    lines.retain(|line| {
        in_contents = furniture::opens_contents(&line.text) && line.kind == Kind::Text
            || in_contents && matches!(line.kind, Kind::Item { .. });
        !in_contents
    });
}

/// An export that limits an answer's length leaves half a sentence at the end. Says whether this is
/// one. Outside a flattened page, a missing full stop is no proof: steps and commands often have none.
fn drop_cut_off_ending(lines: &mut [Line], is_flattened: bool) -> bool {
    let Some(last) = lines.last_mut().filter(|line| line.kind != Kind::Verbatim) else { return false };
    let sentences = words::sentences(&last.text);
    let Some(ending) = sentences.last().filter(|ending| !words::ends_sentence(ending)) else { return false };
    let is_open =
        regex!(r"\[[^\]]*$|\([^)]*$|\b(a|an|and|by|for|from|of|or|see|the|to|with|your)$").is_match(ending);
    let breaks_off_prose = sentences.len() > 1
        && last.kind == Kind::Text
        && !ending.contains(':')
        && !furniture::forbids(ending);
    let is_cut_off = is_open || breaks_off_prose || is_flattened && !ending.contains("://");
    if let Some(start) = last.text.rfind(ending).filter(|_| is_cut_off) {
        last.text.truncate(start);
    }
    is_cut_off
}

fn section_passages(
    title: &str,
    section: usize,
    role: Role,
    heading: Option<&Line>,
    body: &[Line],
) -> Vec<Passage> {
    let name = heading.map(|line| words::collapse_spaces(&line.text)).unwrap_or_default();
    let has_steps = body.iter().any(blocks::is_step);
    let mut passages: Vec<Passage> = Vec::new();
    for block in blocks(body) {
        let size = word_count(&block.pieces);
        if passages.last().is_none_or(|last| last.words() >= 15 && last.words() + size > PASSAGE_WORDS) {
            passages.push(Passage {
                section,
                role,
                heading: heading.filter(|line| line.kind == Kind::Heading).map(|_| name.clone()),
                stands_alone: has_steps || heading.is_none_or(|line| line.kind == Kind::Heading),
                has_steps,
                pieces: Vec::new(),
                warnings: Vec::new(),
                context: FaqText(format!("{title}\n{name}\n")),
            });
        }
        let Some(passage) = passages.last_mut() else { continue };
        passage.context.0.push_str(&block.lost);
        for piece in &block.pieces {
            passage.context.0.push(' ');
            passage.context.0.push_str(&piece.text);
        }
        let opens_with_warning = block
            .pieces
            .first()
            .is_some_and(|first| furniture::is_warning(&first.text) || furniture::forbids(&first.text));
        if opens_with_warning || furniture::heads_warning(&name) {
            passage.warnings.extend(block.pieces.iter().cloned());
        }
        passage.pieces.extend(block.pieces);
    }
    passages
}
