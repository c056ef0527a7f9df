//! JSON Lines: one record a line.

use serde_json::{Map, Value};

use crate::Row;
use crate::record::{Field, Record};

pub(crate) fn rows<F: Field>(text: &str) -> Vec<Row<Record<F>>> {
    let record = |line: &str| {
        let object: Map<String, Value> =
            serde_json::from_str(line).map_err(|error| format!("not a JSON object ({error})"))?;
        Ok(Record::from_iter(object))
    };
    (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
        .map(|(n, line)| (n, record(line)))
        .collect()
}
