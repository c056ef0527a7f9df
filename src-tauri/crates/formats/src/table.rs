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
            if let Some(row) = rows.last().filter(|row| swallows_the_rest(text, row)) {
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

/// After a quote that is never closed, all later rows are read as the last row's last cell.
fn swallows_the_rest(text: &str, last: &StringRecord) -> bool {
    let raw = &text.as_bytes()[last.position().map_or(0, |position| position.byte() as usize)..];
    let spans_lines = last.iter().next_back().is_some_and(|cell| cell.contains('\n'));
    spans_lines && raw.iter().filter(|byte| **byte == b'"').count() % 2 == 1
}

fn entry(header: &StringRecord, row: &StringRecord) -> Result<deskhand_rules::entry::Entry, String> {
    // Taking the first part alone would cut an answer short at its first comma.
    if row.iter().skip(header.len()).any(|cell| !cell.trim().is_empty()) {
        return Err(
            "it has more cells than the header; put quotes around text that holds the separator".to_owned()
        );
    }
    header.iter().zip(row.iter().map(Value::from)).collect::<Record>().entry()
}
