//! A team's own additions to redaction.

use std::collections::HashSet;

use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Find, Kind, identity};

/// The settings under `[privacy]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Privacy {
    /// Regular expressions for more that is to be masked.
    pub patterns: Vec<String>,
    /// Names and details that are nobody's personal data.
    pub allow: Vec<String>,
    /// A conversation is erased after so many days without activity. With 0 it is kept.
    pub retention_days: u16,
}

#[derive(Clone, Debug, Default)]
pub struct HouseRules {
    patterns: Vec<Regex>,
    allowed: HashSet<String>,
}

impl HouseRules {
    pub fn new(privacy: &Privacy) -> Result<Self, String> {
        let compile = |pattern: &String| match RegexBuilder::new(pattern).case_insensitive(true).build() {
            Ok(regex) if regex.is_match("") => Err(format!("the pattern {pattern} matches an empty text")),
            compiled => compiled.map_err(|error| format!("the pattern {pattern} is not valid: {error}")),
        };
        Ok(Self {
            patterns: privacy.patterns.iter().map(compile).collect::<Result<_, _>>()?,
            allowed: privacy.allow.iter().map(|value| identity(value)).collect(),
        })
    }

    pub fn allows(&self, value: &str) -> bool {
        self.allowed.contains(&identity(value))
    }

    /// Of a pattern with a group named `value`, only that group is masked.
    pub(super) fn find(&self, text: &str) -> impl Iterator<Item = Find> {
        let matches = self.patterns.iter().flat_map(move |pattern| pattern.captures_iter(text));
        let values = matches.map(|found| super::patterns::value(&found).range());
        values.filter(|at| !at.is_empty()).map(|at| (at, Kind::Private))
    }
}
