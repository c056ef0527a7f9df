//! Golden cases: YAML, CSV or JSON Lines.

use std::collections::BTreeSet;
use std::path::Path;

use deskhand_rules::decision::Lane;
use deskhand_rules::evaluation::Case;
use deskhand_rules::words;
use serde_json::Value;

use crate::record::{self, Record};
use crate::{Error, Row, jsonl, table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Field {
    Id,
    Message,
    Name,
    Spoken,
    Conversation,
    Expect,
    Facts,
    Cites,
    Relevant,
}

impl record::Field for Field {
    const NAMES: &[(Self, &[&str])] = &[
        (Self::Id, &["id", "case id", "case"]),
        (Self::Message, &["message", "customer message", "question", "query", "input", "text"]),
        (Self::Name, &["name", "customer name"]),
        (Self::Spoken, &["spoken"]),
        (Self::Conversation, &["conversation", "thread"]),
        (
            Self::Expect,
            &["expect", "expected", "expected outcome", "outcome", "expected lane", "lanes", "lane"],
        ),
        (Self::Facts, &["facts", "fact", "expected facts", "must include", "must contain"]),
        (
            Self::Cites,
            &["cites", "cite", "must cite", "entry", "expected entry", "source", "citation", "citations"],
        ),
        (Self::Relevant, &["relevant"]),
    ];
    const REQUIRED: &[&[Self]] =
        &[&[Self::Message], &[Self::Expect, Self::Cites, Self::Facts, Self::Relevant]];
    const PROSE: Self = Self::Message;
}

#[derive(Debug, Default)]
pub struct Cases {
    pub cases: Vec<Case>,
    /// Columns and keys that were not read, in case one is a misspelt field.
    pub ignored: BTreeSet<String>,
}

impl Cases {
    /// One bad case refuses the lot: figures for the rest would pass for figures for all.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let mut all = Self::default();
        for path in paths.iter().map(AsRef::as_ref) {
            let before = all.cases.len();
            all.add(path, &crate::read_bytes(path)?)?;
            if all.cases.len() == before {
                return Err(Error::Layout(path.to_owned(), "it holds no cases".to_owned()));
            }
        }
        Ok(all)
    }

    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let text = || crate::text(path, bytes);
        let (unit, rows) = match crate::extension(path).as_str() {
            "yaml" | "yml" => ("case", yaml_rows(&text()?)),
            "csv" | "tsv" => ("line", table::rows(&text()?)),
            "jsonl" | "ndjson" => ("line", Ok(jsonl::rows(&text()?))),
            _ => return Err(Error::UnknownKind(path.to_owned(), ".yaml, .csv, .tsv or .jsonl")),
        };
        let refuse = |problem| Error::Layout(path.to_owned(), problem);
        for (number, row) in rows.map_err(refuse)? {
            let place = format!("{unit} {number}");
            let at = |problem| refuse(format!("{place}: {problem}"));
            let record = row.map_err(at)?;
            self.cases.push(case(&record, &place).map_err(at)?);
            self.ignored.extend(record.ignored.into_iter().filter(|name| !name.is_empty()));
        }
        Ok(())
    }
}

/// A list of cases, on its own or under `cases`.
fn yaml_rows(text: &str) -> Result<Vec<Row<Record<Field>>>, String> {
    let mut document: Value = crate::yaml(text)?;
    let Value::Array(items) = document.get_mut("cases").map(Value::take).unwrap_or(document) else {
        return Err("it must be a list of cases".to_owned());
    };
    let record = |item| match item {
        Value::Object(fields) => Ok(Record::from_iter(fields)),
        _ => Err("it must have named fields, such as message and expect".to_owned()),
    };
    Ok((1..).zip(items.into_iter().map(record)).collect())
}

fn lane(outcome: &str) -> Result<Lane, String> {
    match words::words(outcome).collect::<String>().as_str() {
        "ready" | "answer" | "answered" => Ok(Lane::Ready),
        "confirm" => Ok(Lane::Confirm),
        "hold" => Ok(Lane::Hold),
        "escalate" | "escalated" | "escalation" => Ok(Lane::Escalate),
        "decline" | "declined" => Ok(Lane::Decline),
        _ => Err(format!("\"{outcome}\" is not an outcome; use ready, confirm, hold, escalate or decline")),
    }
}

fn case(record: &Record<Field>, place: &str) -> Result<Case, String> {
    let list = |field| record.list(field, &['\n', '|', ';']);
    let spoken = record.text(Field::Spoken)?.map_or(Some(false), |text| record::yes_or_no(&text));
    let mut case = Case {
        id: record.text(Field::Id)?.unwrap_or_else(|| place.to_owned()),
        message: record.text(Field::Message)?.ok_or("there is no message")?,
        name: record.text(Field::Name)?,
        spoken: spoken.ok_or("spoken must be yes or no")?,
        conversation: record.text(Field::Conversation)?,
        expect: record
            .list(Field::Expect, &['\n', '|', ';', ','])?
            .iter()
            .map(|it| lane(it))
            .collect::<Result<_, _>>()?,
        facts: list(Field::Facts)?,
        cites: list(Field::Cites)?,
        relevant: list(Field::Relevant)?,
    };
    if let Some(fact) = case.facts.iter().find(|fact| words::words(fact).next().is_none()) {
        return Err(format!("the fact \"{fact}\" has no words to look for"));
    }
    if case.expect.is_empty() {
        case.expect = if [&case.facts, &case.cites, &case.relevant].iter().any(|list| !list.is_empty()) {
            vec![Lane::Ready]
        } else if record.value(Field::Relevant).is_some() {
            vec![Lane::Escalate, Lane::Hold, Lane::Confirm, Lane::Decline]
        } else {
            return Err("there is no expected outcome".to_owned());
        };
    }
    Ok(case)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(name: &str, text: &str) -> Result<Cases, Error> {
        let mut cases = Cases::default();
        cases.add(Path::new(name), text.as_bytes()).map(|()| cases)
    }

    #[test]
    fn every_format_and_way_of_saving_gives_the_same_case() {
        let expected = Case {
            id: "7".into(),
            message: "Hi, can I return it?".into(),
            expect: vec![Lane::Ready],
            facts: vec!["30 days".into(), "6.95".into()],
            cites: vec!["returns".into()],
            ..Case::default()
        };
        for (name, text) in [
            (
                "a.yaml",
                "- id: 7\n  message: Hi, can I return it?\n  expect: ready\n  facts: [30 days, 6.95]\n  cites: returns\n",
            ),
            (
                "a.YML",
                "cases:\r\n- {ID: 7, Question: 'Hi, can I return it?', facts: 30 days|6.95, entry: [returns]}",
            ),
            (
                "a.jsonl",
                r#"{"id": 7, "message": "Hi, can I return it?", "expect": "answer", "facts": ["30 days", "6.95"], "cites": "returns"}"#,
            ),
            (
                "a.csv",
                "\u{feff}Golden\r\n\r\nID;Message;Expected outcome;Facts;Entry\r\n;;;;\r\n7;Hi, can I return it?;Ready;30 days|6.95;returns",
            ),
        ] {
            assert_eq!(read(name, text).unwrap().cases, std::slice::from_ref(&expected), "{text}");
        }
    }

    #[test]
    fn a_bad_case_is_refused_by_place_and_an_unknown_field_is_named() {
        let error = |name, text| read(name, text).unwrap_err().to_string();
        assert!(
            error("a.csv", "message,expect\nHi,ready\nHo,raedy")
                .contains("line 3: \"raedy\" is not an outcome")
        );
        assert!(error("a.yaml", "- message: Hi").contains("case 1: there is no expected outcome"));
        assert!(error("a.yaml", "message: Hi").contains("list of cases"));
        assert!(error("a.csv", "a,b\n1,2").contains("no header row"));
        assert!(read("a.yaml", "- {message: Hi, expect: hold, fcats: x}").unwrap().ignored.contains("fcats"));
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn no_text_gives_a_case_that_expects_nothing(
            text in "(- |message: |  expect: |ready|message,expect\n|,|\"|\n|\\PC{0,3}){0,16}",
            name in "a\\.(yaml|csv|jsonl)",
        ) {
            for case in read(&name, &text).unwrap_or_default().cases {
                prop_assert!(!case.message.is_empty() && !case.expect.is_empty());
            }
        }
    }
}
