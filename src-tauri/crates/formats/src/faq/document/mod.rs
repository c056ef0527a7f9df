//! Running text under headings, from any format, and its sections as entries.

pub(super) mod docx;
pub(super) mod html;
mod outline;
mod paragraphs;
pub(super) mod pdf;
mod questions;
#[cfg(test)]
mod tests;
pub(super) mod text;

use deskhand_rules::regex;
use pulldown_cmark::{Event, Options, Parser, Tag};

/// A heading's words, or else a paragraph, a list or a table in Markdown.
#[derive(Clone, Debug)]
struct Block {
    /// A heading has one. The lower it is, the more the heading covers.
    rank: Option<u32>,
    text: String,
    /// Its line or page.
    at: u64,
}

/// What a report counts a document's places in.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Line,
    Page,
    Section,
}

pub(super) struct Document {
    blocks: Vec<Block>,
    unit: Unit,
    /// The pages that have no text.
    blank_pages: Vec<u64>,
    /// Its header or footer says so.
    is_internal: bool,
}

impl Block {
    fn asks(&self) -> bool {
        self.rank == Some(questions::LABELLED) || self.rank.is_some() && self.text.contains('?')
    }
}

impl Document {
    fn new(blocks: Vec<Block>, unit: Unit) -> Self {
        Self { blocks: questions::mark(blocks), unit, blank_pages: Vec::new(), is_internal: false }
    }

    pub fn from_markdown(markdown: &str, lines_above: u64) -> Self {
        let markdown = &*questions::unfold(markdown);
        let parser = Parser::new_ext(markdown, Options::ENABLE_TABLES);
        let links = parser.reference_definitions().iter();
        let links: Vec<_> =
            links.map(|(label, it)| (format!("[{}]", label.to_lowercase()), it.span.clone())).collect();
        let (mut blocks, mut depth) = (Vec::<Block>::new(), 0);
        let (mut at, mut counted) = (lines_above + 1, 0);
        for (event, range) in parser.into_offset_iter() {
            match (&event, blocks.last_mut()) {
                (Event::Start(tag), _) if depth == 0 => {
                    let start = markdown[..range.start].trim_end_matches([' ', '\t']).len();
                    at +=
                        markdown[std::mem::replace(&mut counted, start)..start].matches('\n').count() as u64;
                    let rank = if let Tag::Heading { level, .. } = tag { Some(*level as u32) } else { None };
                    let mut text =
                        if rank.is_some() { "" } else { markdown[start..range.end].trim_end() }.to_owned();
                    // A link's address may be defined in another section.
                    let lower = text.to_lowercase();
                    for (_, definition) in links.iter().filter(|(label, _)| lower.contains(label)) {
                        text.extend(["\n\n", &markdown[definition.clone()]]);
                    }
                    blocks.push(Block { rank, text, at });
                }
                (Event::Text(text) | Event::Code(text), Some(last)) if last.rank.is_some() => {
                    last.text.push_str(text)
                }
                (Event::SoftBreak, Some(last)) if last.rank.is_some() => last.text.push(' '),
                _ => {}
            }
            depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        }
        blocks.retain(|block| !block.text.trim().is_empty());
        Self::new(blocks, Unit::Line)
    }

    /// Is it a page of separate answers, and not one article with sections?
    pub fn is_list_of_topics(&self, title: &str) -> bool {
        let count = |test: fn(&Block) -> bool| self.blocks.iter().filter(|block| test(block)).count();
        let says_so =
            regex!(r"(?i)\b(faqs?|q ?& ?a|(asked|common) questions|knowledge base)\b").is_match(title);
        let topics = count(|block| block.rank > Some(1));
        let is_one_question = self.blocks.split_first().is_some_and(|(first, rest)| {
            first.asks() && rest.iter().all(|it| it.rank.is_none() || it.rank > first.rank)
        });
        let is_of_questions = count(Block::asks) > 1 && 2 * count(Block::asks) >= topics;
        !is_one_question
            && (count(|block| block.rank == Some(1)) > 1 || is_of_questions || says_so && topics > 0)
    }
}
