//! Citations, which are added to a reply as it goes out.

use crate::check::Reviewed;
use crate::entry::Entry;
use crate::stationery::CitationStyle;

/// A reply with its citation marks, and the lines that go under it.
#[derive(Debug, PartialEq, Eq)]
pub struct Cited {
    pub body: String,
    pub footer: String,
}

/// Cites those of the `entries` that the reply's `sentences` draw on.
pub fn cite(reply: &str, sentences: &[Reviewed], entries: &[Entry], style: CitationStyle) -> Cited {
    let mut cited: Vec<&Entry> = Vec::new();
    let (mut body, mut rest) = (String::new(), reply);
    for run in sentences.chunk_by(|one, next| one.source == next.source) {
        for sentence in run {
            let end = rest.find(&sentence.text).map_or(0, |start| start + sentence.text.len());
            body.push_str(&rest[..end]);
            rest = &rest[end..];
        }
        let Some(entry) = entries.iter().find(|entry| Some(&entry.id) == run[0].source.as_ref()) else {
            continue;
        };
        let known = cited.iter().position(|known| known.id == entry.id);
        cited.extend(known.is_none().then_some(entry));
        if style == CitationStyle::Numbered {
            body.push_str(&format!(" [{}]", known.map_or(cited.len(), |n| n + 1)));
        }
    }
    let mut footer = Vec::new();
    for (n, Entry { question, url, .. }) in (1..).zip(cited) {
        let line = match (style, url) {
            (CitationStyle::Links, Some(url)) => format!("Read more: {url}"),
            (CitationStyle::Numbered, Some(url)) => format!("[{n}] {question} {url}"),
            (CitationStyle::Numbered, None) => format!("[{n}] {question}"),
            _ => continue,
        };
        footer.extend(Some(line).filter(|line| !footer.contains(line)));
    }
    Cited { body: (body + rest).trim().to_owned(), footer: footer.join("\n") }
}

impl Cited {
    pub fn text(&self) -> String {
        format!("{}\n\n{}", self.body, self.footer).trim_end().to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{Sources, review};

    #[test]
    fn only_what_the_reply_draws_on_is_cited_in_each_style() {
        let entry = |id: &str, answer: &str, url: Option<&str>| Entry {
            id: id.into(),
            question: format!("About {id}?"),
            answer: answer.into(),
            url: url.map(Into::into),
            ..Entry::default()
        };
        let entries = [
            entry("unused", "It is blue.", Some("https://x.example/u")),
            entry("returns", "Returns take a week. They are free.", Some("https://x.example/r")),
            entry("warranty", "The warranty lasts a year.", None),
        ];
        let mut sources = Sources::default();
        entries.iter().for_each(|entry| sources.add(entry));
        let reply =
            "Hello,\n\nThe warranty lasts a year. Returns take a week.\nThey are free.\n\nBest regards\n";
        let cited = |style| cite(reply, &review(reply, &sources, &None).sentences, &entries, style).text();
        assert_eq!(cited(CitationStyle::None), reply.trim());
        assert_eq!(cited(CitationStyle::Links), format!("{reply}\nRead more: https://x.example/r"));
        assert_eq!(
            cited(CitationStyle::Numbered),
            "Hello,\n\nThe warranty lasts a year. [1] Returns take a week.\nThey are free. [2]\n\nBest regards\n\n\
             [1] About warranty?\n[2] About returns? https://x.example/r"
        );
    }
}
