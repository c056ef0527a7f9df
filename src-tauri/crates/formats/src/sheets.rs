//! XLSX: each sheet's cells, as the spreadsheet shows them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Style, Xlsx, XlsxError};
use csv::StringRecord;

use crate::table;

/// Cells further to the right are not read, since one stray cell would make every row that long.
const MOST_COLUMNS: u32 = 256;

pub(crate) struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    pub rows: Vec<StringRecord>,
    /// The numbers of the rows that share a cell with the row above.
    pub merged_rows: HashSet<u64>,
}

pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    crate::archive::unpack(bytes)?;
    sheets(bytes).map_err(|error| format!("it is not a whole XLSX workbook ({error})"))
}

fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, XlsxError> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    for sheet in book.sheets_metadata().to_vec().into_iter().filter(|it| it.typ == SheetType::WorkSheet) {
        let links = book.hyperlinks_by_sheet_name(&sheet.name)?.into_iter();
        let links: HashMap<_, _> = links.filter_map(|link| Some((link.range.start, link.target?))).collect();
        let merged = book.merge_cells_by_sheet_name(&sheet.name)?;
        let mut rows = BTreeMap::<u32, Vec<String>>::new();
        let mut cells = book.worksheet_cells_reader(&sheet.name)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id()? {
            let (row, column) = cell.get_position();
            let text = shown(cell.get_value(), cells.styles().get(style)).replace("\r\n", "\n");
            let is_struck = cells
                .styles()
                .get(style)
                .and_then(|it| it.font.as_ref())
                .is_some_and(|font| font.strikethrough);
            if text.trim().is_empty() || is_struck || column >= MOST_COLUMNS {
                continue;
            }
            *cell_at(rows.entry(row).or_default(), column) = match links.get(&(row, column)) {
                Some(link) if !link.contains(text.trim()) && !text.contains(link) => {
                    format!("{text} ({link})")
                }
                _ => text,
            };
        }
        let mut merged_rows = HashSet::new();
        for area in merged {
            let (top, column) = area.start;
            let Some(text) = rows.get(&top).and_then(|cells| cells.get(column as usize)).cloned() else {
                continue;
            };
            for (row, cells) in rows.range_mut(top..=area.end.0.max(top)).skip(1) {
                cell_at(cells, column).clone_from(&text);
                merged_rows.insert(u64::from(*row) + 1);
            }
        }
        let rows = rows.into_iter().map(|(n, cells)| table::row(u64::from(n) + 1, cells)).collect();
        sheets.push(Sheet {
            name: sheet.name,
            is_hidden: sheet.visible != SheetVisible::Visible,
            rows,
            merged_rows,
        });
    }
    Ok(sheets)
}

fn cell_at(cells: &mut Vec<String>, column: u32) -> &mut String {
    cells.resize(cells.len().max(column as usize + 1), String::new());
    &mut cells[column as usize]
}

/// A cell that shows "15%" holds 0.15.
fn shown(value: &DataRef, style: Option<&Style>) -> String {
    let number = match value {
        DataRef::Float(number) => *number,
        DataRef::Int(number) => *number as f64,
        DataRef::DateTime(moment) => moment.as_f64(),
        DataRef::Error(_) => return String::new(),
        other => return calamine::Data::from(other.clone()).to_string(),
    };
    let code = style.and_then(|style| style.number_format.as_ref()).map(|format| &*format.format_code);
    let formatted = code.filter(|code| !code.eq_ignore_ascii_case("general"));
    formatted.and_then(|code| ssfmt::format_default(number, code).ok()).unwrap_or_else(|| number.to_string())
}
