//! Paragraphs that have a look but no markup, to Markdown blocks. DOCX, PDF and plain text share this.

use std::collections::HashMap;

use deskhand_rules::{regex, words};

use super::Block;
use super::questions::has_label;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Look {
    /// In half points.
    pub size: u16,
    /// All of it is bold, or in another face than the running text.
    pub stands_out: bool,
}

/// Text, with the address that each part links to.
#[derive(Clone, Debug, Default)]
pub(super) struct Spans(Vec<(String, Option<String>)>);

#[derive(Clone, Debug, Default)]
pub(super) struct Paragraph {
    pub spans: Spans,
    pub look: Look,
    /// The level of a heading that the file itself marks as one.
    pub level: Option<u8>,
    /// How deep in a list it would be. Its text starts with its marker.
    pub depth: usize,
    pub at: u64,
}

pub(super) enum Part {
    Paragraph(Paragraph),
    /// A table's cells, with line breaks between their paragraphs.
    Row(Vec<Spans>, u64),
}

impl Spans {
    pub fn of(text: &str, link: Option<&str>) -> Self {
        Self(vec![(text.to_owned(), link.map(str::to_owned))])
    }

    pub fn push(&mut self, text: &str, link: Option<&str>) {
        match self.0.last_mut() {
            Some((last, its_link)) if its_link.as_deref() == link => last.push_str(text),
            _ => self.0.push((text.to_owned(), link.map(str::to_owned))),
        }
    }

    /// A link that goes on after the `joint` stays one link.
    pub fn append(&mut self, joint: &str, other: &Self) {
        if let Some((last, _)) = self.0.last_mut() {
            last.truncate(last.trim_end().len());
            last.push_str(joint);
        }
        other.0.iter().for_each(|(text, link)| self.push(text, link.as_deref()));
    }

    pub fn drop_hyphen(&mut self) {
        self.0
            .last_mut()
            .into_iter()
            .for_each(|(last, _)| last.truncate(last.trim_end_matches([' ', '-', '\u{ad}']).len()));
    }

    pub fn plain(&self) -> String {
        words::collapse_spaces(&self.0.iter().map(|(text, _)| text.as_str()).collect::<String>())
    }

    fn lines(&self) -> Vec<String> {
        let span = |(text, link): &(String, Option<String>)| {
            // A path is read back as it stands.
            let escaped =
                regex!(r"(\S*\\\w\S*)|([*`<|]|\b_|_\b|\]\()").replace_all(text, |found: &regex::Captures| {
                    format!("{}{}", if found.get(1).is_some() { "" } else { "\\" }, &found[0])
                });
            match link.as_deref().filter(|link| {
                regex!("^(?i:https?|mailto):").is_match(link) && text.contains(char::is_alphanumeric)
            }) {
                Some(link) => {
                    let words = escaped.trim().trim_end_matches(['.', ',', ';', ':']);
                    escaped.replacen(
                        words,
                        &format!(
                            "[{words}]({})",
                            link.replace(' ', "%20").replace('(', "%28").replace(')', "%29")
                        ),
                        1,
                    )
                }
                None => escaped.into_owned(),
            }
        };
        let text = self.0.iter().map(span).collect::<String>().replace('\u{ad}', "");
        let tidy = |line: &str| {
            // Symbol fonts draw bullets and icons from private code points.
            let bulleted = regex!(r"^\p{Co}").replace(line.trim_start(), "• ");
            let line = words::collapse_spaces(&regex!(r"\p{Co}").replace_all(&bulleted, ""));
            regex!(r"^[#>]").replace(&line, r"\$0").into_owned()
        };
        text.lines().map(tidy).filter(|line| !matches!(&**line, "" | "•" | "." | ",")).collect()
    }
}

/// Digits above or below the line, which must not run into the number before them.
pub(super) fn shifted(text: &str, is_raised: bool) -> String {
    let digits = if is_raised { "⁰¹²³⁴⁵⁶⁷⁸⁹" } else { "₀₁₂₃₄₅₆₇₈₉" };
    text.chars()
        .map(|it| it.to_digit(10).and_then(|n| digits.chars().nth(n as usize)).unwrap_or(it))
        .collect()
}

/// A list's marker as Markdown has it, and the rest of the line.
pub(super) fn item(line: &str) -> Option<(&str, &str)> {
    let found = regex!(r"^(?:(?<number>[0-9]{1,3}[.)]) |[•◦▪▫■●○‣·\u{f000}-\u{f0ff}] ?|(?:\\?\*|[-–o§]) )")
        .captures(line)?;
    Some((found.name("number").map_or("-", |number| number.as_str()), &line[found.get_match().end()..]))
}

pub(super) fn commonest<T: std::hash::Hash + Ord + Clone>(
    weighed: impl Iterator<Item = (T, usize)>,
) -> Option<T> {
    let mut counts = HashMap::<T, usize>::new();
    weighed.for_each(|(it, weight)| *counts.entry(it).or_default() += weight);
    counts.into_iter().max_by_key(|(it, count)| (*count, it.clone())).map(|(it, _)| it)
}

/// The look that most of the words have.
fn running_look(parts: &[Part]) -> Look {
    let weighed = parts.iter().filter_map(|part| {
        let Part::Paragraph(Paragraph { spans, look, level: None, .. }) = part else { return None };
        let text = spans.plain();
        Some((*look, if text.ends_with('?') { 0 } else { text.len() }))
    });
    commonest(weighed).unwrap_or_default()
}

fn rank(paragraph: &Paragraph, text: &str, running: Look, is_introduced: bool) -> Option<u32> {
    let Look { size, stands_out } = paragraph.look;
    let (length, asks) = (words::count(text), text.contains('?'));
    let is_title =
        length <= 12 && !text.ends_with(['.', ',', ';', ':', '!']) && !text.starts_with(char::is_lowercase);
    let is_larger = size > running.size + 1 && (is_title || asks || length <= 25 && !text.ends_with('.'));
    let is_marked = stands_out
        && !running.stands_out
        && size >= running.size
        && (asks || is_title && !is_introduced && item(text).is_none());
    (paragraph.level.is_some() || length <= 50 && (is_larger || is_marked))
        .then(|| 16 * u32::from(u16::MAX - size) + u32::from(paragraph.level.unwrap_or(15)) + 1)
}

/// Two columns of labels and prose read better as prose, unless they are questions and answers.
fn table(rows: &[Vec<Vec<String>>]) -> String {
    let is_prose = |row: &Vec<Vec<String>>| row.len() == 2 && words::count(&row[1].join(" ")) > 12;
    let has_header = rows[0].len() == 2 && rows[0].iter().all(|cell| words::count(&cell.join(" ")) <= 2);
    let is_stacked =
        rows[0].len() == 2 && rows.iter().any(|row| regex!("^(?i:a|answer):?$").is_match(&row[0].concat()));
    if rows.len() == 1 && rows[0].len() != 2 {
        return rows[0].concat().join(" ");
    } else if rows.len() == 1 || is_stacked || !has_header && rows.iter().any(is_prose) {
        let labelled = |row: &Vec<Vec<String>>| match row[0].join(" ").trim_end_matches(':') {
            "" => row.concat().join("\n\n"),
            question if question.ends_with('?') => {
                format!("**{question}**\n{}", row[1..].concat().join("\n\n"))
            }
            label => format!("{label}: {}", row[1..].concat().join("\n\n")),
        };
        return rows.iter().map(labelled).collect::<Vec<_>>().join("\n\n");
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(1);
    let line = |row: &Vec<Vec<String>>| {
        let cells = (0..width).map(|n| row.get(n).map(|cell| cell.join(" ")).unwrap_or_default());
        format!("| {} |", cells.collect::<Vec<_>>().join(" | "))
    };
    // Each page of a long table may repeat its header.
    let mut lines: Vec<String> =
        rows[..1].iter().chain(rows.iter().filter(|row| **row != rows[0])).map(line).collect();
    lines.insert(1, format!("|{}", " - |".repeat(width)));
    lines.join("\n")
}

/// Has a picture, or someone's return key, cut a sentence in two?
fn is_cut_short(above: &str, text: &str) -> bool {
    let length = words::count(above.lines().last().unwrap_or_default());
    let carries_on = regex!(r"^\p{Ll}+(?:[ ,]|\.$)").is_match(text) && !has_label(text);
    carries_on && length >= 6 && above.ends_with(|c: char| c.is_alphanumeric() || c == ',')
}

pub(super) fn blocks(parts: &[Part]) -> Vec<Block> {
    let (running, mut blocks) = (running_look(parts), Vec::<Block>::new());
    // How deep the last item was, while a list is open.
    let mut list: Option<usize> = None;
    for run in parts.chunk_by(|one, next| matches!((one, next), (Part::Row(..), Part::Row(..)))) {
        let paragraph = match &run[0] {
            Part::Paragraph(paragraph) => paragraph,
            Part::Row(_, at) => {
                let cells = |part: &Part| {
                    if let Part::Row(cells, _) = part {
                        cells.iter().map(Spans::lines).collect()
                    } else {
                        Vec::new()
                    }
                };
                let rows: Vec<Vec<Vec<String>>> =
                    run.iter().map(cells).filter(|row| !row.concat().is_empty()).collect();
                blocks.extend((!rows.is_empty()).then(|| Block { rank: None, text: table(&rows), at: *at }));
                list = None;
                continue;
            }
        };
        let (lines, plain, at) = (paragraph.spans.lines(), paragraph.spans.plain(), paragraph.at);
        let is_introduced = blocks.last().is_some_and(|last| last.rank.is_none() && last.text.ends_with(':'));
        let is_contents_line = regex!(r"(?:\. ?|…){5,}\s*[0-9ivx]+$").is_match(&plain);
        if lines.is_empty() || !plain.contains(char::is_alphanumeric) || is_contents_line {
            continue;
        } else if let Some(rank) = rank(paragraph, &plain, running, is_introduced) {
            blocks.push(Block { rank: Some(rank), text: plain, at });
            list = None;
        } else if let Some((marker, rest)) = item(&lines[0]) {
            let depth = list.map_or(0, |last| paragraph.depth.min(last + 1));
            let indent = "    ".repeat(depth);
            let more: String = lines[1..].iter().map(|line| format!("\\\n{indent}    {line}")).collect();
            let text = format!("{indent}{marker} {rest}{more}");
            match blocks.last_mut().filter(|_| list.is_some()) {
                Some(last) => last.text.extend(["\n", &text]),
                None => blocks.push(Block { rank: None, text, at }),
            }
            list = Some(depth);
        } else {
            for text in lines {
                let is_cut = |last: &&mut Block| last.rank.is_none() && is_cut_short(&last.text, &text);
                match blocks.last_mut().filter(is_cut) {
                    Some(last) => last.text.extend([" ", &text]),
                    None => {
                        blocks.push(Block { rank: None, text, at });
                        list = None;
                    }
                }
            }
        }
    }
    blocks
}
