//! HTML: a page without its furniture, its schema.org questions, and HTML within a cell.

use std::collections::HashSet;
use std::path::Path;

use deskhand_rules::{regex, words};
use dom_query::{Document as Dom, Selection};
use htmd::HtmlToMarkdown;
use htmd::options::{BulletListMarker, NestingDepthLimit, Options};
use serde_json::Map;
use url::Url;

use super::{Document, Unit};
use crate::faq::entry::{self, Field};
use crate::faq::{Found, json};
use crate::record::Record;

const MOST_DEPTH: usize = 200;
const UNQUOTABLE: &str = "script, style, noscript, template, svg, img, picture, video, audio, iframe, input, select, \
    textarea, del, s, strike, [aria-hidden=true]:not(div, section, dd, p), a.headerlink, a.anchor";
const FURNITURE: &str =
    "head, nav, footer, dialog, [role=navigation], [role=banner], [role=contentinfo], [role=search]";
/// How accordions set their questions.
const QUESTIONS: &str = "summary, dt, button[aria-expanded], button[aria-controls], [role=heading], [class*=question i], \
    [class*=accordion i]";
const HEADINGS: &str = "h1, h2, h3, h4, h5, h6";
/// Stands in for a backslash, which the converter would double.
const BACKSLASH: &str = "\u{e05c}";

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

fn markdown(root: &Selection, address: Option<&str>) -> Result<String, String> {
    root.select(UNQUOTABLE).remove();
    let base = address.and_then(|address| Url::parse(address).ok());
    for link in root.select("a").iter() {
        link.remove_attr("title");
        let target =
            link.attr("href").filter(|href| !href.starts_with('#') && !link.text().trim().is_empty());
        let whole = target.and_then(|href| Url::options().base_url(base.as_ref()).parse(&href).ok());
        match whole.filter(|url| matches!(url.scheme(), "http" | "https" | "mailto")) {
            Some(url) => link.set_attr("href", url.as_str()),
            None => link.rename("span"),
        }
    }
    for table in root.select("table").iter() {
        let first_row = table.select("tr").first();
        if table.select(&format!("table, {HEADINGS}")).exists() || first_row.children().length() < 2 {
            // It only lays the page out.
            table.select("tbody, thead, tr, td, th").rename("div");
            table.rename("div");
        } else {
            first_row.select("td").rename("th");
        }
    }
    let options = Options {
        bullet_list_marker: BulletListMarker::Dash,
        ul_bullet_spacing: 1,
        ol_number_spacing: 1,
        pad_table_cells: false,
        bare_pre_as_code_block: true,
        nesting_depth_limit: NestingDepthLimit::Error(MOST_DEPTH),
        ..Options::default()
    };
    let html: String = root.iter().map(|part| part.inner_html().replace('\\', BACKSLASH) + "\n").collect();
    let converted = HtmlToMarkdown::builder().options(options).build().convert(html.as_str());
    let text = converted.map_err(|_| format!("its tags are nested over the limit of {MOST_DEPTH} deep"))?;
    // A path is read back as it stands, and a price needs no escape.
    let as_written = |found: &regex::Captures| found[0].replace('\\', "").replace(BACKSLASH, "\\");
    Ok(regex!(r"\S*\u{e05c}\S*|\\\$").replace_all(&text, as_written).replace('\u{a0}', " "))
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

/// What is left of the page without menus, banners and buttons, with every question as a heading.
fn content<'a>(page: &'a Dom) -> Selection<'a> {
    page.select(FURNITURE).remove();
    let is_furniture = regex!(
        r"(?i)(?:^|[\s_-])(?:breadcrumbs?|cookies?[_-]?(?:banner|notice|bar|consent)|consent|sidebar|navbar|skip[_-](?:link|nav\w*)|social|share|votes?|feedback|newsletter|toc|site[_-]header|footer|related[_-]articles|article[_-](?:meta|author|relatives|comments))(?:$|[\s_-])"
    );
    let whole = page.select("body").text().len();
    for part in page.select("body [class], body [id], header, aside").iter() {
        let is_named =
            [part.attr("class"), part.attr("id")].iter().flatten().any(|name| is_furniture.is_match(name));
        let is_outside = part.is("header, aside") && !part.is("main *, article *, section *, details *");
        // A wrapper of the whole page may be called "has-sidebar", and a question "how-to-share".
        if (is_named || is_outside) && 2 * part.text().len() < whole && !is_or_has_question(&part) {
            part.remove();
        }
    }
    for question in page.select(QUESTIONS).iter() {
        let text = question.text();
        let is_one_line =
            question.is("summary, button") || text.trim().trim_end_matches(['+', ' ']).ends_with('?');
        let is_innermost = !question.select(&format!("{HEADINGS}, p + p, ul, ol")).exists();
        if is_one_line
            && is_innermost
            && !question.is(":is(h1, h2, h3, h4, h5, h6) *")
            && !question.is(HEADINGS)
        {
            question.set_text(words::collapse_spaces(&text).trim_end_matches(['+', ' ']));
            question.rename("h6");
        }
    }
    page.select("button")
        .iter()
        .filter(|it| !it.is(":is(h1, h2, h3, h4, h5, h6) *"))
        .for_each(|it| it.remove());
    let main = page.select("main, [role=main]").first();
    if main.exists() { main } else { page.select("body") }
}

fn is_or_has_question(part: &Selection) -> bool {
    let asks =
        |it: Selection| it.text().trim().ends_with('?') && !regex!("(?i)helpful|useful").is_match(&it.text());
    part.is(HEADINGS) || part.select(&format!("{HEADINGS}, summary")).iter().any(asks)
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
    found.retain(|(_, it)| {
        key(it).is_some_and(|key| asked.contains(&key)) || question(it).is_some_and(|it| it.contains('?'))
    });
    let shown: HashSet<_> = found.iter().filter_map(|(_, record)| key(record)).collect();
    let hidden =
        (1..).zip(declared).filter(|(_, record)| key(record).is_none_or(|key| !shown.contains(&key)));
    found.extend(
        hidden.map(|(n, record)| (format!("question {n}"), record.map(|it| it.with(shared.clone())))),
    );
    Ok(found)
}
