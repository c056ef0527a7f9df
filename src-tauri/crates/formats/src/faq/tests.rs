use proptest::prelude::*;

use super::*;

fn read(name: &str, text: &str) -> Result<Faq, Error> {
    let mut faq = Faq::default();
    faq.add(Path::new(name), text.as_bytes()).map(|()| faq)
}

/// Each entry, and then each skipped place.
pub(super) fn listed(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let mut faq = Faq::default();
    faq.add(Path::new(name), bytes.as_ref()).unwrap();
    let entry = |it: &Entry| {
        format!("{}{} => {}", if it.internal { "(internal) " } else { "" }, it.question, it.answer)
    };
    faq.entries
        .iter()
        .map(entry)
        .chain(faq.skipped.iter().map(|it| format!("{}: {}", it.place, it.reason)))
        .collect()
}

pub(super) fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_help_desks_drafts_are_left_out_and_what_is_not_public_is_internal() {
    let zendesk = r#"{"count": 3, "articles": [
        {"id": 1, "title": "A?", "body": "<p>See <a href='/b'>this</a>.</p>", "url": "https://h.example/api", "html_url": "https://h.example/a", "user_segment_id": null},
        {"id": 2, "title": "B?", "body": "<p>Two.</p>", "draft": false, "user_segment_ids": [7]},
        {"id": 3, "title": "C?", "body": "<p>Three.</p>", "draft": true}]}"#;
    let intercom = r#"{"type": "list", "data": [
        {"type": "article", "id": "1", "title": "A?", "description": "No.", "body": "<p>See <a href='https://h.example/b'>this</a>.</p>", "state": "published",
         "tags": {"tags": [{"name": "x"}]}, "translated_content": {"fr": {"title": "Z?", "body": "Non."}}},
        {"type": "internal_article", "id": "2", "title": "B?", "body": "<p>Two.</p>"},
        {"type": "article", "id": "3", "title": "C?", "body": "<p>Three.</p>", "state": "draft"}]}"#;
    let [a, b, c] = [("A?", "See <a href='https://h.example/b'>this</a>.", 1, 2), ("B?", "<p>Two.</p>", 2, 2), ("C?", "Three.", 2, 1)]
        .map(|(title, text, folder, status)| serde_json::json!({"title": title, "description": text, "folder_id": folder, "status": status}));
    let nested = format!(
        r#"[{{"category": {{"name": "All", "folders": [{{"description": "Open", "visibility": 1, "articles": [{a}]}}, {{"visibility": 3, "articles": [{b}, {c}]}}]}}}}]"#
    );
    let side_by_side = format!(
        r#"{{"articles": [{a}, {b}, {c}], "folders": [{{"id": 1, "visibility": 1}}, {{"id": 2, "visibility": 2}}]}}"#
    );
    for export in [zendesk, intercom, &nested, &side_by_side] {
        let expected = [
            "A? => See [this](https://h.example/b).",
            "(internal) B? => Two.",
            "a.json, item 3: it is not published",
        ];
        assert_eq!(listed("a.json", export), expected, "{export}");
    }
    assert_eq!(read("a.json", zendesk).unwrap().entries[0].url.as_deref(), Some("https://h.example/a"));
}

#[test]
fn any_usual_marking_makes_an_entry_internal() {
    for (name, text) in [
        ("a.csv", "question,answer,Customer facing?\nA?,One.,Yes\nB?,Two.,No"),
        ("a.csv", "title,body,user_segment_id\nA?,One.,\nB?,Two.,7"),
        ("a.csv", "question,answer,status,access\nA?,One.,live,\nB?,Two.,private,open"),
        ("a.csv", "question,answer,category\nA?,One.,Internal storage\nB?,Two.,Internal"),
        ("a.csv", "question,answer\nA?,One.\nINTERNAL ONLY,\nB?,Two."),
        ("a.txt", "Q: A?\nA: One.\n\nInternal - do not share with customers\n\nQ: B?\nA: Two."),
        ("a.json", r#"{"Billing": [{"q": "A?", "a": ["One."]}], "Internal": [{"q": "B?", "a": "Two."}]}"#),
    ] {
        assert_eq!(listed(name, text), ["A? => One.", "(internal) B? => Two."], "{text}");
    }
    assert_eq!(listed("internal/b.md", "# B?\nTwo."), ["(internal) B? => Two."]);
    assert_eq!(listed("internal/b.md", "---\ninternal: false\n---\n# B?\nTwo."), ["B? => Two."]);
    for note in ["> **Internal note:** Two.", "## Internal notes\n\nTwo."] {
        let note_entry = format!("(internal) A? (internal note) => {note}");
        assert_eq!(listed("a.md", format!("# A?\nOne.\n\n{note}")), ["A? => One.", &note_entry]);
    }
}

#[test]
fn a_workbooks_cells_are_read_as_they_are_shown() {
    let text = |text: &str| format!("<c t='inlineStr'><is><t>{text}</t></is></c>");
    let sheet = |answer: &str| {
        format!(
            "<worksheet><sheetData><row r='2'>{}{}</row><row r='3'>{}{answer}</row></sheetData></worksheet>",
            text("Question"),
            text("Answer"),
            text(if answer.contains("0.15") { "Fee?" } else { "Code?" })
        )
    };
    let part = |n| {
        format!(
            "<Relationship Id='r{n}' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet' Target='worksheets/{n}.xml'/>"
        )
    };
    let book = zipped(&[
        (
            "_rels/.rels",
            "<Relationships><Relationship Id='r' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument' Target='xl/workbook.xml'/></Relationships>",
        ),
        (
            "xl/workbook.xml",
            "<workbook><sheets><sheet name='FAQ' r:id='r1'/><sheet name='Internal' r:id='r2'/><sheet name='Old' state='hidden' r:id='r2'/></sheets></workbook>",
        ),
        ("xl/_rels/workbook.xml.rels", &format!("<Relationships>{}{}</Relationships>", part(1), part(2))),
        ("xl/styles.xml", "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='9'/></cellXfs></styleSheet>"),
        ("xl/worksheets/1.xml", &sheet("<c s='1'><v>0.15</v></c>")),
        ("xl/worksheets/2.xml", &sheet(&text(r"Use:\n\n- X1"))),
    ]);
    assert_eq!(
        listed("a.xlsx", book),
        [
            "Fee? => 15%",
            "(internal) Code? => Use:\n\n- X1",
            "a.xlsx, sheet Old: it is hidden or not published"
        ]
    );
}

#[test]
fn unclear_columns_give_a_preview_and_can_be_named() {
    let table = "Our list\nFrage;Notiz;Antwort\nWhy, then?;x;Because.\n";
    let Err(Error::Columns(preview)) = read("a.csv", table) else { panic!("the columns were guessed") };
    assert_eq!(preview.rows, [["Frage", "Notiz", "Antwort"], ["Why, then?", "x", "Because."]]);
    for (question, answer, has_no_header, count) in
        [("frage", "Antwort", false, 1), ("1", "3", false, 1), ("1", "3", true, 2)]
    {
        let fields = [("question".into(), question.into()), ("answer".into(), answer.into())].into();
        let mut faq = Faq::read_with(&[], Columns { fields, has_no_header }).unwrap();
        faq.add(Path::new("a.csv"), table.as_bytes()).unwrap();
        assert_eq!((faq.entries.len(), &*faq.entries[count - 1].answer), (count, "Because."));
    }
}

#[test]
fn a_bad_file_does_not_sink_a_zip() {
    let conflict = "# B?\n<<<<<<< HEAD\n30\n=======\n14\n>>>>>>> main\n";
    let zip = zipped(&[
        ("faq/a.md", "# A?\nOne."),
        ("faq/b.md", conflict),
        ("faq/README.md", "Hi."),
        ("__MACOSX/faq/._a.md", "x"),
    ]);
    let skipped =
        ["README.md: it is about the folder itself", "b.md: it has a merge conflict that is not resolved"];
    assert_eq!(listed("faq.zip", zip), [&["A? => One."][..], &skipped].concat());
}

#[test]
fn every_format_and_way_of_saving_gives_the_same_entry() {
    let expected = Entry {
        id: "clean".into(),
        question: "How do I clean it?".into(),
        answer: "Wipe it, gently.".into(),
        examples: vec!["washing".into(), "dust".into()],
        internal: true,
        ..Entry::default()
    };
    for (name, text) in [
        (
            "a.jsonl",
            "\n{\"ID\": \"clean\", \"Question\": \"How do I clean it?\", \"answer\": \"Wipe it, gently.\", \"examples\": [\"washing\", \"dust\"], \"internal\": true, \"url\": null}\n",
        ),
        (
            "a.csv",
            "id,question,answer,examples,internal\nclean,How do I clean it?,\"Wipe it, gently.\",washing|dust,true\n",
        ),
        (
            "a.CSV",
            "\u{feff}Our FAQ\r\n\r\nID; Title ;ANSWER;Examples;Internal?;\r\n;;;;;\r\nclean;How do I clean it?;Wipe it, gently.;\"washing\r\ndust\";Yes;\r\n",
        ),
        (
            "clean.md",
            "---\nInternal: yes\nexamples: [washing, dust]\n---\n\n# How do I clean it?\n\nWipe it, gently.\n",
        ),
        (
            "b.md",
            "---\r\nid: clean\r\ntitle: How do I clean it?\r\ninternal: true\r\nexamples:\r\n- washing\r\n- dust\r\n---\r\nWipe it, gently.",
        ),
    ] {
        assert_eq!(read(name, text).unwrap().entries, std::slice::from_ref(&expected), "{text}");
    }
}

#[test]
fn a_bad_row_is_named_and_the_rest_are_read() {
    let faq = read("a.csv", "question,answer,internal\nA?,One.,\nB?,,\nC?,Two,no, or three.\nD?,Four.,maybe\nA?,Five.,\nE?,Six.,\n").unwrap();
    assert_eq!(faq.entries.iter().map(|entry| &entry.id).collect::<Vec<_>>(), ["a", "e"]);
    assert_eq!(
        faq.skipped.iter().map(|row| row.place.replace("a.csv, line ", "")).collect::<Vec<_>>(),
        ["3", "4", "5", "6"]
    );
}

#[test]
fn what_cannot_be_read_safely_is_refused_with_its_cause() {
    let error = |name, text| read(name, text).unwrap_err().to_string();
    assert!(error("a.csv", "x,y\n1,2").contains("no header row"));
    assert!(
        error("a.csv", "question,answer\nA?,\"One\nand, then\nB?,Two\n").contains("line 2 is never closed")
    );
    assert_eq!(
        listed("a.tsv", "question\tanswer\nA?\t\"On.\nB?\tPress \"Go."),
        ["B? => Press \"Go.", "a.tsv, line 2: a quote in it is never closed"]
    );
    assert!(read("a.csv", "question,answer,tags\nA?,Yes, but only if unopened").unwrap().entries.is_empty());
    assert!(
        read("a.csv", "question,answer,internal,visibility\nA?,One.,no,internal").unwrap().entries[0]
            .internal
    );
    assert!(error("a.md", "---\ninternal: true\n# Codes\nUse X.").contains("no closing"));
}

proptest! {
    #![proptest_config(crate::seeded())]
    #[test]
    fn a_written_table_reads_back(answer in "x[a-zé ,;|\"\t\n]{0,30}x", separator in prop::sample::select(&b",;\t|"[..])) {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        for row in [["question", "answer"], ["Why?", &answer]] {
            writer.write_record(row).unwrap();
        }
        let faq = read("a.csv", &String::from_utf8(writer.into_inner().unwrap()).unwrap()).unwrap();
        prop_assert_eq!(&faq.entries[0].answer, &answer);
    }

    #[test]
    fn a_written_entry_reads_back(
        texts in prop::collection::vec("(x|---|# x\n|\r\n|\n|: |true|007|~|\"|'|\\\\|<p>|\u{85}|\\PC){1,6}x?", 6),
        internal: bool,
    ) {
        let [id, question, answer, example, url, tag] = texts.try_into().unwrap();
        let entry = Entry { id, question, answer, examples: vec![example], url: Some(url), tags: vec![tag], internal };
        if let Ok(entry) = tidy(&entry) {
            let text = to_markdown(&entry, "---\nowner: Ana\n---\n");
            prop_assert!(text.contains("Ana"));
            prop_assert_eq!(read(&format!("{}.md", file_name(&entry)), &text).unwrap().entries, [entry]);
        }
    }

    #[test]
    fn no_text_gives_an_empty_entry(text in "(---\n|# |question,answer\n|\"|id: |\n|\\PC{0,4}){0,20}", name in "a\\.(md|csv|jsonl|json|txt|html)") {
        for entry in read(&name, &text).unwrap_or_default().entries {
            prop_assert!(![entry.id, entry.question, entry.answer].contains(&String::new()));
        }
    }
}
