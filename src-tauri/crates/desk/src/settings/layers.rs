//! The files that settings come from, and which of them wins.

use std::collections::BTreeMap;
use std::path::PathBuf;

use deskhand_formats::decode;
use deskhand_rules::redact::HouseRules;
use deskhand_rules::route::Thresholds;
use deskhand_rules::triage::{RuleFile, Rulebook};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::calibration::Calibration;
use super::{Preferences, Settings};
use crate::{Error, Folders, Result};

pub(super) const SETTINGS: &str = "settings.toml";
pub(super) const RULES: &str = "triage.toml";

pub(super) const TRIAGE: &str = "triage";
pub(super) const MODEL: &str = "drafting.model";
const LINES: [&str; 3] = ["thresholds.no_answer", "thresholds.floor", "thresholds.ready"];

/// The ranks of two layers, as [`Layers::rank`] gives them.
const OWN: usize = 2;
const LOCKED: usize = 3;

/// Settings by their names, such as `drafting.voice`. The triage rules are one setting.
pub(super) type Flat = BTreeMap<String, Value>;

/// A missing file counts as an empty one.
#[derive(Clone, Default)]
pub(super) struct File {
    pub path: PathBuf,
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Policy<T> {
    defaults: T,
    locked: T,
}

#[derive(Clone)]
pub(super) struct Layers {
    calibration: Calibration,
    pub policy: File,
    pub settings: File,
    pub rules: File,
    pub drafter: Option<String>,
}

impl File {
    pub fn read(path: PathBuf) -> Result<Self> {
        let empty = Self { path, text: String::new() };
        if !empty.path.exists() {
            return Ok(empty);
        }
        let bytes = std::fs::read(&empty.path).map_err(|error| empty.refuse(error))?;
        let text = decode(&bytes).ok_or_else(|| empty.refuse("it is not UTF-8 text"))?.into_owned();
        Ok(Self { text, ..empty })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| self.refuse(error))
    }

    pub fn refuse(&self, problem: impl std::fmt::Display) -> Error {
        Error::refused(format!("{}: {problem}", self.path.display()))
    }
}

fn flatten(table: Table) -> Flat {
    let mut flat = Flat::new();
    for (section, value) in table {
        match value {
            Value::Table(keys) if section != TRIAGE => {
                flat.extend(keys.into_iter().map(|(key, value)| (format!("{section}.{key}"), value)));
            }
            whole => drop(flat.insert(section, whole)),
        }
    }
    flat
}

/// Goes by way of text, where 0.78 stays 0.78 and does not become the nearest double to a float.
pub(super) fn flat(values: &impl Serialize) -> Flat {
    flatten(toml::to_string(values).expect("plain data").parse().expect("valid TOML"))
}

fn nest(flat: Flat) -> Table {
    let mut table = Table::new();
    for (name, value) in flat {
        let Some((section, key)) = name.split_once('.') else {
            table.insert(name, value);
            continue;
        };
        if let Value::Table(keys) = table.entry(section).or_insert(Table::new().into()) {
            keys.insert(key.to_owned(), value);
        }
    }
    table
}

/// A floor carries up a line for `ready` that a weaker layer set, and a locked line pushes aside any that
/// is not locked. Nothing else moves a line, so that a mistyped one is refused.
fn carry_along(thresholds: &mut Thresholds, ranks: [usize; 3]) {
    let mut lines = [thresholds.no_answer, thresholds.floor, thresholds.ready];
    if ranks[1] > ranks[2] {
        lines[2] = lines[2].max(lines[1]);
    }
    for locked in (0..3).filter(|&n| ranks[n] == LOCKED) {
        for free in (0..3).filter(|&n| ranks[n] != LOCKED) {
            let bound = if free < locked { f32::min } else { f32::max };
            lines[free] = bound(lines[free], lines[locked]);
        }
    }
    [thresholds.no_answer, thresholds.floor, thresholds.ready] = lines;
}

impl Layers {
    pub fn shipped(folders: &Folders) -> Self {
        let [policy, settings, rules] = Default::default();
        Self {
            calibration: Calibration::shipped(),
            policy,
            settings,
            rules,
            drafter: folders.library().chosen_drafter(),
        }
    }

    pub fn read(folders: &Folders) -> Result<Self> {
        Ok(Self {
            calibration: Calibration::read(folders)?,
            policy: File::read(folders.policy())?,
            settings: File::read(folders.data.join(SETTINGS))?,
            rules: File::read(folders.data.join(RULES))?,
            drafter: folders.library().chosen_drafter(),
        })
    }

    /// The same, as if the user had set nothing.
    pub fn without_own(&self) -> Self {
        Self { settings: File::default(), rules: File::default(), drafter: None, ..self.clone() }
    }

    /// The policy's defaults, the user's own settings, and what the policy locks. Each overrides the one before.
    fn written(&self) -> Result<[Flat; 3]> {
        // Reading a file into its type first names the line of any mistake.
        self.policy.parse::<Policy<Preferences>>()?;
        self.settings.parse::<Preferences>()?;
        self.rules.parse::<RuleFile>()?;
        let (Policy { defaults, locked }, mut own) = (self.policy.parse()?, flatten(self.settings.parse()?));
        if !self.rules.text.trim().is_empty() {
            own.insert(TRIAGE.to_owned(), Value::Table(self.rules.parse()?));
        }
        own.extend(self.drafter.clone().map(|name| (MODEL.to_owned(), name.into())));
        let mut defaults = flatten(defaults);
        // A user's rules add to the policy's, and do not replace them.
        defaults.remove(TRIAGE);
        Ok([defaults, own, flatten(locked)])
    }

    /// The rules that come before the user's own, or before the locked ones.
    fn given_rules(&self) -> Result<RuleFile> {
        Ok(self.policy.parse::<Policy<Preferences>>()?.defaults.triage)
    }

    pub fn given_rulebook(&self) -> Result<Rulebook> {
        Rulebook::new([self.given_rules()?]).map_err(|problem| self.policy.refuse(problem))
    }

    pub fn locked(&self) -> Result<Vec<String>> {
        let [.., locked] = self.written()?;
        Ok(locked.into_keys().collect())
    }

    /// Which layer has the last word on a setting. The shipped value is 0.
    fn rank(written: &[Flat; 3], name: &str) -> usize {
        written.iter().rposition(|layer| layer.contains_key(name)).map_or(0, |n| n + 1)
    }

    /// The file to name when a setting is wrong.
    fn blame(&self, written: &[Flat; 3], prefix: &str) -> &File {
        let is_own = |name: &String| name.starts_with(prefix) && Self::rank(written, name) == OWN;
        match written[1].keys().any(is_own) {
            true if prefix == TRIAGE => &self.rules,
            true => &self.settings,
            false => &self.policy,
        }
    }

    pub fn values(&self) -> Result<Preferences> {
        let written = self.written()?;
        let mut all =
            flat(&Preferences { thresholds: self.calibration.thresholds, ..Preferences::default() });
        all.extend(written.iter().flatten().map(|(name, value)| (name.clone(), value.clone())));
        let mut values: Preferences = nest(all).try_into().map_err(|error| self.settings.refuse(error))?;

        carry_along(&mut values.thresholds, LINES.map(|name| Self::rank(&written, name)));

        let refuse = |prefix, problem: &str| Err(self.blame(&written, prefix).refuse(problem));
        if !values.thresholds.are_in_order() {
            refuse("thresholds", "thresholds must run 0 <= no_answer <= floor <= ready <= 1")
        } else if values.drafting.redraft_uncertain && values.drafting.larger_model.is_empty() {
            refuse("drafting.redraft", "redraft_uncertain needs a larger_model")
        } else if let Err(problem) = values.replies.validate() {
            refuse("replies", &problem)
        } else {
            Ok(values)
        }
    }

    pub fn settings(&self) -> Result<Settings> {
        let (values, written) = (self.values()?, self.written()?);
        let rulebook = Rulebook::new([self.given_rules()?, values.triage.clone()]).map_err(|problem| {
            // The policy's default rules come first, and so does a mistake in them.
            self.given_rulebook().err().unwrap_or_else(|| self.blame(&written, TRIAGE).refuse(problem))
        })?;
        Ok(Settings {
            rulebook,
            house: HouseRules::new(&values.privacy)
                .map_err(|it| self.blame(&written, "privacy.patterns").refuse(it))?,
            pins_ready: Self::rank(&written, LINES[2]) > 0,
            locks_voice: written[2].contains_key("drafting.voice"),
            weights: self.calibration.weights.clone(),
            values,
        })
    }
}
