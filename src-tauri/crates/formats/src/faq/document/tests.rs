use std::path::Path;

use proptest::prelude::*;

use crate::Faq;
use crate::faq::tests::{listed, zipped};

const RETURNS: &str = "Can I return it? => You have 30 days from the day of delivery to send the kettle back to Tern Limited.\n\n1. Pack it.\n2. Post it.";
const WARRANTY: &str = "How long is the warranty? => Two years.";

#[track_caller]
fn check(name: &str, bytes: impl AsRef<[u8]>, expected: &[&str]) {
    assert_eq!(listed(name, bytes), expected, "{name}");
}

fn docx(body: &str) -> Vec<u8> {
    let wrap = |root: &str, inner: &str| format!("<w:{root} xmlns:w='w' xmlns:r='r'>{inner}</w:{root}>");
    let styles = "<w:style w:styleId='Titre1'><w:name w:val='heading 1'/></w:style>";
    let lists = "<w:abstractNum w:abstractNumId='0'><w:lvl w:ilvl='0'><w:numFmt w:val='decimal'/></w:lvl></w:abstractNum>\
        <w:num w:numId='1'><w:abstractNumId w:val='0'/></w:num>";
    zipped(&[
        ("word/document.xml", &wrap("document", &format!("<w:body>{body}</w:body>"))),
        ("word/styles.xml", &wrap("styles", styles)),
        ("word/numbering.xml", &wrap("numbering", lists)),
        ("word/_rels/document.xml.rels", "<R><Relationship Id='a' Target='https://tern.example/fees'/></R>"),
    ])
}

fn paragraph(properties: &str, run_properties: &str, text: &str) -> String {
    format!(
        "<w:p><w:pPr>{properties}</w:pPr><w:r><w:rPr>{run_properties}</w:rPr><w:t>{text}</w:t></w:r></w:p>"
    )
}

/// Each page's lines: whether it is bold, where it starts, and its text.
fn pdf(pages: &[&[(bool, u32, u32, &str)]]) -> String {
    let font = |name| format!("<</Type/Font/Subtype/Type1/BaseFont/{name}>>");
    let kids: String = (0..pages.len()).map(|n| format!("{} 0 R ", 3 + 2 * n)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!(
            "<</Type/Pages/Kids[{kids}]/Count {}/MediaBox[0 0 400 600]/Resources<</Font<</false{}/true{}>>>>>>",
            pages.len(),
            font("Helvetica"),
            font("Helvetica-Bold")
        ),
    ];
    for lines in pages {
        let draw = |(is_bold, x, y, text): &(bool, u32, u32, &str)| {
            format!("BT /{is_bold} 10 Tf {x} {} Td ({text}) Tj ET\n", 600 - y)
        };
        let content: String = lines.iter().map(draw).collect();
        objects.push(format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R>>", objects.len() + 2));
        objects.push(format!("<</Length {}>>\nstream\n{content}\nendstream", content.len()));
    }
    let objects: String =
        (1..).zip(objects).map(|(n, object)| format!("{n} 0 obj\n{object}\nendobj\n")).collect();
    format!("%PDF-1.4\n{objects}trailer\n<</Root 1 0 R>>\n%%EOF")
}

#[test]
fn every_kind_of_document_gives_the_same_entries() {
    let sentence = "You have 30 days from the day of delivery to send the kettle back to Tern Limited.";
    let wrapped = sentence.replace(" Tern", "\n   Tern");
    let check = |name, bytes: &[u8]| check(name, bytes, &[RETURNS, WARRANTY]);
    for text in [
        format!(
            "Q: Can I return it?\nA: {wrapped}\n1. Pack it.\n2. Post it.\nQ: How long is the warranty? A: Two years."
        ),
        format!(
            "Question 1: Can I\nreturn it?\n\nAnswer: {wrapped}\n\n1. Pack it.\n2. Post it.\n\nq2. How long is the warranty?\nTwo years."
        ),
        format!(
            "Can I return it?\n{sentence}\n1. Pack it.\n2. Post it.\n\nHow long is the warranty?\nTwo years."
        ),
    ] {
        check("a.txt", text.as_bytes());
    }
    for (open, close) in [("## ", ""), ("**", "**"), ("**Q:** ", "")] {
        let text = format!(
            "# FAQ\n\n{open}Can I return it?{close}\n\n{sentence}\n\n1. Pack it.\n2. Post it.\n\n{open}How long is the warranty?{close}\nTwo years."
        );
        check("a.md", text.as_bytes());
    }
    for (open, between, close) in [
        ("<h2>", "</h2>", ""),
        ("<details><summary>", "</summary>", "</details>"),
        ("<dl><dt>", "</dt><dd>", "</dd></dl>"),
        ("<button aria-expanded=false>", "</button><div hidden>", "</div>"),
        ("<p><strong>", "</strong></p>", ""),
    ] {
        let html = format!(
            "<title>Help</title><header>Tern. We care.</header><nav><h2>Lost?</h2>Menu</nav><h1>FAQ</h1>{open}Can I return it?{between}<p>{wrapped}<img src=a.png></p>\
             <ol><li>Pack it.<li>Post it.</ol>{close}{open}How long is the warranty?{between}<p><del>One</del> Two years.</p>{close}\
             <div class='cookie-banner'>We use cookies.</div><script>let a</script><footer>Tern Limited.</footer>"
        );
        check("a.html", html.as_bytes());
    }
    for (style, look) in [("<w:pStyle w:val='Titre1'/>", ""), ("", "<w:b/>"), ("", "<w:sz w:val='28'/>")] {
        let step = |text| paragraph("<w:numPr><w:numId w:val='1'/></w:numPr>", "", text);
        let changed = "<w:p><w:del><w:r><w:delText>One</w:delText></w:r></w:del><w:ins><w:r><w:t>Two years.</w:t></w:r></w:ins></w:p>";
        let body = [
            paragraph(style, look, "Can I return it?"),
            paragraph("", "", sentence),
            step("Pack it."),
            step("Post it."),
            paragraph(style, look, "How long is the warranty?"),
            changed.to_owned(),
            paragraph("", "<w:vanish/>", "Or three."),
        ];
        check("a.docx", &docx(&body.concat()));
    }
    let pages = pdf(&[
        &[
            (false, 40, 30, "Tern Limited, in confidence"),
            (true, 40, 100, "Can I return it?"),
            (false, 40, 116, "You have 30 days from the day of delivery to send the kettle back to"),
            (false, 40, 128, "Tern Limited."),
            (false, 50, 146, "1. Pack it."),
            (false, 190, 580, "Page 1"),
        ],
        &[
            (false, 40, 30, "Tern Limited, in confidence"),
            (false, 50, 100, "2. Post it."),
            (true, 40, 130, "How long is the warranty?"),
            (false, 40, 146, "Two years."),
            (false, 190, 580, "Page 2"),
        ],
    ]);
    check("a.pdf", pages.as_bytes());
}

#[test]
fn tables_and_links_survive() {
    let table =
        "Fees => See [the list](https://tern.example/fees).\n\n| Plan | Price |\n| - | - |\n| Basic | $5 |";
    let html = "<link rel=canonical href='https://tern.example/help'><h1>Fees</h1><p>See <a href='/fees'>the list</a>.</p>\
        <table><tr><td>Plan<td>Price<tr><td>Basic<td>$5</table>";
    check("a.html", html, &[table]);
    let row = |cells: [&str; 2]| {
        format!("<w:tr>{}</w:tr>", cells.map(|it| format!("<w:tc>{}</w:tc>", paragraph("", "", it))).concat())
    };
    let link = "<w:p><w:r><w:t>See </w:t></w:r><w:hyperlink r:id='a'><w:r><w:t>the list.</w:t></w:r></w:hyperlink></w:p>";
    let heading = paragraph("<w:pStyle w:val='Titre1'/>", "", "Fees");
    check(
        "a.docx",
        docx(&format!("{heading}{link}<w:tbl>{}{}</w:tbl>", row(["Plan", "Price"]), row(["Basic", "$5"]))),
        &[table],
    );
    check(
        "a.docx",
        docx(&format!(
            "<w:tbl>{}{}</w:tbl>",
            row(["Question", "Answer"]),
            row(["How long is the warranty?", "Two years."])
        )),
        &[WARRANTY],
    );
    let cells = [
        (false, 40, 140, "Plan"),
        (false, 140, 140, "Price"),
        (false, 40, 156, "Basic"),
        (false, 140, 156, "$5"),
    ];
    let page = [&[(true, 40, 100, "Fees"), (false, 40, 116, "These are the fees.")][..], &cells].concat();
    check(
        "a.pdf",
        pdf(&[&page]),
        &[&table.replace("See [the list](https://tern.example/fees)", "These are the fees")],
    );
}

#[test]
fn what_looks_like_markup_stays_as_it_was_written() {
    let text = r"Open C:\my_files\*.txt, type <b> and 2*3*4, or _this_.";
    for (name, file) in [
        ("a.txt", format!("Q: How?\nA: {text}")),
        ("a.html", format!("<h1>How?</h1>{}", text.replace('<', "&lt;"))),
    ] {
        let mut faq = Faq::default();
        faq.add(Path::new(name), file.as_bytes()).unwrap();
        assert_eq!(deskhand_rules::article::plain_text(&faq.entries[0].answer), text, "{name}");
    }
}

#[test]
fn a_section_keeps_its_steps_and_warnings_and_gets_a_title_that_stands_alone() {
    let page = "<h1>Kettle</h1><h2>Contents</h2><p>Care.</p><h2>Care</h2><p>Keep it dry.</p><h3>Warning</h3><p>Unplug it.</p>\
        <h3>Step 1</h3><p>Wipe it.</p><h2>Internal storage</h2><p>None.</p><h2>Codes (internal)</h2><h3>Is there one?</h3><p>Give SORRY20.</p>";
    let care = "Kettle: Care => Keep it dry.\n\n## Warning\n\nUnplug it.\n\n## Step 1\n\nWipe it.";
    let contents = "a.html, section 2: \"Contents\": it only points to other places";
    check(
        "a.html",
        page,
        &[care, "Kettle: Internal storage => None.", "(internal) Is there one? => Give SORRY20.", contents],
    );
    check(
        "care.md",
        "# Care\n\nKeep it dry.\n\n## Is oil safe?\n\nNo.",
        &["Care => Keep it dry.\n\n## Is oil safe?\n\nNo."],
    );
    check(
        "a.md",
        "---\ninternal: true\n---\n## One?\nA.\n## Two?\nB.",
        &["(internal) One? => A.", "(internal) Two? => B."],
    );
}

#[test]
fn a_topic_that_is_set_like_the_questions_is_one_of_them() {
    let items = [("Is it blue?", "Yes."), ("Gift cards", "They last."), ("Is it loud?", "No.")];
    let expected = items.map(|(question, answer)| format!("{question} => {answer}"));
    let expected = &expected.each_ref().map(String::as_str);
    check(
        "a.html",
        items
            .map(|(q, a)| format!("<div><div class=t><span>{q}</span></div><nav><p>{a}</p></nav></div>"))
            .concat(),
        expected,
    );
    check(
        "a.html",
        items.map(|(q, a)| format!("<ul><li><details><summary>{q}</summary>{a}</details></ul>")).concat(),
        expected,
    );
    check(
        "a.txt",
        (1..).zip(items).map(|(n, (q, a))| format!("{n}. {q}\n{a}\n\n")).collect::<String>(),
        expected,
    );
}

#[test]
fn a_value_stays_in_its_column_and_a_number_stays_that_number() {
    let html = "<h1>Fees?</h1><table><tr><th>Zone<th>Fast<th>Fee<tr><td rowspan=2>EU<td><i class='fa fa-check'></i><td>$19<sup>99</sup><tr><td><td>$5</table>";
    check(
        "a.html",
        html,
        &["Fees? => | Zone | Fast | Fee |\n| - | - | - |\n| EU | Yes | $19⁹⁹ |\n| EU |   | $5 |"],
    );
    let cells =
        [(40, 120, "Zone"), (140, 120, "Slow"), (240, 120, "Fast"), (40, 136, "EU"), (240, 136, "$9")];
    let page = Vec::from_iter(
        [(true, 40, 100, "Fees?")].into_iter().chain(cells.map(|(x, y, text)| (false, x, y, text))),
    );
    check(
        "a.pdf",
        pdf(&[&[&page[..], &[(false, 40, 170, "Each fee is for one parcel.")]].concat()]),
        &["Fees? => | Zone | Slow | Fast |\n| - | - | - |\n| EU |  | $9 |\n\nEach fee is for one parcel."],
    );
}

#[test]
fn a_page_may_declare_its_questions() {
    let linked = r#"<script type="application/ld+json">{"@graph": [{"@type": "FAQPage", "mainEntity": [{"@type": "Question",
        "name": "How long is the warranty?", "acceptedAnswer": {"text": "<p>Two years.</p>"}}]}]}</script><h1>Shop</h1><p>Buy now.</p>"#;
    let marked = "<div itemscope itemtype='https://schema.org/Question'><span itemprop=name>How long is the warranty?</span>\
        <div itemprop=acceptedAnswer><p itemprop=text>Two years.</p></div></div>";
    check("a.html", linked, &[WARRANTY, "a.html, section 1: \"Shop\": it is none of the page's questions"]);
    check("a.html", marked, &[WARRANTY]);
}

#[test]
fn a_scan_and_a_damaged_file_are_refused_with_their_cause() {
    for (name, bytes, cause) in [
        ("a.pdf", pdf(&[&[]]), "text recognition"),
        ("a.pdf", "hello".to_owned(), "not a PDF"),
        ("a.docx", "hello".to_owned(), "damaged"),
        ("a.txt", "Just words.".to_owned(), "no questions"),
        ("a.html", "<div>".repeat(300), "nested"),
    ] {
        let error = Faq::default().add(Path::new(name), bytes.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]
    #[test]
    fn wrapping_an_answer_at_any_margin_changes_nothing(words in prop::collection::vec("[A-Za-z][a-z]{2,9}", 30..60), margin in 60usize..100) {
        let (mut text, mut column) = ("Q: Why?\nA:".to_owned(), 2);
        for word in &words {
            let wraps = column + 1 + word.len() > margin;
            column = if wraps { word.len() } else { column + 1 + word.len() };
            text.extend([if wraps { "\n" } else { " " }, word]);
        }
        prop_assert_eq!(listed("a.txt", text), [format!("Why? => {}", words.join(" "))]);
    }

    #[test]
    fn no_markup_makes_a_reader_panic(text in "(<h2>|</?p>|<summary>|<table><tr><td>|Q: |A: |\\*\\*|# |\\||\\?|- |\n|\n\n|\\PC{0,4}){0,30}", name in "a\\.(md|txt|html)") {
        let error = Faq::default().add(Path::new(&name), text.as_bytes()).err();
        prop_assert!(error.is_none_or(|error| !error.to_string().contains("damaged")));
    }
}
