//! Markdown: one entry a file, with optional YAML front matter.

use std::path::Path;

use serde_json::{Map, Value};

use super::entry::Field;
use crate::record::Record;

pub(super) fn record(text: &str, name: &Path) -> Result<Record<Field>, String> {
    let (mut record, body) = front_matter(text.trim_start())?;
    let name = name.with_extension("");
    if record.text(Field::Id)?.is_none() {
        record.set(Field::Id, &name.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"));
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
    record.set(Field::Answer, answer);
    Ok(record)
}

/// Front matter that cannot be read is an error, since it may be what marks the entry internal.
fn front_matter(text: &str) -> Result<(Record<Field>, &str), String> {
    if text.starts_with("+++") {
        return Err("the front matter is TOML; write it as YAML between --- lines".to_owned());
    }
    let mut lines = text.split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| line.trim() == "---") else {
        return Ok((Record::from_iter(Map::new()), text));
    };
    let yaml: String = lines.take_while(|line| !matches!(line.trim_end(), "---" | "...")).collect();
    let rest = &text[opening.len() + yaml.len()..];
    if rest.is_empty() {
        return Err("the front matter has no closing ---".to_owned());
    }
    let fields: Option<Map<String, Value>> =
        crate::yaml(&yaml).map_err(|problem| format!("the front matter is {problem}"))?;
    Ok((
        fields.into_iter().flatten().collect(),
        rest.split_once('\n').map_or("", |(_, body)| body).trim_start(),
    ))
}

fn opening_heading(body: &str) -> Option<(&str, &str)> {
    let (first, rest) = body.split_once('\n').unwrap_or((body, ""));
    if let Some(heading) = first.strip_prefix('#') {
        return Some((heading.trim_start_matches('#').trim().trim_end_matches(" #"), rest));
    }
    let (underline, rest) = rest.split_once('\n')?;
    (underline.starts_with('=') && underline.trim().chars().all(|c| c == '=')).then(|| (first.trim(), rest))
}
