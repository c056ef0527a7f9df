use proptest::prelude::*;

use super::*;

fn read(name: &str, text: &str) -> Result<Faq, Error> {
    let mut faq = Faq::default();
    faq.add(Path::new(name), text.as_bytes()).map(|()| faq)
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
    assert!(error("a.csv", "question,answer\nA?,\"One\nB?,Two\n").contains("line 2 is never closed"));
    assert!(
        error("a.tsv", "question\tanswer\nA?\t\"On.\nB?\tPress \"Go.").contains("line 2 is never closed")
    );
    assert!(read("a.csv", "question,answer,tags\nA?,Yes, but only if unopened").unwrap().entries.is_empty());
    assert!(
        read("a.csv", "question,answer,internal,visibility\nA?,One.,no,internal").unwrap().entries[0]
            .internal
    );
    assert!(read("a.md", "---\ninternal: true\n# Codes\nUse X.").unwrap().entries.is_empty());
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
    fn no_text_gives_an_empty_entry(text in "(---\n|# |question,answer\n|\"|id: |\n|\\PC{0,4}){0,20}", name in "a\\.(md|csv|jsonl)") {
        for entry in read(&name, &text).unwrap_or_default().entries {
            prop_assert!(![entry.id, entry.question, entry.answer].contains(&String::new()));
        }
    }
}
