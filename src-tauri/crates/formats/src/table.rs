//! Tables: one record a row, under a header that names the columns.

use std::collections::BTreeMap;

use csv::StringRecord;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::Row;
use crate::record::{Field, Record};

/// How many rows of titles and notes may stand above the header.
const PREAMBLE_ROWS: usize = 20;
const MOST_OPEN_QUOTES: usize = 10;
const PREVIEW_ROWS: usize = 5;
const PREVIEW_CHARACTERS: usize = 100;

type Rows<F> = Vec<Row<Record<F>>>;

/// The user's word on a table whose columns do not have the usual names.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Columns {
    /// For a field's name, its column's name or number.
    pub fields: BTreeMap<String, String>,
    pub has_no_header: bool,
}

/// The start of a table whose columns are unclear.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Preview {
    pub file: String,
    pub rows: Vec<Vec<String>>,
}

fn filled(row: &StringRecord) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}

impl Preview {
    pub(crate) fn new(file: String, rows: &[StringRecord]) -> Self {
        let cut = |cell: &str| cell.trim().chars().take(PREVIEW_CHARACTERS).collect();
        let rows = rows.iter().filter(|row| filled(row) > 1).take(PREVIEW_ROWS);
        Self { file, rows: rows.map(|row| row.iter().map(cut).collect()).collect() }
    }
}

impl Columns {
    /// The header with each chosen column under its field's name, if it has them all.
    fn rename<F: Field>(&self, header: &StringRecord) -> Option<StringRecord> {
        let field = |name: &str| F::named(name).map(|(field, _)| field);
        let is_kept = |name| !self.has_no_header && self.fields.keys().all(|it| field(it) != field(name));
        let mut names: Vec<&str> = header.iter().map(|name| if is_kept(name) { name } else { "" }).collect();
        for (field, column) in &self.fields {
            let by_name = header.iter().position(|name| name.trim().to_lowercase() == column.to_lowercase());
            let by_number = column.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            *names.get_mut(by_number.or(by_name)?)? = field;
        }
        Some(names.into())
    }

    /// Where the header is, and its names. Numbers fit any table, so they count only where no name does.
    fn header<F: Field>(&self, rows: &[StringRecord]) -> Option<(Option<usize>, StringRecord)> {
        let candidates = || rows.iter().enumerate().take(PREAMBLE_ROWS).filter(|(_, row)| filled(row) > 1);
        let is_header = |(_, names): &(Option<usize>, StringRecord)| {
            let fields = || names.iter().filter_map(F::named);
            F::REQUIRED.iter().all(|group| fields().any(|(field, _)| group.contains(&field)))
        };
        let usual = candidates().map(|(n, row)| (Some(n), row.clone())).find(is_header);
        let place = |n| (!self.has_no_header).then_some(n);
        let chosen =
            candidates().filter_map(|(n, row)| Some((place(n), self.rename::<F>(row)?))).find(is_header);
        let is_by_name = self.fields.values().any(|column| column.parse::<usize>().is_err());
        if is_by_name { chosen.or(usual) } else { usual.or(chosen) }
    }

    /// `None` if the rows have no header. In a file that `is_separated`, a text may run on into the next cell.
    pub(crate) fn records<F: Field>(&self, rows: &[StringRecord], is_separated: bool) -> Option<Rows<F>> {
        let (at, names) = self.header::<F>(rows)?;
        let (mut records, mut band) = (Vec::new(), None);
        for (n, row) in rows.iter().enumerate().filter(|(_, row)| filled(row) > 0) {
            let mut cells = row.iter().map(str::trim).filter(|cell| !cell.is_empty());
            let only = cells.next().filter(|first| cells.all(|cell| cell == *first));
            if let Some(new) = only.and_then(F::band) {
                band = Some(new);
            } else if at.is_some_and(|at| n <= at || *row == rows[at]) {
                continue;
            } else if is_separated && runs_on::<F>(&names, row) {
                let cause =
                    "its text runs on into the next cell; put quotes around text that holds the separator";
                records.push((line(row), Err(cause.to_owned())));
            } else {
                let cells = names.iter().zip(row.iter().map(Value::from));
                records.push((line(row), Ok(cells.chain(band.clone().filter(|(_, it)| it != "")).collect())));
            }
        }
        Some(records)
    }

    /// The rows of a CSV or TSV file. The separator is the one under which a header appears, or else the
    /// one that gives the most rows of one length.
    /// A row whose quote is never closed is left out, and named among the problems.
    pub(crate) fn separate<F: Field>(&self, text: &str) -> Result<(Vec<StringRecord>, Rows<F>), String> {
        let fit = |separator: &u8| {
            let start: Vec<_> = read(text, *separator).take(2 * PREAMBLE_ROWS).collect();
            let alike = |row: &StringRecord| start.iter().filter(|other| other.len() == row.len()).count();
            let evenness = start.iter().filter(|row| filled(row) > 1).map(alike).max();
            (Self::default().header::<F>(&start).is_some(), self.header::<F>(&start).is_some(), evenness)
        };
        let separator = b"|,;\t".iter().copied().max_by_key(fit).unwrap_or(b',');
        let (mut text, mut problems) = (text.to_owned(), Vec::new());
        loop {
            let rows: Vec<_> = read(&text, separator).collect();
            let Some(row) = rows.iter().find(|row| swallows_rows(&text, row)) else {
                return Ok((rows, problems));
            };
            let end = text.len()
                - text[start(row)..].trim_start().split_once('\n').map_or(0, |(_, rest)| rest.len());
            // Unless a whole row follows, the quote may open a text of several lines.
            let width = self.header::<F>(&rows).map(|(_, names)| names.len());
            let next = read(&text[end..], separator)
                .next()
                .filter(|next| !next.iter().any(|it| it.starts_with(' ')));
            if next.is_none_or(|next| Some(next.len()) != width) || problems.len() == MOST_OPEN_QUOTES {
                return Err(format!("a quote that opens on line {} is never closed", line(row)));
            }
            problems.push((line(row), Err("a quote in it is never closed".to_owned())));
            text.replace_range(start(row)..end, &"\n".repeat(text[start(row)..end].matches('\n').count()));
        }
    }
}

fn read(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    // Reading text from memory, with rows of any length, cannot fail.
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

fn start(row: &StringRecord) -> usize {
    row.position().map_or(0, |position| position.byte() as usize)
}

/// The records of a CSV or TSV file whose columns have their usual names.
pub(crate) fn rows<F: Field>(text: &str) -> Result<Rows<F>, String> {
    let usual = Columns::default();
    let (rows, problems) = usual.separate::<F>(text)?;
    usual.records(&rows, true).map(|records| problems.into_iter().chain(records).collect()).ok_or_else(|| {
        let columns: Vec<&str> = F::REQUIRED.iter().map(|group| group[0].name()).collect();
        format!("no header row names the columns {}", columns.join(" and "))
    })
}

pub(crate) fn row(line: u64, cells: Vec<String>) -> StringRecord {
    let (mut row, mut position) = (StringRecord::from(cells), csv::Position::new());
    position.set_line(line);
    row.set_position(Some(position));
    row
}

fn line(row: &StringRecord) -> u64 {
    row.position().map_or(0, csv::Position::line)
}

/// After a quote that is not properly closed, the following rows are read as part of its cell.
fn swallows_rows(text: &str, row: &StringRecord) -> bool {
    let rest = &text[start(row)..];
    row.iter()
        .any(|cell| cell.contains('\n') && !rest.contains(&format!("\"{}\"", cell.replace('"', "\"\""))))
}

/// Taking the first part alone would cut a text short at its first comma.
fn runs_on<F: Field>(header: &StringRecord, row: &StringRecord) -> bool {
    let mut from_prose = header
        .iter()
        .zip(row)
        .skip_while(|(name, _)| F::named(name).is_none_or(|(field, _)| field != F::PROSE))
        .map(|(_, cell)| cell);
    let (prose, next) = (from_prose.next().unwrap_or_default(), from_prose.next().unwrap_or_default());
    let is_cut = !prose.starts_with(' ')
        && prose.ends_with(char::is_alphanumeric)
        && next.starts_with(' ')
        && next.trim().contains(' ');
    is_cut || row.iter().skip(header.len()).any(|cell| !cell.trim().is_empty())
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
