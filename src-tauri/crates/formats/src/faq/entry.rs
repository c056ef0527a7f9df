//! A record's fields to an entry, the same way for every format.

use deskhand_rules::entry::Entry;
use deskhand_rules::{regex, words};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::audience::{is_banner, is_closed_status, is_draft_status, is_internal, says_internal};
use super::document::html;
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
    Public,
    /// Zendesk's group of people to whom an article is limited.
    Segment,
    Draft,
    Published,
    Status,
}

impl record::Field for Field {
    const NAMES: &[(Self, &[&str])] = &[
        (Self::Id, &["id", "entry id", "article id", "faq id"]),
        (
            Self::Question,
            &[
                "question",
                "questions",
                "q",
                "title",
                "subject",
                "faq question",
                "customer question",
                "question text",
                "article title",
                "faq",
                "query",
                "issue",
                "problem",
            ],
        ),
        (
            Self::Answer,
            &[
                "answer",
                "answers",
                "a",
                "response",
                "reply",
                "body",
                "content",
                "faq answer",
                "answer text",
                "article body",
                "solution",
                "resolution",
                "description",
            ],
        ),
        (Self::Examples, &["examples", "example", "example questions", "alternative questions"]),
        (Self::Url, &["html url", "url", "link", "article url"]),
        (Self::Tags, &["tags", "tag", "category", "categories", "labels", "label names"]),
        (Self::Internal, &["internal", "is internal", "internal only", "private", "visibility", "audience"]),
        (Self::Draft, &["draft", "is draft"]),
        (Self::Published, &["published", "is published"]),
        (Self::Status, &["status", "state", "workflow state", "post status", "publish status", "access"]),
        (Self::Public, &["public", "is public", "customer facing", "external", "is visible in pkb"]),
        (Self::Segment, &["user segment id", "user segment ids", "user segment"]),
    ];
    const REQUIRED: &[&[Self]] = &[&[Self::Question], &[Self::Answer]];
    const PROSE: Self = Self::Answer;

    /// Of two markings, the one that is not public counts.
    fn replaces(self, earlier: &Value, is_first_name: bool) -> bool {
        match self {
            Self::Internal => is_internal(earlier) == Ok(false),
            Self::Status => !earlier.as_str().is_some_and(|it| is_closed_status(it) || is_draft_status(it)),
            Self::Segment => earlier.is_null() || earlier == "",
            _ => is_first_name,
        }
    }

    fn band(text: &str) -> Option<(&'static str, Value)> {
        let is_open = regex!("^(?i:public|external|for customers)$").is_match(text);
        (is_banner(text) || says_internal(text) || is_open)
            .then(|| ("internal", if is_open { "" } else { "internal" }.into()))
    }
}

fn is_draft(record: &Record<Field>) -> bool {
    let text = |field| record.text(field).ok().flatten().unwrap_or_default();
    record::yes_or_no(&text(Field::Draft)) == Some(true)
        || record::yes_or_no(&text(Field::Published)) == Some(false)
        || is_draft_status(&text(Field::Status))
}

/// Makes Markdown of a cell's answer, which an export may have left as HTML or with its line breaks escaped.
pub(super) fn with_cell_answer(mut record: Record<Field>) -> Result<Record<Field>, String> {
    let Some(mut answer) = record.text(Field::Answer)? else { return Ok(record) };
    // "C:\new" has no line break.
    if !answer.contains('\n') && regex!(r"\\n(?:\\n|[-*] |[0-9]+\. )|[.!?]\\n\p{Lu}").is_match(&answer) {
        answer = answer.replace(r"\r\n", "\n").replace(r"\n", "\n");
    }
    record.set(Field::Answer, &html::within_text(&answer, record.text(Field::Url)?.as_deref())?);
    Ok(record)
}

/// An entry as any file would give it, or why none would.
pub fn tidy(entry: &Entry) -> Result<Entry, String> {
    let Value::Object(fields) = serde_json::json!(entry) else { unreachable!("a struct is an object") };
    self::entry(&fields.into_iter().collect())
}

pub(super) fn entry(record: &Record<Field>) -> Result<Entry, String> {
    if is_draft(record) {
        return Err("it is not published".to_owned());
    }
    let question = words::collapse_spaces(&record.text(Field::Question)?.ok_or("there is no question")?);
    let internal = record.value(Field::Internal).map_or(Ok(false), is_internal)?;
    Ok(Entry {
        id: record.text(Field::Id)?.unwrap_or_else(|| id_from(&question)),
        answer: record.text(Field::Answer)?.ok_or("there is no answer")?,
        examples: record.list(Field::Examples, &['\n', '|', ';'])?,
        // A spreadsheet's link comes after its words.
        url: record
            .text(Field::Url)?
            .map(|url| regex!(r"^.* \((\w+://.*)\)$").replace(&url, "$1").into_owned()),
        tags: record.list(Field::Tags, &['\n', '|', ';', ','])?,
        question,
        internal,
    })
}

/// The question's own words, so that importing it again updates it. "C++" and "C#" stay apart.
pub(super) fn id_from(question: &str) -> String {
    let spelled = question.nfc().collect::<String>().replace('+', " plus ").replace('#', " sharp ");
    let id = words::words(&spelled).collect::<Vec<_>>().join("-");
    if id.is_empty() { question.to_owned() } else { id }
}
