//! Lines to sentences, gathered into blocks that are never cut apart.

use super::markdown::{Kind, Line};
use super::{Piece, furniture};
use crate::words;

/// Past this, a paragraph may be cut.
const BLOCK_WORDS: usize = 130;

/// A paragraph, a procedure from its first step to its last, or a list or a command with the line
/// that leads to it.
#[derive(Default)]
pub(super) struct Block {
    pub pieces: Vec<Piece>,
    /// Words that are only for search.
    pub lost: String,
}

pub(super) fn word_count(pieces: &[Piece]) -> usize {
    pieces.iter().map(|piece| words::count(&piece.text)).sum()
}

pub(super) fn pieces(line: &Line) -> Vec<Piece> {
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
        // "1)" is written "(1)".
        text: regex!(r"^[0-9]+\) ").replace(&(std::mem::take(&mut marker) + sentence), "($0").into_owned(),
    };
    words::sentences(&words::collapse_spaces(&line.text)).into_iter().map(piece).collect()
}

fn step_number(line: &Line) -> Option<u32> {
    let opening = if let Kind::Item { marker, depth: 0 } = &line.kind { marker } else { &line.text };
    let found = regex!(r"^\s*(?:[(\[]?([0-9]{1,2})[.)\]](?:\s|$)|(?i:step) ([0-9]+))").captures(opening)?;
    found.iter().skip(1).flatten().next()?.as_str().parse().ok()
}

pub(super) fn is_step(line: &Line) -> bool {
    step_number(line).is_some()
}

/// For each line, whether it lies after one step of a procedure and no later than the next.
fn within_procedure(lines: &[Line]) -> Vec<bool> {
    let mut within = vec![false; lines.len()];
    let steps: Vec<(usize, u32)> =
        lines.iter().enumerate().filter_map(|(n, line)| Some((n, step_number(line)?))).collect();
    for pair in steps.windows(2).filter(|pair| pair[1].1 > 1) {
        within[pair[0].0 + 1..=pair[1].0].fill(true);
    }
    within
}

/// The pieces of a line, less those that would point at nothing in a reply.
fn quotable_pieces(line: &Line) -> Vec<Piece> {
    let mut pieces = pieces(line);
    if line.kind == Kind::Text {
        let opening = pieces.first().map(|piece| piece.before.clone());
        pieces.retain(|piece| !furniture::dangles(&piece.text) && piece.text.contains(char::is_alphanumeric));
        if let (Some(first), Some(opening)) = (pieces.first_mut(), opening) {
            first.before = opening;
        }
    } else if matches!(line.kind, Kind::Item { .. }) {
        pieces.retain(|piece| piece.before != " " || !furniture::dangles(&piece.text));
    }
    pieces
}

pub(super) fn blocks(lines: &[Line]) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut block = Block::default();
    let mut size = 0;
    for (line, within_procedure) in lines.iter().zip(within_procedure(lines)) {
        let is_unmarked =
            line.kind == Kind::Text || matches!(&line.kind, Kind::Item { marker, .. } if marker.is_empty());
        let holds_on =
            within_procedure || matches!(line.kind, Kind::Item { .. } | Kind::Verbatim) || is_step(line);
        for mut piece in quotable_pieces(line) {
            let last = block.pieces.last().map(|last| last.text.as_str());
            let is_introduced = last.is_some_and(|last| {
                furniture::introduces(last) || block.pieces.len() == 1 && furniture::is_caption(last)
            });
            let follows_label = last.is_some_and(furniture::is_label);
            let opens = piece.before == "\n\n" && matches!(line.kind, Kind::Text | Kind::Lost);
            if !is_introduced && !holds_on && (opens || size > BLOCK_WORDS) {
                blocks.push(std::mem::take(&mut block));
                size = 0;
            }
            if line.kind == Kind::Lost {
                block.lost.extend([" ", &piece.text]);
                continue;
            }
            if block.pieces.is_empty() {
                piece.before = "\n\n".to_owned();
            } else if follows_label && is_unmarked {
                piece.before = " ".to_owned();
            } else if is_introduced && piece.before == "\n\n" {
                piece.before = "\n".to_owned();
            }
            size += words::count(&piece.text);
            block.pieces.push(piece);
        }
    }
    // A lead-in whose list or picture is gone leads nowhere.
    while block.pieces.pop_if(|last| last.text.trim_end_matches('-').ends_with(':')).is_some() {}
    blocks.push(block);
    blocks.retain(|block| !block.pieces.is_empty() || !block.lost.is_empty());
    blocks
}
