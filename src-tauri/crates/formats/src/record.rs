//! Named values, read the same way from every format.

use std::collections::BTreeMap;

use deskhand_rules::words;
use serde_json::Value;

/// The fields of one kind of record.
pub(crate) trait Field: Copy + Ord + 'static {
    /// Each field's usual names. Where a record has two, the earlier one counts.
    const NAMES: &[(Self, &[&str])];
    /// A table's header names one field of each of these groups.
    const REQUIRED: &[&[Self]];
    /// The field of running text, which a separator outside quotes would cut short.
    const PROSE: Self;

    /// Does a second value for the field replace the `earlier` one? `is_first_name` if its name ranks higher.
    fn replaces(self, _earlier: &Value, is_first_name: bool) -> bool {
        is_first_name
    }

    /// The named value that a table's row of one cell gives to the rows under it, if any.
    fn band(_text: &str) -> Option<(&'static str, Value)> {
        None
    }

    /// The field that a column or a key names, and how far down the list of its names that is.
    fn named(name: &str) -> Option<(Self, usize)> {
        let name = words::words(name).collect::<String>();
        Self::NAMES.iter().find_map(|(field, names)| {
            Some((*field, names.iter().position(|known| known.replace(' ', "") == name)?))
        })
    }

    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(field, _)| *field == self).map_or("", |(_, names)| names[0])
    }
}

pub(crate) struct Record<F> {
    values: BTreeMap<F, (usize, Value)>,
    /// The names that are no field's.
    pub ignored: Vec<String>,
}

impl<F: Field, Name: AsRef<str>> FromIterator<(Name, Value)> for Record<F> {
    fn from_iter<I: IntoIterator<Item = (Name, Value)>>(values: I) -> Self {
        Self { values: BTreeMap::new(), ignored: Vec::new() }.with(values)
    }
}

pub(crate) fn text(field: impl Field, value: &Value) -> Result<Option<String>, String> {
    let text = match value {
        Value::Null => return Ok(None),
        Value::String(text) => text.replace('\0', "").trim().to_owned(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => return Err(format!("{} must be text", field.name())),
    };
    Ok(Some(text).filter(|text| !text.is_empty()))
}

/// A tick or a cross, as people write them in a cell.
pub(crate) fn yes_or_no(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" | "x" => Some(true),
        "false" | "no" | "n" | "0" => Some(false),
        _ => None,
    }
}

impl<F: Field> Record<F> {
    pub fn with(mut self, values: impl IntoIterator<Item = (impl AsRef<str>, Value)>) -> Self {
        for (name, value) in values {
            let Some((field, rank)) = F::named(name.as_ref()) else {
                self.ignored.push(name.as_ref().trim().to_owned());
                continue;
            };
            if self.values.get(&field).is_none_or(|(kept, earlier)| field.replaces(earlier, rank < *kept)) {
                self.values.insert(field, (rank, value));
            }
        }
        self
    }

    pub fn value(&self, field: F) -> Option<&Value> {
        self.values.get(&field).map(|(_, value)| value)
    }

    pub fn text(&self, field: F) -> Result<Option<String>, String> {
        self.value(field).map_or(Ok(None), |value| text(field, value))
    }

    pub fn set(&mut self, field: F, text: &str) {
        self.values.insert(field, (0, text.into()));
    }

    pub fn list(&self, field: F, separators: &[char]) -> Result<Vec<String>, String> {
        if let Some(Value::Array(items)) = self.value(field) {
            return items.iter().filter_map(|item| text(field, item).transpose()).collect();
        }
        let joined = self.text(field)?.unwrap_or_default();
        Ok(joined
            .split(separators)
            .map(str::trim)
            .filter(|item| !item.is_empty())
            .map(str::to_owned)
            .collect())
    }
}
