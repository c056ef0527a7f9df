//! Markdown with optional YAML front matter: one entry a file, or a page of questions. It is also the
//! format that entries are written in.

use std::path::Path;

use deskhand_rules::entry::Entry;
use deskhand_rules::{regex, words};
use serde::Serialize;
use serde_json::{Map, Value};

use super::entry::Field;
use super::{Found, document, shown};
use crate::record::{Field as _, Record};

const MOST_NAME_CHARACTERS: usize = 60;

pub(super) fn read(text: &str, name: &Path) -> Result<Vec<Found>, String> {
    let (fields, body) = front_matter(text.trim_start())?;
    let whole = record(fields.clone().into_iter().collect(), body, name)?;
    let (own, title) = (Record::from_iter(fields.clone()), whole.text(Field::Question)?.unwrap_or_default());
    let lines_above = text[..text.len() - body.len()].matches('\n').count() as u64;
    let may_be_page = own.value(Field::Id).or(own.value(Field::Examples)).is_none()
        && own.text(Field::Question)?.is_none_or(|it| !it.ends_with('?'));
    let titled =
        own.text(Field::Question)?.filter(|_| !body.starts_with("# ")).map(|title| format!("# {title}\n"));
    let lines_above = lines_above.saturating_sub(titled.is_some().into());
    let page = may_be_page
        .then(|| document::Document::from_markdown(&(titled.unwrap_or_default() + body), lines_above));
    let Some(page) = page.filter(|page| page.is_list_of_topics(&title)) else {
        return Ok(vec![(String::new(), Ok(whole))]);
    };
    let shared =
        fields.into_iter().filter(|(key, _)| !matches!(Field::named(key), Some((Field::Question, _))));
    Ok(page.entries(name, &shared.collect()))
}

fn record(mut record: Record<Field>, body: &str, name: &Path) -> Result<Record<Field>, String> {
    let name = name.with_extension("");
    if record.text(Field::Id)?.is_none() {
        record.set(Field::Id, &shown(&name));
    }
    let answer = match (record.text(Field::Question)?, opening_heading(body)) {
        (None, Some((heading, rest))) => {
            record.set(Field::Question, heading);
            rest
        }
        (None, None) => {
            record.set(
                Field::Question,
                &name.file_name().unwrap_or_default().to_string_lossy().replace(['-', '_'], " "),
            );
            body
        }
        (Some(question), Some((heading, rest))) if question.eq_ignore_ascii_case(heading) => rest,
        (Some(_), _) => body,
    };
    if !answer.trim().is_empty() {
        record.set(Field::Answer, answer);
    }
    Ok(record)
}

/// Front matter that cannot be read is an error, since it may be what marks the entry internal.
fn front_matter(text: &str) -> Result<(Map<String, Value>, &str), String> {
    if text.starts_with("+++") {
        return Err("the front matter is TOML; write it as YAML between --- lines".to_owned());
    }
    let mut lines = text.split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| line.trim() == "---") else {
        return Ok((Map::new(), text));
    };
    let yaml: String = lines.take_while(|line| !matches!(line.trim_end(), "---" | "...")).collect();
    let rest = &text[opening.len() + yaml.len()..];
    if rest.is_empty() {
        return Err("the front matter has no closing ---".to_owned());
    }
    let fields: Option<Map<String, Value>> =
        crate::yaml(&yaml).map_err(|problem| format!("the front matter is {problem}"))?;
    Ok((fields.unwrap_or_default(), rest.split_once('\n').map_or("", |(_, body)| body).trim_start()))
}

fn opening_heading(body: &str) -> Option<(&str, &str)> {
    let (first, rest) = body.split_once('\n').unwrap_or((body, ""));
    if let Some(heading) = first.strip_prefix('#') {
        return Some((heading.trim_start_matches('#').trim().trim_end_matches(" #"), rest));
    }
    let (underline, rest) = rest.split_once('\n')?;
    (underline.starts_with('=') && underline.trim().chars().all(|c| c == '=')).then(|| (first.trim(), rest))
}

/// A file's name for an entry, without its extension, that any system takes.
pub fn file_name(entry: &Entry) -> String {
    let name: String =
        words::words(&entry.id).collect::<Vec<_>>().join("-").chars().take(MOST_NAME_CHARACTERS).collect();
    let is_reserved =
        regex!("^(con|prn|aux|nul|com[0-9]|lpt[0-9]|)$").is_match(&name) || super::is_about_folder(&name);
    if is_reserved { format!("entry-{name}") } else { name }
}

/// A file that reads back as this very entry. Keys of the `earlier` file that are not ours stay.
pub fn to_markdown(entry: &Entry, earlier: &str) -> String {
    #[derive(Serialize)]
    struct Head<'a> {
        id: &'a str,
        question: &'a str,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        examples: &'a [String],
        #[serde(skip_serializing_if = "Option::is_none")]
        url: &'a Option<String>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        tags: &'a [String],
        internal: bool,
        #[serde(flatten)]
        others: &'a Map<String, Value>,
    }
    let Entry { id, question, answer, examples, url, tags, internal } = entry;
    let mut others = front_matter(earlier.trim_start()).map(|(fields, _)| fields).unwrap_or_default();
    others.retain(|key, _| {
        Field::named(key).is_none_or(|(field, _)| field > Field::Segment) || key == "description"
    });
    let head = Head { id, question, examples, url, tags, internal: *internal, others: &others };
    let plain = format!("---\n{}---\n\n{answer}\n", serde_saphyr::to_string(&head).unwrap_or_default());
    let mut read_back = super::Faq::default();
    if read_back.add(Path::new("entry.md"), plain.as_bytes()).is_ok() && read_back.entries == [entry.clone()]
    {
        return plain;
    }
    // JSON is YAML too, and in ASCII it is safe from every rule about line ends and headings.
    let mut all = serde_json::json!(head);
    all["answer"] = answer.as_str().into();
    let escape = |found: &regex::Captures| {
        found[0].chars().map(|c| format!("\\U{:08x}", c as u32)).collect::<String>()
    };
    format!("---\n{}\n---\n", regex!("[^ -~]").replace_all(&all.to_string(), escape))
}
