//! HTML: a page without its furniture, its schema.org questions, and HTML within a cell.

mod content;
mod convert;

use std::collections::HashSet;
use std::path::Path;

use content::content;
use convert::markdown;
use deskhand_rules::{regex, words};
use dom_query::Document as Dom;
use serde_json::Map;

use super::{Document, Unit};
use crate::faq::entry::{self, Field};
use crate::faq::{Found, json};
use crate::record::Record;

const HEADINGS: &str = "h1, h2, h3, h4, h5, h6";

/// A text without its tags and entities.
pub(in crate::faq) fn plain(html: &str) -> String {
    Dom::fragment(html).root().text().to_string()
}

/// Markdown for a text that is HTML or has links in HTML. Any other stays as it is.
pub(in crate::faq) fn within_text(text: &str, address: Option<&str>) -> Result<String, String> {
    let tag = regex!(
        r"(?i)</?(?:p|div|span|br|ul|ol|li|table|h[1-6]|section|article|a|b|strong|em)(?:\s[^<>]*)?/?>"
    );
    if tag.find(text).is_some_and(|first| first.start() == 0 || !text.contains(['\n', '`', '*'])) {
        return markdown(&Dom::from(text).select("body"), address);
    }
    let link = regex!(r#"(?is)<a\s[^>]*?href=["']([^"'\s]+)["'][^>]*>(.*?)</a>"#);
    Ok(link.replace_all(text, "[$2]($1)").into_owned())
}

/// The questions that the page declares for search engines.
fn declared(page: &Dom, address: Option<&str>) -> Vec<Result<Record<Field>, String>> {
    let scripts = page.select("script[type='application/ld+json']");
    // Pages often leave line breaks in the strings, which JSON forbids.
    let data = scripts
        .iter()
        .filter_map(|script| serde_json::from_str(&script.text().replace(['\n', '\t'], " ")).ok());
    let mut records: Vec<_> = data.flat_map(|root| json::linked_data(&root, address)).collect();
    for question in page.select("[itemtype$='schema.org/Question']").iter() {
        let name = question.select("[itemprop=name]").first().text().to_string();
        let answer = markdown(&question.select("[itemprop=acceptedAnswer]").first(), address);
        records.push(
            answer.map(|answer| [("question", name.into()), ("answer", answer.into())].into_iter().collect()),
        );
    }
    records
}

pub(in crate::faq) fn read(html: &str, name: &Path) -> Result<Vec<Found>, String> {
    let page = Dom::from(html);
    let canonical = page.select("link[rel=canonical]").attr("href");
    let address =
        canonical.or(page.select("meta[property='og:url']").attr("content")).filter(|it| it.contains("://"));
    let address = address.as_deref();
    let shared = Map::from_iter(address.map(|address| ("url".to_owned(), address.into())));
    let (declared, title) = (declared(&page, address), page.select("title").first().text());

    let mut text = markdown(&content(&page), address)?;
    if !regex!("(?m)^#").is_match(&text) {
        text = format!("# {}\n\n{text}", words::collapse_spaces(&title));
    }
    let mut found =
        Document { unit: Unit::Section, ..Document::from_markdown(&text, 0) }.entries(name, &shared);
    if declared.is_empty() {
        return Ok(found);
    }
    // The page itself has the lists and links that a declared answer often lacks, and is what customers read.
    let question =
        |record: &Result<Record<Field>, String>| record.as_ref().ok()?.text(Field::Question).ok()?;
    let key = |record: &Result<_, _>| question(record).map(|it| entry::id_from(&it));
    let asked: HashSet<_> = declared.iter().filter_map(key).collect();
    let is_list = regex!(r"(?i)\b(faqs?|questions|help)\b").is_match(&title);
    for (_, record) in
        found.iter_mut().filter(|(_, it)| !is_list && key(it).is_some_and(|key| !asked.contains(&key)))
    {
        if let Some(heading) = question(record).filter(|it| !it.contains('?')) {
            *record = Err(format!("\"{heading}\": it is none of the page's questions"));
        }
    }
    // A short heading has got the one above it in front.
    let own_words = |it: String| [entry::id_from(it.rsplit(": ").next().unwrap_or(&it)), entry::id_from(&it)];
    let shown: HashSet<_> =
        found.iter().filter_map(|(_, record)| question(record)).flat_map(own_words).collect();
    let hidden =
        (1..).zip(declared).filter(|(_, record)| key(record).is_none_or(|key| !shown.contains(&key)));
    found.extend(
        hidden.map(|(n, record)| (format!("question {n}"), record.map(|it| it.with(shared.clone())))),
    );
    Ok(found)
}
