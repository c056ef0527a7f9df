//! Whom a text is for. Teams mark what customers must not read in many ways, and any of them counts.

use deskhand_rules::entry::Entry;
use deskhand_rules::regex;
use serde_json::Value;

use super::entry::Field;
use crate::record::{self, Record};

/// Does a heading, a tag, or the name of a sheet or a file say so? "Internal storage" does not.
pub(super) fn says_internal(name: &str) -> bool {
    let whole = regex!(
        r"(?i)^\W*internal(?:[ _-](?:only|notes?|faqs?|questions|use|procedures?|guidance|kb|docs))*\W*$|^internal ?:|[(\[]internal(?: use)?(?: only)?[)\]]|^\W*(?:agent notes?|notes? (?:for|to) (?:agents|staff))\W*$|\bfaqs?[ _-]+internal$"
    );
    let within = regex!(
        r"(?i)\b(?:internal(?: use)?|staff|agents?)[ _-]only\b|\bnot for customers\b|\bdo not share with customers\b"
    );
    whole.is_match(name) || within.is_match(name) && !name.contains('?')
}

/// Is the line nothing but such a marking?
pub(super) fn is_banner(line: &str) -> bool {
    let marking = regex!(
        r"(?i)^\W*(?:(?:(?:for|strictly|visibility|audience|access|status|confidential)\W+)*(?:internal(?: use)?(?: only)?|(?:staff|agents?|employees?)(?: use)? only|not for customers|do not (?:share|send|distribute) (?:with customers|to customers|externally))(?:\W+(?:confidential|do not (?:share|send|distribute)))?\W*)+$"
    );
    // An item of a list, or a cell, may well be the word "Internal".
    line.len() < 120 && !regex!(r"^\s*(?:[-*] |\||#)").is_match(line) && marking.is_match(line)
}

/// A value that is not understood must not make an internal entry public.
pub(super) fn is_internal(value: &Value) -> Result<bool, String> {
    if let Value::Array(audiences) = value {
        return audiences
            .iter()
            .try_fold(!audiences.is_empty(), |are_all, it| Ok(are_all & is_internal(it)?));
    }
    match record::text(Field::Internal, value)?.map(|value| value.to_lowercase()).as_deref() {
        None | Some("public" | "external" | "everyone" | "all" | "customer" | "customers") => Ok(false),
        Some(staff)
            if regex!(r"\b(internal|private|restricted|agents?|staff|employees?|admins?|team)\b")
                .is_match(staff) =>
        {
            Ok(true)
        }
        Some(other) => record::yes_or_no(other).ok_or_else(|| {
            format!("\"{other}\" does not say whether the entry is internal; use \"internal\" or \"public\"")
        }),
    }
}

pub(super) fn is_closed_status(status: &str) -> bool {
    regex!("(?i)^(internal|private|restricted)$").is_match(status)
}

pub(super) fn is_draft_status(status: &str) -> bool {
    regex!("(?i)^(_?drafts?|unpublished|archived|deleted|retired|trash|pending|(in |needs )?review)$")
        .is_match(status)
}

/// The entry, and apart from it any internal note that its answer holds. A record that says in so many words
/// whether it is internal is taken at its word. `name` is its file's, within the import.
pub(super) fn sort_out(
    record: &Record<Field>,
    mut entry: Entry,
    name: &std::path::Path,
) -> (Entry, Option<Entry>) {
    let text = |field| record.text(field).ok().flatten();
    if entry.internal || record.value(Field::Internal).is_some_and(|it| it != "" && !it.is_null()) {
        return (entry, None);
    }
    entry.internal = text(Field::Public).is_some_and(|it| record::yes_or_no(&it) == Some(false))
        || record
            .list(Field::Segment, &[','])
            .is_ok_and(|it| it.iter().any(|it| !matches!(&**it, "null" | "None" | "[]")))
        || text(Field::Status).is_some_and(|status| is_closed_status(&status))
        || entry.tags.iter().chain([&entry.question]).any(|it| says_internal(it))
        || name.with_extension("").iter().any(|part| says_internal(&part.to_string_lossy()))
        || entry.answer.lines().any(is_banner);
    let (public, notes) = part_notes(&entry.answer);
    if entry.internal || notes.is_empty() || public.is_empty() {
        return (Entry { internal: entry.internal || !notes.is_empty(), ..entry }, None);
    }
    let (id, question) = (format!("{}/internal", entry.id), format!("{} (internal note)", entry.question));
    (
        Entry { answer: public, ..entry },
        Some(Entry { id, question, answer: notes, internal: true, ..Entry::default() }),
    )
}

/// An answer's public lines, and those under an internal heading or in a paragraph such as "Internal note: …".
fn part_notes(answer: &str) -> (String, String) {
    let opening = regex!(
        r"(?i)^[\s>*_\[(]*(?:internal(?: note| only)?|(?:agent|staff) note|note (?:for|to) (?:agents|staff)|agents? only)[*_]*:[*_]*(.*)"
    );
    let (mut parts, mut under, mut note) = ([String::new(), String::new()], None::<usize>, None::<bool>);
    for line in answer.lines() {
        if let Some(heading) = regex!("^(#{1,6}) (.*)").captures(line) {
            let depth = heading[1].len();
            (under, note) =
                (under.filter(|open| depth > *open).or(says_internal(&heading[2]).then_some(depth)), None);
        } else if let Some(found) = opening.captures(line) {
            note = Some(!found[1].trim().is_empty());
        } else {
            // A label on a line of its own goes on to the next paragraph.
            note =
                note.and_then(
                    |has_text| if line.trim().is_empty() { (!has_text).then_some(false) } else { Some(true) },
                );
        }
        parts[usize::from(under.is_some() || note.is_some())].extend([line, "\n"]);
    }
    parts.map(|part| part.trim().to_owned()).into()
}
