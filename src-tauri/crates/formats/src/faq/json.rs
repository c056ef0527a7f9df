//! JSON: entries at any depth, such as the articles that Zendesk, Intercom and Freshdesk export.

use std::collections::HashSet;

use deskhand_rules::regex;
use serde_json::{Map, Value};

use super::document::html;
use super::entry::{self, Field};
use super::{Found, audience};
use crate::record::{Field as _, Record};

type Object = Map<String, Value>;

pub(super) fn read(text: &str) -> Result<Vec<Found>, String> {
    let root: Value =
        serde_json::from_str(text).map_err(|error| format!("it is not valid JSON ({error})"))?;
    let mut walk = Walk::default();
    walk.visit(&root, false);
    let is_closed = |article: &Object| article.get("folder_id").is_some_and(|id| walk.closed.contains(id));
    let mut records: Vec<_> =
        walk.articles.iter().map(|(it, is_internal)| article(it, *is_internal || is_closed(it))).collect();
    if records.is_empty() {
        // The plainest form has each question as a key.
        let pairs = root.as_object().into_iter().flatten().filter(|(question, _)| question.ends_with('?'));
        records.extend(pairs.map(|(question, answer)| pair(question, answer, None)));
    }
    Ok((1..).zip(records).map(|(n, record)| (format!("item {n}"), record)).collect())
}

/// A line of JSON Lines, whose answer is Markdown unless it comes from a help desk.
pub(super) fn line(object: Object) -> Result<Record<Field>, String> {
    let is_exported = ["html_url", "workspace_id", "folder_id"].iter().any(|key| object.contains_key(*key));
    if is_exported { article(&object, false) } else { Ok(object.into_iter().collect()) }
}

/// The questions and answers of schema.org's FAQPage.
pub(super) fn linked_data(root: &Value, address: Option<&str>) -> Vec<Result<Record<Field>, String>> {
    let mut walk = Walk::default();
    walk.visit(root, false);
    walk.articles.iter().filter_map(|(it, _)| declared(it, address)).collect()
}

#[derive(Default)]
struct Walk<'a> {
    /// Each with whether it stands in a folder that is not public.
    articles: Vec<(&'a Object, bool)>,
    /// The ids of such folders.
    closed: HashSet<&'a Value>,
}

fn is_text(value: &Value) -> bool {
    value
        .as_array()
        .map_or(!value.is_object(), |lines| !lines.is_empty() && lines.iter().all(Value::is_string))
}

fn has(object: &Object, field: Field) -> bool {
    // A folder has a description too.
    let is_it = |key: &str| key != "description" && Field::named(key).is_some_and(|(it, _)| it == field);
    object.iter().any(|(key, value)| is_it(key) && is_text(value))
}

/// Freshdesk numbers its audiences, and 1 is everyone.
fn is_restricted(object: &Object) -> bool {
    object.iter().any(|(key, value)| match (key.as_str(), value) {
        ("visibility" | "folder_visibility", Value::Number(audience)) => audience.as_u64() != Some(1),
        ("type", kind) => kind == "internal_article",
        ("folder" | "category" | "metadata" | "meta", Value::Object(about)) => is_restricted(about),
        ("name" | "category", Value::String(name)) => audience::says_internal(name),
        _ => {
            matches!(Field::named(key), Some((Field::Internal, _)))
                && is_text(value)
                && audience::is_internal(value) != Ok(false)
        }
    })
}

impl<'a> Walk<'a> {
    fn visit(&mut self, value: &'a Value, is_internal: bool) {
        let Value::Object(object) = value else {
            return value.as_array().into_iter().flatten().for_each(|item| self.visit(item, is_internal));
        };
        let is_article = has(object, Field::Answer) || object.contains_key("acceptedAnswer");
        self.articles.extend(is_article.then_some((object, is_internal)));
        let (before, is_closed) = (self.articles.len(), is_restricted(object));
        for (key, inner) in object {
            // An article may hold its own translations, its comments, or its draft.
            if !is_article
                || regex!("^(?i:items|faqs?|questions|articles|entries|children|sections)$").is_match(key)
            {
                self.visit(inner, is_internal || is_closed || audience::says_internal(key));
            }
        }
        if !is_article && self.articles.len() == before && has(object, Field::Question) {
            self.articles.push((object, is_internal));
        } else if is_closed && !is_article {
            self.closed.extend(object.get("id"));
        }
    }
}

fn pair(question: &str, answer: &Value, address: Option<&str>) -> Result<Record<Field>, String> {
    let fields = [("question", question.into()), ("answer", answer.clone()), ("url", address.into())];
    entry::with_cell_answer(fields.into_iter().collect())
}

fn declared(object: &Object, address: Option<&str>) -> Option<Result<Record<Field>, String>> {
    let (accepted, name) = (object.get("acceptedAnswer")?, object.get("name").and_then(Value::as_str));
    Some(pair(&html::plain(name.unwrap_or_default()), &accepted.get(0).unwrap_or(accepted)["text"], address))
}

fn article(object: &Object, is_internal: bool) -> Result<Record<Field>, String> {
    if let Some(record) = declared(object, None) {
        return record;
    }
    let fields = object.iter().map(|(key, value)| match Field::named(key) {
        Some((Field::Answer, _)) if let Value::Array(lines) = value => {
            (key, Vec::from_iter(lines.iter().filter_map(Value::as_str)).join("\n\n").into())
        }
        Some((Field::Tags, _)) => (key, names(value)),
        Some((Field::Internal, _)) if !value.is_boolean() => (key, Value::Null),
        // Freshdesk numbers its statuses too.
        Some((Field::Status, _)) if value == 1 && object.contains_key("description") => (key, "draft".into()),
        _ => (key, value.clone()),
    });
    let mut record: Record<Field> = fields.collect();
    if is_internal || is_restricted(object) {
        record.set(Field::Internal, "internal");
    }
    entry::with_cell_answer(record)
}

/// A help desk may give each tag as an object.
fn names(tags: &Value) -> Value {
    match tags {
        Value::Array(tags) => tags.iter().map(names).collect(),
        Value::Object(tag) => tag.get("name").or(tag.get("tags")).map_or(Value::Null, names),
        other => other.clone(),
    }
}
