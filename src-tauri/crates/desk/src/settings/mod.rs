//! The settings in force: the shipped values, the calibration, the team lead's policy and the user's own files.

mod calibration;
mod layers;
mod save;
#[cfg(test)]
mod tests;

pub(crate) use calibration::{save_calibration, shipped_weights};
use deskhand_inference::{Library, Role};
use deskhand_rules::draft::Voice;
use deskhand_rules::judge::Weights;
use deskhand_rules::redact::{HouseRules, Privacy};
use deskhand_rules::route::Thresholds;
use deskhand_rules::stationery::Stationery;
use deskhand_rules::triage::{RuleFile, Rulebook};
use layers::Layers;
pub use save::{Form, use_drafter};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Folders, Result};

/// The files of the data folder that a backup takes along.
pub(crate) const OWN_FILES: [&str; 4] = [layers::SETTINGS, layers::RULES, calibration::FILE, "policy.toml"];

/// The name and the text of each of them that there is.
pub(crate) fn own_files(folders: &Folders) -> Result<Vec<(String, String)>> {
    let present = OWN_FILES.into_iter().filter(|name| folders.data.join(name).exists());
    present.map(|name| Ok((name.to_owned(), layers::File::read(folders.data.join(name))?.text))).collect()
}

/// Every setting, in the form of `settings.toml`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub replies: Stationery,
    pub drafting: Drafting,
    pub thresholds: Thresholds,
    pub window: WindowSettings,
    pub privacy: Privacy,
    /// A user keeps these in `triage.toml`.
    pub triage: RuleFile,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Drafting {
    pub voice: Voice,
    /// An installed drafter's name. A user's choice is kept with the models.
    pub model: String,
    /// Another installed drafter's name, or nothing.
    pub larger_model: String,
    pub redraft_uncertain: bool,
}

impl Default for Drafting {
    fn default() -> Self {
        let model = Role::Drafter.default_model().to_owned();
        Self { voice: Voice::default(), model, larger_model: String::new(), redraft_uncertain: false }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct WindowSettings {
    pub theme: Theme,
    /// The keys that bring up a quick draft from any program, or nothing.
    pub shortcut: String,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self { theme: Theme::default(), shortcut: "Ctrl+Alt+Space".to_owned() }
    }
}

pub(crate) struct Settings {
    pub values: Preferences,
    /// A file sets the line for `ready`, which no calibration then moves.
    pub pins_ready: bool,
    /// The policy allows no other voice for a single draft either.
    pub locks_voice: bool,
    pub weights: Weights,
    pub rulebook: Rulebook,
    pub house: HouseRules,
}

impl Preferences {
    pub fn read(folders: &Folders) -> Result<Self> {
        Layers::read(folders)?.values()
    }

    /// The same, with the names of the settings that the policy locks.
    pub(crate) fn read_with_locks(folders: &Folders) -> Result<(Self, Vec<String>)> {
        let layers = Layers::read(folders)?;
        Ok((layers.values()?, layers.locked()?))
    }

    /// The models, with the drafter that these settings name.
    pub fn library(&self, folders: &Folders) -> Library {
        folders.library().with_drafter(self.drafting.model.clone())
    }
}

impl Settings {
    pub fn read(folders: &Folders) -> Result<Self> {
        Layers::read(folders)?.settings()
    }

    pub fn as_shipped(folders: &Folders) -> Result<Self> {
        Layers::shipped(folders).settings()
    }
}
