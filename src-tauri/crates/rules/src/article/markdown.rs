//! Markdown to lines of plain text, word for word.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::words;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Text,
    Heading,
    /// A heading that cannot be quoted, because it ran into the text after it.
    LostHeading,
    /// Text that helps to find the entry and cannot be quoted.
    Lost,
    Item {
        marker: String,
        depth: usize,
    },
    /// A line of code or a row of a table, which is never split into sentences.
    Verbatim,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub kind: Kind,
    pub text: String,
    pub opens_paragraph: bool,
}

pub(crate) fn lines(markdown: &str) -> Vec<Line> {
    let mut reader = Reader {
        markdown,
        lines: Vec::new(),
        line: Line { kind: Kind::Text, text: String::new(), opens_paragraph: true },
        lists: Vec::new(),
        links: Vec::new(),
        in_code: false,
        html: String::new(),
        cells_in_row: 0,
    };
    for (event, at) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        reader.read(event, at);
    }
    reader.end_line();
    reader.lines
}

struct Reader<'a> {
    markdown: &'a str,
    lines: Vec<Line>,
    line: Line,
    /// The next number of each open list; `None` for bullets.
    lists: Vec<Option<u64>>,
    /// The address of each open link.
    links: Vec<String>,
    in_code: bool,
    /// An HTML block arrives line by line, and is read once it is whole.
    html: String,
    cells_in_row: usize,
}

impl Reader<'_> {
    fn read(&mut self, event: Event, at: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(tag, at),
            Event::End(tag) => self.end(tag, at),
            Event::Text(text) if self.in_code => {
                for part in text.split_inclusive('\n') {
                    self.line.kind = Kind::Verbatim;
                    self.push_raw(part);
                }
            }
            Event::Text(text) => {
                if self.follows_path_separator(at.start) {
                    self.line.text.push('\\');
                }
                self.line.text.push_str(&text);
            }
            Event::Code(text) => self.line.text.push_str(&text),
            Event::Html(html) => self.html.push_str(&html),
            Event::InlineHtml(html) => self.push_html(&html),
            Event::SoftBreak if self.is_wrapped(at.end) => self.line.text.push(' '),
            Event::SoftBreak | Event::HardBreak | Event::Rule => self.end_line(),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag, at: Range<usize>) {
        match tag {
            Tag::Paragraph | Tag::HtmlBlock | Tag::Table(_) => self.open_block(),
            Tag::CodeBlock(_) => {
                self.open_block();
                self.in_code = true;
            }
            Tag::Heading { .. } => {
                self.open_block();
                self.line.kind = Kind::Heading;
            }
            Tag::List(first) => {
                self.end_line();
                self.lists.push(first);
            }
            Tag::Item => {
                self.end_line();
                let written = regex!(r"^\s*([0-9]+\))").captures(&self.markdown[at]);
                let marker = match self.lists.last_mut() {
                    _ if let Some(written) = written => written[1].to_owned(),
                    Some(Some(number)) => format!("{}.", std::mem::replace(number, *number + 1)),
                    _ => "-".to_owned(),
                };
                self.line.kind = Kind::Item { marker, depth: self.lists.len().saturating_sub(1) };
            }
            Tag::TableHead | Tag::TableRow => (self.line.kind, self.cells_in_row) = (Kind::Verbatim, 0),
            Tag::TableCell => {
                self.line.text.push_str(if self.cells_in_row > 0 { " | " } else { "" });
                self.cells_in_row += 1;
            }
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.links.push(dest_url.into_string());
            }
            Tag::Emphasis => self.keep_literal_mark(at, 1),
            Tag::Strong => self.keep_literal_mark(at, 2),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, at: Range<usize>) {
        match tag {
            TagEnd::Link | TagEnd::Image => {
                let address = self.links.pop().unwrap_or_default();
                let shown = address.trim_start_matches("mailto:");
                if !shown.starts_with('#') && !self.line.text.ends_with(shown) {
                    self.line.text.push_str(&format!(" ({address})"));
                }
            }
            TagEnd::Emphasis => self.keep_literal_mark(at, 1),
            TagEnd::Strong => self.keep_literal_mark(at, 2),
            TagEnd::TableCell => {}
            TagEnd::HtmlBlock => {
                let html = std::mem::take(&mut self.html);
                self.push_html(&html);
                self.end_line();
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            _ => {
                self.end_line();
                self.in_code = false;
                self.line.kind = Kind::Text;
            }
        }
    }

    fn open_block(&mut self) {
        if !self.line.text.is_empty() {
            self.end_line();
        }
        self.line.opens_paragraph = self.lists.is_empty();
    }

    fn end_line(&mut self) {
        if words::collapse_spaces(&self.line.text).is_empty() {
            self.line.text.clear();
            return;
        }
        // Further lines of a list item are indented under it, with no marker of their own.
        let next = Line { kind: Kind::Text, text: String::new(), opens_paragraph: false };
        let mut line = std::mem::replace(&mut self.line, next);
        if line.kind == Kind::Text && !self.lists.is_empty() {
            line.kind = Kind::Item { marker: String::new(), depth: self.lists.len() };
        }
        line.text.truncate(line.text.trim_end().len());
        self.lines.push(line);
    }

    fn push_raw(&mut self, text: &str) {
        for part in text.split_inclusive('\n') {
            self.line.text.push_str(part);
            if part.ends_with('\n') {
                self.end_line();
            }
        }
    }

    /// Comments, scripts and formatting tags go. What only looks like a tag, such as `<hostname>`, stays.
    fn push_html(&mut self, html: &str) {
        let replacements = [
            (regex!(r"(?s)<!--.*?(?:-->|$)|<script\b.*?</script>|<style\b.*?</style>"), ""),
            (regex!(r"</t[dh]>\s*<t[dh](?:\s[^>]*)?>"), " | "),
            (regex!(r"</?(?:br|p|div|li|ol|ul|pre|h[1-6]|table|thead|tbody|tr)(?:\s[^>]*)?/?>"), "\n"),
            (regex!(r"</?(?:a|b|i|u|em|img|kbd|code|span|strong|td|th)(?:\s[^>]*)?/?>"), ""),
            // Struck-out words must not come to look as if they still held.
            (regex!(r"</?del>"), "~~"),
        ];
        let replace =
            |text: String, (tag, with): (&regex::Regex, &str)| tag.replace_all(&text, with).into_owned();
        self.push_raw(&html_escape::decode_html_entities(
            &replacements.into_iter().fold(html.to_owned(), replace),
        ));
    }

    /// Marks inside a word or a path, as in `2*3*4` or `logs/*.txt tmp/*`, are not emphasis.
    fn keep_literal_mark(&mut self, at: Range<usize>, width: usize) {
        let joins = |c: char| c.is_alphanumeric() || matches!(c, '/' | '\\');
        if self.markdown[..at.start].ends_with(joins) || self.markdown[at.end..].starts_with(joins) {
            self.line.text.push_str(&self.markdown[at.start..at.start + width]);
        }
    }

    /// In `\\server\share` and `C:\logs\*`, a backslash before punctuation is not an escape.
    fn follows_path_separator(&self, at: usize) -> bool {
        let (before, after) = self.markdown.split_at(at);
        if !before.ends_with('\\') || !after.starts_with(|c: char| c.is_ascii_punctuation()) {
            return false;
        }
        let in_word = |c: &char| !c.is_whitespace();
        let mut word: Vec<char> = before.chars().rev().take(260).take_while(in_word).collect();
        word.reverse();
        word.extend(after.chars().take(260).take_while(in_word));
        word.windows(2).any(|pair| pair[0] == '\\' && pair[1].is_alphanumeric())
    }

    /// Was this line broken only to fit a margin?
    fn is_wrapped(&self, next: usize) -> bool {
        let text = self.line.text.trim_end();
        let last = text.rsplit(' ').next().unwrap_or(text);
        let carries_on =
            self.markdown[next..].trim_start().starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit());
        let is_prose = words::count(text) >= 7 && last.ends_with(char::is_alphanumeric);
        last.ends_with(',') || words::is_function_word(last) || is_prose && carries_on
    }
}
