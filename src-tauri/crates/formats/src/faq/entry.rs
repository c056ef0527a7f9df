//! A record's fields to an entry, the same way for every format.

use deskhand_rules::entry::Entry;
use deskhand_rules::words;
use serde_json::Value;

use crate::record::{self, Record};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Id,
    Question,
    Answer,
    Examples,
    Url,
    Tags,
    Internal,
}

impl record::Field for Field {
    const NAMES: &[(Self, &[&str])] = &[
        (Self::Id, &["id", "entry id", "article id", "faq id"]),
        (Self::Question, &["question", "questions", "q", "title", "subject"]),
        (Self::Answer, &["answer", "answers", "a", "response", "reply", "body", "content"]),
        (Self::Examples, &["examples", "example", "example questions", "alternative questions"]),
        (Self::Url, &["url", "link"]),
        (Self::Tags, &["tags", "tag", "category"]),
        (Self::Internal, &["internal", "is internal", "internal only", "private", "visibility", "audience"]),
    ];
    const REQUIRED: &[&[Self]] = &[&[Self::Question], &[Self::Answer]];
    const PROSE: Self = Self::Answer;

    /// Of two markings, the one that is not public counts.
    fn replaces(self, earlier: &Value, is_first_name: bool) -> bool {
        if self == Self::Internal { is_internal(earlier) == Ok(false) } else { is_first_name }
    }
}

/// A value that is not understood must not make an internal entry public.
fn is_internal(value: &Value) -> Result<bool, String> {
    match record::text(Field::Internal, value)?.map(|value| value.to_lowercase()).as_deref() {
        None | Some("public" | "external" | "everyone" | "all" | "customers") => Ok(false),
        Some("internal" | "private" | "agents" | "staff") => Ok(true),
        Some(other) => record::yes_or_no(other).ok_or_else(|| {
            format!("\"{other}\" does not say whether the entry is internal; use \"internal\" or \"public\"")
        }),
    }
}

pub(super) fn entry(record: &Record<Field>) -> Result<Entry, String> {
    let question = words::collapse_spaces(&record.text(Field::Question)?.ok_or("there is no question")?);
    let internal = record.value(Field::Internal).map_or(Ok(false), is_internal)?;
    Ok(Entry {
        id: record.text(Field::Id)?.unwrap_or_else(|| id_from(&question)),
        answer: record.text(Field::Answer)?.ok_or("there is no answer")?,
        examples: record.list(Field::Examples, &['\n', '|', ';'])?,
        url: record.text(Field::Url)?,
        tags: record.list(Field::Tags, &['\n', '|', ';', ','])?,
        question,
        internal,
    })
}

/// The question's own words, so that importing it again updates it. "C++" and "C#" stay apart.
fn id_from(question: &str) -> String {
    let spelled = question.replace('+', " plus ").replace('#', " sharp ");
    let id = words::words(&spelled).collect::<Vec<_>>().join("-");
    if id.is_empty() { question.to_owned() } else { id }
}
