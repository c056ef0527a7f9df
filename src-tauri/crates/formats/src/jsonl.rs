//! JSON Lines: one entry a line.

use serde_json::{Map, Value};

use crate::Row;
use crate::record::Record;

pub(crate) fn rows(text: &str) -> Vec<Row> {
    let entry = |line: &str| {
        let object: Map<String, Value> =
            serde_json::from_str(line).map_err(|error| format!("not a JSON object ({error})"))?;
        Record::from_iter(object).entry()
    };
    (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
        .map(|(n, line)| (n, entry(line)))
        .collect()
}
