//! The rows of a CSV file or of a workbook's sheets, as records.

use std::path::Path;

use super::entry::{Field, with_cell_answer};
use super::{Found, audience, shown};
use crate::record::Record;
use crate::sheets::Sheet;
use crate::{Columns, Error, Preview};

pub(super) fn separated(columns: &Columns, name: &Path, text: &str) -> Result<Vec<Found>, Error> {
    let (rows, problems) = columns.separate(text).map_err(|it| Error::Layout(name.to_owned(), it))?;
    let records =
        columns.records(&rows, true).ok_or_else(|| Error::Columns(Preview::new(shown(name), &rows)))?;
    Ok(problems
        .into_iter()
        .chain(records)
        .map(|(n, row)| (format!("line {n}"), row.and_then(with_cell_answer)))
        .collect())
}

/// Under a question that is merged over several rows, their answers are one. Says whether this is such a row.
fn goes_on(above: &mut Record<Field>, row: &Record<Field>) -> bool {
    let [question, answer, id] = [Field::Question, Field::Answer, Field::Id]
        .map(|field| [&*above, row].map(|it| it.text(field).ok().flatten()));
    let is_same = question[0] == question[1]
        && id[0] == id[1]
        && above.value(Field::Internal) == row.value(Field::Internal);
    match answer {
        [Some(first), Some(next)] if is_same && first != next => {
            above.set(Field::Answer, &format!("{first}\n\n{next}"))
        }
        _ => return false,
    }
    true
}

pub(super) fn workbook(columns: &Columns, name: &Path, mut sheets: Vec<Sheet>) -> Result<Vec<Found>, Error> {
    sheets.retain(|sheet| !sheet.rows.is_empty());
    let (mut found, mut has_table) = (Vec::<Found>::new(), false);
    for sheet in &sheets {
        let place = format!("sheet {}", sheet.name);
        let is_left_out = sheet.is_hidden || audience::is_draft_status(&sheet.name);
        let Some(records) = columns.records(&sheet.rows, false).filter(|_| !is_left_out) else {
            let reason = if is_left_out {
                "it is hidden or not published"
            } else {
                "it has no question and answer columns"
            };
            found.push((place, Err(reason.to_owned())));
            continue;
        };
        has_table = true;
        for (n, record) in records {
            let marking = audience::says_internal(&sheet.name).then(|| ("internal", "internal".into()));
            let record = record.and_then(with_cell_answer).map(|record| record.with(marking));
            if let (Some((_, Ok(above))), Ok(row)) = (found.last_mut(), &record)
                && sheet.merged_rows.contains(&n)
                && goes_on(above, row)
            {
                continue;
            }
            found.push((format!("{place}, row {n}"), record));
        }
    }
    match sheets.iter().filter(|sheet| !sheet.is_hidden).max_by_key(|sheet| sheet.rows.len()) {
        Some(longest) if !has_table => Err(Error::Columns(Preview::new(shown(name), &longest.rows))),
        _ => Ok(found),
    }
}
