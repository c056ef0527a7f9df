//! What a page says: without its menus and banners, and with every question as a heading.

use std::collections::HashMap;

use deskhand_rules::{regex, words};
use dom_query::{Document as Dom, Selection};

use super::HEADINGS;

const FURNITURE: &str = "head, footer, dialog, [role=dialog], [role=navigation], [role=banner], [role=contentinfo], \
    [role=search], nav:not(:has(p)), nav:has(a ~ a, li a), p:has(a[id^=cmnt][href^='#cmnt_ref']), [class*=material-icons]";
/// What opens an accordion's panel, whether or not it asks.
const TOGGLES: &str = "summary, [aria-expanded][aria-controls], button[aria-expanded], [data-toggle=collapse], \
    [data-bs-toggle=collapse], [role=heading], [itemtype$=Question] [itemprop=name]:not([itemprop=acceptedAnswer] *)";
const IN_HEADING: &str = ":is(h1, h2, h3, h4, h5, h6) *";
const MOST_WORDS: usize = 50;

fn text(part: &Selection) -> String {
    words::collapse_spaces(&part.text()).trim_matches(['+', ' ']).to_owned()
}

pub(super) fn content(page: &Dom) -> Selection<'_> {
    let styles = page.select("style").text();
    for struck in regex!(r"(?:^|\})\s*(\.[A-Za-z][\w-]*)\s*\{[^}]*line-through").captures_iter(&styles) {
        page.select(&struck[1]).remove();
    }
    page.select(FURNITURE).remove();
    drop_named_furniture(page);
    for question in page.select(TOGGLES).iter().chain(set_like_questions(page)) {
        let holds_more = question.select(&format!("{HEADINGS}, p + p, ul, ol")).exists();
        if !holds_more
            && !question.is(IN_HEADING)
            && !question.is(HEADINGS)
            && words::count(&question.text()) <= MOST_WORDS
        {
            question.set_text(&text(&question));
            question.rename("h6");
        }
    }
    // What follows a question and is hidden is its answer. What follows an answer and is hidden is not for readers.
    page.select(":is(p, ul, ol, table) + :is([style*='display:none'], [style*='display: none']):not(:has(h2, h3, h4, h5, h6))").remove();
    page.select(&format!("button:not({IN_HEADING}, p *, li *, td *), button[role=tab]")).remove();
    page.select("li:has(h2, h3, h4, h5, h6), ul:has(h2, h3, h4, h5, h6), ol:has(h2, h3, h4, h5, h6)")
        .rename("div");
    let main = page.select("main, [role=main]").first();
    if main.exists() { main } else { page.select("body") }
}

fn drop_named_furniture(page: &Dom) {
    let is_furniture = regex!(
        r"(?i)(?:^|[\s_-])(?:breadcrumbs?|cookies?[_-]?(?:banner|notice|bar|consent)|consent|sidebar|navbar|skip[_-](?:to|link|nav\w*)|social|share|sharing|votes?|feedback|newsletter|toc|site[_-]header|footer|comments|page[_-]metadata|related[_-]articles|article[_-](?:meta|author|relatives))(?:$|[\s_-])"
    );
    let whole = page.select("body").text().len();
    for part in page.select("body [class], body [id], header, aside").iter() {
        let is_named =
            [part.attr("class"), part.attr("id")].iter().flatten().any(|name| is_furniture.is_match(name));
        let is_outside = part.is("header, aside") && !part.is("main *, article *, section *, details *");
        let asks =
            |it: Selection| text(&it).ends_with('?') && !regex!("(?i)helpful|useful").is_match(&it.text());
        // A wrapper of the whole page may be called "has-sidebar", and a question "how-to-share".
        if (is_named || is_outside)
            && 2 * part.text().len() < whole
            && !part.is(&format!("{HEADINGS}, {TOGGLES}, [role=region], .collapse"))
            && !part.select(&format!("{HEADINGS}, {TOGGLES}")).iter().any(asks)
        {
            part.remove();
        }
    }
}

/// Where most of the lines of one tag and class ask, they are all questions, "Gift cards" too.
fn set_like_questions(page: &Dom) -> Vec<Selection<'_>> {
    let mut kinds = HashMap::<String, Vec<Selection>>::new();
    for part in page.select("body :is(div, p, dt, label, strong, b, a, span):not(table *)").iter() {
        let (own, next) = (text(&part), text(&part.next_sibling()));
        let is_whole_line = part.parent().immediate_text().trim().is_empty() && text(&part.parent()) != own;
        if own.is_empty() || words::count(&own) > MOST_WORDS || next.is_empty() || !is_whole_line {
            continue;
        }
        let chain =
            std::iter::once(part.clone()).chain(part.select("*").iter().filter(|inner| text(inner) == own));
        let name = |it: Selection| {
            let class = it.attr("class").unwrap_or_default();
            format!(
                "{} {} ",
                it.nodes()[0].node_name().unwrap_or_default(),
                class.split(' ').next().unwrap_or_default()
            )
        };
        kinds.entry(chain.map(name).collect()).or_default().push(part);
    }
    let asks = |part: &Selection| text(part).ends_with('?') && !text(&part.next_sibling()).ends_with('?');
    kinds.retain(|kind, parts| {
        let asking = parts.iter().filter(|it| asks(it)).count();
        let enough = if kind.to_lowercase().contains("question") || kind.starts_with("dt ") { 1 } else { 2 };
        !matches!(&**kind, "p  " | "div  ") && asking >= enough && 2 * asking >= parts.len()
    });
    kinds.into_values().flatten().filter(|part| !text(part).ends_with(['.', ':'])).collect()
}
