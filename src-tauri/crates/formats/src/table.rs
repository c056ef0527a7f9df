//! CSV and TSV: one entry a row, under a header that names the columns.

use csv::StringRecord;
use serde_json::Value;

use crate::Row;
use crate::record::{Field, Record, field};

/// How many rows of titles and notes may stand above the header.
const PREAMBLE_ROWS: usize = 20;

fn is_header(row: &StringRecord) -> bool {
    [Field::Question, Field::Answer]
        .iter()
        .all(|wanted| row.iter().filter_map(field).any(|(field, _)| field == *wanted))
}

/// The separator is the one under which a header appears.
pub(crate) fn rows(text: &str) -> Result<Vec<Row>, String> {
    for separator in *b",;\t|" {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        // Reading text from memory, with rows of any length, cannot fail.
        let mut records = builder.from_reader(text.as_bytes()).into_records().flatten();
        if let Some(header) = records.by_ref().take(PREAMBLE_ROWS).find(is_header) {
            let filled =
                records.filter(|row| row.iter().any(|cell| !cell.trim().is_empty()) && *row != header);
            let rows: Vec<StringRecord> = filled.collect();
            if let Some(row) = rows.iter().find(|row| swallows_rows(text, row)) {
                return Err(format!("a quote that opens on line {} is never closed", line(row)));
            }
            return Ok(rows.iter().map(|row| (line(row), entry(&header, row))).collect());
        }
    }
    Err("no header row names a question column and an answer column".to_owned())
}

fn line(row: &StringRecord) -> u64 {
    row.position().map_or(0, csv::Position::line)
}

/// After a quote that is not properly closed, the following rows are read as part of its cell.
fn swallows_rows(text: &str, row: &StringRecord) -> bool {
    let rest = &text[row.position().map_or(0, |position| position.byte() as usize)..];
    row.iter()
        .any(|cell| cell.contains('\n') && !rest.contains(&format!("\"{}\"", cell.replace('"', "\"\""))))
}

fn entry(header: &StringRecord, row: &StringRecord) -> Result<deskhand_rules::entry::Entry, String> {
    // Taking the first part alone would cut an answer short at its first comma.
    let mut from_answer = header
        .iter()
        .zip(row)
        .skip_while(|(name, _)| field(name).is_none_or(|(field, _)| field != Field::Answer))
        .map(|(_, cell)| cell);
    let (answer, next) = (from_answer.next().unwrap_or_default(), from_answer.next().unwrap_or_default());
    let runs_on = !answer.starts_with(' ')
        && answer.ends_with(char::is_alphanumeric)
        && next.starts_with(' ')
        && next.trim().contains(' ');
    if runs_on || row.iter().skip(header.len()).any(|cell| !cell.trim().is_empty()) {
        return Err(
            "its text runs on into the next cell; put quotes around text that holds the separator".to_owned()
        );
    }
    header.iter().zip(row.iter().map(Value::from)).collect::<Record>().entry()
}
