//! A part of a page to Markdown, without what a reply cannot show.

use deskhand_rules::regex;
use dom_query::Selection;
use htmd::HtmlToMarkdown;
use htmd::options::{BulletListMarker, NestingDepthLimit, Options};
use url::Url;

use super::HEADINGS;
use crate::faq::document::paragraphs::shifted;

const MOST_DEPTH: usize = 200;
const MOST_SPAN: usize = 50;
const UNQUOTABLE: &str = "script, style, noscript, template, svg, img, picture, video, audio, iframe, input, select, \
    textarea, del, s, strike, [style*=line-through], [aria-hidden=true]:not(div, section, dd, p), a.headerlink, a.anchor, \
    [class*=material-icons], [class*=material-symbols], sup:has(a[href^='#'])";
/// Stands in for a backslash, which the converter would double.
const BACKSLASH: &str = "\u{e05c}";

/// A cell that holds only an icon says yes or no.
fn cell_html(cell: &Selection) -> String {
    let html = cell.inner_html().to_string();
    if !cell.text().trim().is_empty() {
        html
    } else if regex!(r"(?i)\b(times|xmark|cross|close|error|no)\b").is_match(&html) {
        "No".to_owned()
    } else if regex!(r"(?i)\b(check(mark)?|tick|yes)\b").is_match(&html) {
        "Yes".to_owned()
    } else {
        String::new()
    }
}

/// Gives the table a header, and repeats each merged cell in every place that it covers.
fn square(table: &Selection) {
    let mut grid = Vec::<Vec<Option<String>>>::new();
    let rows = table.select("tr");
    grid.resize(rows.length(), Vec::new());
    for (top, row) in rows.iter().enumerate() {
        for cell in row.children().iter() {
            let span =
                |name| cell.attr(name).and_then(|it| it.parse().ok()).unwrap_or(1usize).clamp(1, MOST_SPAN);
            let left = grid[top].iter().position(Option::is_none).unwrap_or(grid[top].len());
            for row in grid[top..].iter_mut().take(span("rowspan")) {
                row.resize(row.len().max(left + span("colspan")), None);
                row[left..left + span("colspan")].fill(Some(cell_html(&cell)));
            }
        }
    }
    let line = |(n, row): (usize, &Vec<Option<String>>)| {
        let tag = if n == 0 { "th" } else { "td" };
        row.iter().fold("<tr>".to_owned(), |html, cell| {
            format!("{html}<{tag}>{}</{tag}>", cell.as_deref().unwrap_or_default())
        })
    };
    let (caption, rows) =
        (table.select("caption").inner_html(), grid.iter().enumerate().map(line).collect::<String>());
    table.replace_with_html(format!("<p>{caption}</p><table>{rows}</table>"));
}

pub(super) fn markdown(root: &Selection, address: Option<&str>) -> Result<String, String> {
    for table in root.select("table").iter() {
        let lays_out =
            table.select(&format!("table, {HEADINGS}")).exists() || table.select("tr").length() < 2;
        if lays_out || !table.select("td + td, th + td").exists() {
            let sections = table.children();
            [sections.children().children(), sections.children(), sections, table]
                .iter()
                .for_each(|it| it.rename("div"));
        } else {
            square(&table);
        }
    }
    root.select(UNQUOTABLE).remove();
    root.select("sup, sub").iter().for_each(|it| it.set_text(&shifted(&it.text(), it.is("sup"))));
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
