//! Plain text: questions after "Q:", or on lines of their own, with the hard line wraps undone.

use deskhand_rules::regex;

use super::paragraphs::{self, Paragraph, Part, Spans, item};
use super::questions::{after_answer_label, has_label};
use super::{Document, Unit};

/// Text whose lines are longer than this was not wrapped.
const WIDEST_MARGIN: usize = 132;
const NARROWEST_MARGIN: usize = 50;

pub(in crate::faq) fn read(text: &str) -> Result<Document, String> {
    let width = |line: &str| line.trim_end().chars().count();
    let widest = text.lines().filter(|line| !line.contains("://")).map(width).max();
    let margin = widest.filter(|it| (NARROWEST_MARGIN..=WIDEST_MARGIN).contains(it));
    let (mut all, mut above) = (Vec::<Paragraph>::new(), "");
    for (at, line) in (1..).zip(text.lines()) {
        let words = line.trim();
        let first_word = words.split(' ').next().map_or(0, width);
        let is_full = margin.is_some_and(|margin| width(above) + 1 + first_word > margin - margin / 12);
        let carries_on =
            words.starts_with(char::is_lowercase) && !above.ends_with(['?', ':', '.']) && width(above) > 30;
        let asks = words.ends_with('?') && above.ends_with(['.', '!'])
            || above.ends_with('?') && !words.ends_with('?');
        match all.last_mut().filter(|_| !above.is_empty() && !words.is_empty()) {
            Some(last) if regex!("^(={3,}|-{3,})$").is_match(words) => {
                let is_title =
                    !above.ends_with(['.', '!']) && last.at + 1 == at && after_answer_label(above).is_none();
                last.level = is_title.then_some(if words.starts_with('=') { 1 } else { 2 });
            }
            Some(last) if (is_full && !asks || carries_on) && !has_label(words) && item(words).is_none() => {
                last.spans.append(" ", &Spans::of(words, None));
            }
            _ if words.is_empty() => {}
            _ => {
                let title = regex!("^(#{1,6}) +").captures(words);
                let level = title.as_ref().map(|found| found[1].len() as u8);
                let depth = (line.len() - line.trim_start().len()) / 4;
                let mut paragraph = Paragraph { level, depth, at, ..Paragraph::default() };
                paragraph.spans.push(&words[title.map_or(0, |found| found[0].len())..], None);
                all.push(paragraph);
            }
        }
        above = line.trim_end();
    }
    let parts: Vec<Part> = all.into_iter().map(Part::Paragraph).collect();
    let document = Document::new(paragraphs::blocks(&parts), Unit::Line);
    if document.blocks.iter().all(|block| block.rank.is_none()) {
        return Err("it has no questions; start each with \"Q:\", and its answer with \"A:\"".to_owned());
    }
    Ok(document)
}
