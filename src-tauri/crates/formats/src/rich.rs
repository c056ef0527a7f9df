//! A plain reply as HTML, for editors that paste rich text. Every character of it stays text.

use linkify::{LinkFinder, LinkKind};
use maud::{Markup, html};

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Blank,
    Text,
    Bullet,
    Step(u16),
}

/// The kind of a line, and its text without the list's marker.
fn classify(line: &str) -> (Line, &str) {
    let (marker, rest) = line.split_once(' ').unwrap_or_default();
    match marker.strip_suffix('.').and_then(|number| number.parse().ok()).filter(|number| *number < 100) {
        Some(number) => (Line::Step(number), rest),
        None if matches!(marker, "-" | "•") => (Line::Bullet, rest),
        None => (if line.trim().is_empty() { Line::Blank } else { Line::Text }, line),
    }
}

fn linked(text: &str) -> Markup {
    let mut finder = LinkFinder::new();
    finder.kinds(&[LinkKind::Url]);
    html! {
        @for span in finder.spans(text) {
            @let text = span.as_str();
            @if span.kind().is_some() && (text.starts_with("https://") || text.starts_with("http://")) {
                a href=(text) { (text) }
            } @else { (text) }
        }
    }
}

pub fn rich_text(reply: &str) -> String {
    let lines: Vec<_> = reply.lines().map(classify).collect();
    let blocks = lines.chunk_by(|(one, _), (next, _)| match one {
        Line::Step(number) => *next == Line::Step(number + 1),
        _ => one == next,
    });
    let items = |block: &[(Line, &str)]| html! { @for (_, text) in block { li { (linked(text)) } } };
    let page = html! {
        @for block in blocks {
            @match block[0].0 {
                Line::Blank => {}
                Line::Text => p { @for (n, (_, text)) in block.iter().enumerate() { @if n > 0 { br; } (linked(text)) } },
                Line::Bullet => ul { (items(block)) },
                Line::Step(first) => ol start=(first) { (items(block)) },
            }
        }
    };
    page.into_string()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn lists_and_web_links_survive_and_markup_stays_text() {
        assert_eq!(
            rich_text(
                "Hi,\n\n2. Open <b>it</b>.\n3. See (https://a.example/?b&c).\n- file:///x\n\nBest\nSam"
            ),
            "<p>Hi,</p><ol start=\"2\"><li>Open &lt;b&gt;it&lt;/b&gt;.</li>\
             <li>See (<a href=\"https://a.example/?b&amp;c\">https://a.example/?b&amp;c</a>).</li></ol>\
             <ul><li>file:///x</li></ul><p>Best<br>Sam</p>"
        );
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn no_text_becomes_a_tag(reply in "(<img |https://a\\.example/|\"|>|1\\. |\n|\\PC){0,30}") {
            prop_assert!(!rich_text(&reply).contains("<img"));
        }
    }
}
