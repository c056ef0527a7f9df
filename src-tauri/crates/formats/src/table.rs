//! CSV and TSV: one record a row, under a header that names the columns.

use csv::StringRecord;
use serde_json::Value;

use crate::Row;
use crate::record::{Field, Record};

/// How many rows of titles and notes may stand above the header.
const PREAMBLE_ROWS: usize = 20;

fn is_header<F: Field>(row: &StringRecord) -> bool {
    F::REQUIRED.iter().all(|group| row.iter().filter_map(F::named).any(|(field, _)| group.contains(&field)))
}

/// The separator is the one under which a header appears.
pub(crate) fn rows<F: Field>(text: &str) -> Result<Vec<Row<Record<F>>>, String> {
    for separator in *b",;\t|" {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        // Reading text from memory, with rows of any length, cannot fail.
        let mut records = builder.from_reader(text.as_bytes()).into_records().flatten();
        if let Some(header) = records.by_ref().take(PREAMBLE_ROWS).find(is_header::<F>) {
            let filled =
                records.filter(|row| row.iter().any(|cell| !cell.trim().is_empty()) && *row != header);
            let rows: Vec<StringRecord> = filled.collect();
            if let Some(row) = rows.iter().find(|row| swallows_rows(text, row)) {
                return Err(format!("a quote that opens on line {} is never closed", line(row)));
            }
            return Ok(rows.iter().map(|row| (line(row), record(&header, row))).collect());
        }
    }
    let columns: Vec<&str> = F::REQUIRED.iter().map(|group| group[0].name()).collect();
    Err(format!("no header row names the columns {}", columns.join(" and ")))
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

fn record<F: Field>(header: &StringRecord, row: &StringRecord) -> Result<Record<F>, String> {
    // Taking the first part alone would cut a text short at its first comma.
    let mut from_prose = header
        .iter()
        .zip(row)
        .skip_while(|(name, _)| F::named(name).is_none_or(|(field, _)| field != F::PROSE))
        .map(|(_, cell)| cell);
    let (prose, next) = (from_prose.next().unwrap_or_default(), from_prose.next().unwrap_or_default());
    let runs_on = !prose.starts_with(' ')
        && prose.ends_with(char::is_alphanumeric)
        && next.starts_with(' ')
        && next.trim().contains(' ');
    if runs_on || row.iter().skip(header.len()).any(|cell| !cell.trim().is_empty()) {
        return Err(
            "its text runs on into the next cell; put quotes around text that holds the separator".to_owned()
        );
    }
    Ok(header.iter().zip(row.iter().map(Value::from)).collect())
}

/// CSV in which no cell can be taken for a formula.
pub fn to_csv<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Vec<u8> {
    let as_text = |cell: String| {
        if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{cell}") } else { cell }
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in std::iter::once(header.map(str::to_owned)).chain(rows) {
        writer.write_record(row.map(as_text)).expect("rows of one length, in memory");
    }
    writer.into_inner().expect("a buffer in memory")
}
