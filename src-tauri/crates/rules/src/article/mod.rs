//! An answer as sections, passages and quotable sentences.

mod furniture;
pub(crate) mod markdown;
mod pasted;
#[cfg(test)]
mod tests;

pub use furniture::Role;
use markdown::{Kind, Line};

use crate::text::FaqText;
use crate::words;

/// Blocks are gathered into passages of about this many words, for search and for trimming.
const PASSAGE_WORDS: usize = 80;
/// Past this, a paragraph or a list that is not numbered may be cut.
const BLOCK_WORDS: usize = 130;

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
    pub fn words(&self) -> usize {
        word_count(&self.pieces)
    }
}

impl Article {
    pub fn parse(title: &str, answer: &str) -> Self {
        let mut lines = pasted::restore(markdown::lines(answer));
        drop_contents(&mut lines);
        drop_cut_off_ending(&mut lines);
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
            let role = stock.unwrap_or(if is_masthead { Role::Background } else { Role::Ordinary });
            let heading = heading.filter(|_| stock.is_none());
            passages.extend(section_passages(title, n, role, heading, body));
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

fn word_count(pieces: &[Piece]) -> usize {
    pieces.iter().map(|piece| words::count(&piece.text)).sum()
}

fn drop_contents(lines: &mut Vec<Line>) {
    let mut in_contents = false;
    lines.retain(|line| {
        in_contents = furniture::opens_contents(&line.text) && line.kind == Kind::Text
            || in_contents && matches!(line.kind, Kind::Item { .. });
        !in_contents
    });
}

/// An export that limits an answer's length leaves half a sentence at the end of a long one.
fn drop_cut_off_ending(lines: &mut Vec<Line>) {
    if lines.iter().map(|line| line.text.len()).sum::<usize>() < 1500 {
        return;
    }
    let Some(last) = lines.last_mut().filter(|line| line.kind != Kind::Verbatim) else { return };
    let ending = words::sentences(&last.text).pop().unwrap_or_default();
    if !words::ends_sentence(ending) {
        last.text.truncate(last.text.rfind(ending).unwrap_or(0));
    }
}

fn pieces(line: &Line) -> Vec<Piece> {
    let text = words::collapse_spaces(&line.text);
    let mut before = if line.opens_paragraph { "\n\n" } else { "\n" }.to_owned();
    let mut marker = String::new();
    match &line.kind {
        Kind::Verbatim => return vec![Piece { before, text: line.text.clone() }],
        Kind::Item { marker: own, depth } => {
            before.push_str(&"   ".repeat(*depth));
            marker = if own.is_empty() { String::new() } else { format!("{own} ") };
        }
        _ => {}
    }
    let piece = |sentence: &str| Piece {
        before: std::mem::replace(&mut before, " ".to_owned()),
        text: std::mem::take(&mut marker) + sentence,
    };
    words::sentences(&text).into_iter().map(piece).collect()
}

/// Pieces that belong together: a paragraph, or a list or a command with the line that leads to it.
#[derive(Default)]
struct Block {
    pieces: Vec<Piece>,
    /// Words that are only for search.
    lost: String,
}

fn blocks(lines: &[Line]) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut block = Block::default();
    for line in lines {
        let mut pieces = pieces(line);
        if line.kind == Kind::Text {
            let opening = pieces.first().map(|piece| piece.before.clone());
            pieces.retain(|piece| {
                !furniture::dangles(&piece.text) && piece.text.contains(char::is_alphanumeric)
            });
            if let (Some(first), Some(opening)) = (pieces.first_mut(), opening) {
                first.before = opening;
            }
        }
        let is_step = matches!(&line.kind, Kind::Item { marker, depth } if marker != "-" || *depth > 0)
            || regex!(r"^\s*(\(?[0-9]+[.)]|(?i:step) [0-9])").is_match(&line.text);
        for mut piece in pieces {
            let introduced = block.pieces.last().is_some_and(|last| furniture::introduces(&last.text));
            let opens = piece.before == "\n\n" && matches!(line.kind, Kind::Text | Kind::Lost);
            let is_full = word_count(&block.pieces) > BLOCK_WORDS && line.kind != Kind::Verbatim;
            if !introduced && !is_step && (opens || is_full) {
                blocks.push(std::mem::take(&mut block));
            }
            if line.kind == Kind::Lost {
                block.lost = format!("{} {}", block.lost, piece.text);
                continue;
            }
            if block.pieces.is_empty() {
                piece.before = "\n\n".to_owned();
            } else if introduced && piece.before == "\n\n" {
                piece.before = "\n".to_owned();
            }
            block.pieces.push(piece);
        }
    }
    while block.pieces.pop_if(|last| last.text.ends_with(':')).is_some() {}
    blocks.push(block);
    blocks.retain(|block| !block.pieces.is_empty() || !block.lost.is_empty());
    blocks
}

fn section_passages(
    title: &str,
    section: usize,
    role: Role,
    heading: Option<&Line>,
    body: &[Line],
) -> Vec<Passage> {
    let name = heading.map(|line| words::collapse_spaces(&line.text)).unwrap_or_default();
    let mut passages: Vec<Passage> = Vec::new();
    for block in blocks(body) {
        let size = word_count(&block.pieces);
        if passages.last().is_none_or(|last| last.words() >= 15 && last.words() + size > PASSAGE_WORDS) {
            passages.push(Passage {
                section,
                role,
                heading: heading.filter(|line| line.kind == Kind::Heading).map(|_| name.clone()),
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
        if block.pieces.first().is_some_and(|first| furniture::is_warning(&first.text)) {
            passage.warnings.extend(block.pieces.iter().cloned());
        }
        passage.pieces.extend(block.pieces);
    }
    passages
}
