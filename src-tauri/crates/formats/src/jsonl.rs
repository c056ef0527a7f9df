//! JSON Lines: one record a line.

use serde_json::{Map, Value};

use crate::Row;
use crate::record::{Field, Record};

pub(crate) fn objects(text: &str) -> impl Iterator<Item = Row<Map<String, Value>>> {
    let object = |line| serde_json::from_str(line).map_err(|error| format!("not a JSON object ({error})"));
    (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
        .map(move |(n, line)| (n, object(line)))
}

pub(crate) fn rows<F: Field>(text: &str) -> Vec<Row<Record<F>>> {
    objects(text).map(|(n, object)| (n, object.map(Record::from_iter))).collect()
}
