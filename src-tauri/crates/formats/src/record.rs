//! Named values to an entry, the same way for every format.

use std::collections::BTreeMap;

use deskhand_rules::entry::Entry;
use deskhand_rules::words;
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Field {
    Id,
    Question,
    Answer,
    Examples,
    Url,
    Tags,
    Internal,
}

/// Each field's usual names. Where a record has two, the earlier one counts.
const NAMES: [(Field, &[&str]); 7] = [
    (Field::Id, &["id", "entry id", "article id", "faq id"]),
    (Field::Question, &["question", "questions", "q", "title", "subject"]),
    (Field::Answer, &["answer", "answers", "a", "response", "reply", "body", "content"]),
    (Field::Examples, &["examples", "example", "example questions", "alternative questions"]),
    (Field::Url, &["url", "link"]),
    (Field::Tags, &["tags", "tag", "category"]),
    (Field::Internal, &["internal", "is internal", "internal only", "private", "visibility", "audience"]),
];

/// The field that a column or a key names, and how far down the list of its names that is.
pub(crate) fn field(name: &str) -> Option<(Field, usize)> {
    let name = words::words(name).collect::<String>();
    NAMES.iter().find_map(|(field, names)| {
        Some((*field, names.iter().position(|known| known.replace(' ', "") == name)?))
    })
}

#[derive(Default)]
pub(crate) struct Record(BTreeMap<Field, (usize, Value)>);

impl<Name: AsRef<str>> FromIterator<(Name, Value)> for Record {
    fn from_iter<I: IntoIterator<Item = (Name, Value)>>(values: I) -> Self {
        let mut record = Self::default();
        for (name, value) in values {
            let Some((field, rank)) = field(name.as_ref()) else { continue };
            let replaces = |(kept, earlier): &(usize, Value)| match field {
                // Of two markings, the one that is not public counts.
                Field::Internal => is_internal(earlier) == Ok(false),
                _ => rank < *kept,
            };
            if record.0.get(&field).is_none_or(replaces) {
                record.0.insert(field, (rank, value));
            }
        }
        record
    }
}

fn text(field: Field, value: &Value) -> Result<Option<String>, String> {
    let text = match value {
        Value::Null => return Ok(None),
        Value::String(text) => text.trim().to_owned(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => return Err(format!("{field:?} must be text").to_lowercase()),
    };
    Ok(Some(text).filter(|text| !text.is_empty()))
}

/// A value that is not understood must not make an internal entry public.
fn is_internal(value: &Value) -> Result<bool, String> {
    match text(Field::Internal, value)?.map(|value| value.to_lowercase()).as_deref() {
        None
        | Some("false" | "no" | "n" | "0" | "public" | "external" | "everyone" | "all" | "customers") => {
            Ok(false)
        }
        Some("true" | "yes" | "y" | "1" | "x" | "internal" | "private" | "agents" | "staff") => Ok(true),
        Some(other) => Err(format!(
            "\"{other}\" does not say whether the entry is internal; use \"internal\" or \"public\""
        )),
    }
}

impl Record {
    pub fn text(&self, field: Field) -> Result<Option<String>, String> {
        self.0.get(&field).map_or(Ok(None), |(_, value)| text(field, value))
    }

    pub fn set(&mut self, field: Field, text: &str) {
        self.0.insert(field, (0, text.into()));
    }

    fn list(&self, field: Field, separators: &[char]) -> Result<Vec<String>, String> {
        match self.0.get(&field) {
            Some((_, Value::Array(items))) => {
                items.iter().filter_map(|item| text(field, item).transpose()).collect()
            }
            _ => {
                let joined = self.text(field)?.unwrap_or_default();
                Ok(joined
                    .split(separators)
                    .map(str::trim)
                    .filter(|item| !item.is_empty())
                    .map(str::to_owned)
                    .collect())
            }
        }
    }

    pub fn entry(&self) -> Result<Entry, String> {
        let question = words::collapse_spaces(&self.text(Field::Question)?.ok_or("there is no question")?);
        let internal = self.0.get(&Field::Internal).map_or(Ok(false), |(_, value)| is_internal(value))?;
        Ok(Entry {
            id: self.text(Field::Id)?.unwrap_or_else(|| id_from(&question)),
            answer: self.text(Field::Answer)?.ok_or("there is no answer")?,
            examples: self.list(Field::Examples, &['\n', '|', ';'])?,
            url: self.text(Field::Url)?,
            tags: self.list(Field::Tags, &['\n', '|', ';', ','])?,
            question,
            internal,
        })
    }
}

/// The question's own words, so that importing it again updates it. "C++" and "C#" stay apart.
fn id_from(question: &str) -> String {
    let spelled = question.replace('+', " plus ").replace('#', " sharp ");
    let id = words::words(&spelled).collect::<Vec<_>>().join("-");
    if id.is_empty() { question.to_owned() } else { id }
}
