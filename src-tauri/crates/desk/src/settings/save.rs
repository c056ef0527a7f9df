//! Changing the user's settings, within what the policy allows.

use std::path::PathBuf;

use deskhand_rules::triage::WrittenRule;
use serde::Serialize;
use toml::Value;
use toml_edit::{DocumentMut, Item};
use ts_rs::TS;

use super::Preferences;
use super::layers::{Layers, MODEL, RULES, SETTINGS, TRIAGE, flat};
use crate::{Error, Folders, Result};

/// What the settings screen shows.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Form {
    pub values: Preferences,
    /// What the values would be if the user had set nothing.
    pub defaults: Preferences,
    /// The names of the settings that the policy locks, such as `drafting.voice`.
    pub locked: Vec<String>,
    pub policy: PathBuf,
    /// The triage rules that are built in, or that the policy adds.
    pub given_rules: Vec<WrittenRule>,
}

impl Form {
    pub fn read(folders: &Folders) -> Result<Self> {
        let layers = Layers::read(folders)?;
        Ok(Self {
            values: layers.values()?,
            defaults: layers.without_own().values()?,
            locked: layers.locked()?,
            given_rules: layers.given_rulebook()?.outline(),
            policy: layers.policy.path,
        })
    }
}

fn refuse_if_locked(layers: &Layers, name: &str) -> Result<()> {
    let is_locked = layers.locked()?.iter().any(|locked| locked == name);
    if is_locked { Err(layers.policy.refuse(format!("your team's policy locks {name}"))) } else { Ok(()) }
}

/// Takes an installed drafter's name, or "default".
pub fn use_drafter(folders: &Folders, name: &str) -> Result<()> {
    refuse_if_locked(&Layers::read(folders)?, MODEL)?;
    Ok(folders.library().use_drafter(name)?)
}

/// Sets or removes one key, and leaves the file's comments and other lines as they are.
fn set(document: &mut DocumentMut, name: &str, value: Option<&Value>) -> Option<()> {
    let (section, key) = name.split_once('.')?;
    let section = document.entry(section).or_insert_with(toml_edit::table).as_table_like_mut()?;
    let Some(value) = value else { return section.remove(key).map(drop) };
    let mut new = value.serialize(toml_edit::ser::ValueSerializer::new()).ok()?;
    let item = section.entry(key).or_insert(Item::None);
    if let Some(old) = item.as_value() {
        *new.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(new);
    Some(())
}

impl Preferences {
    /// Writes the settings that differ from those in force. If any is refused, nothing is written.
    pub(crate) fn save(&self, folders: &Folders) -> Result<()> {
        if !self.thresholds.are_in_order() {
            return Err(Error::refused("the thresholds must rise from hold to confirm to ready"));
        }
        let before = Layers::read(folders)?;
        let (current, defaults) = (flat(&before.values()?), flat(&before.without_own().values()?));
        let mut document: DocumentMut = before.settings.text.parse().map_err(Error::failed)?;
        let mut after = before.clone();
        for (name, value) in flat(self).iter().filter(|(name, value)| current.get(*name) != Some(value)) {
            refuse_if_locked(&before, name)?;
            match name.as_str() {
                TRIAGE => after.rules.text = toml::to_string(&self.triage).map_err(Error::failed)?,
                MODEL => after.drafter = Some(self.drafting.model.clone()),
                _ => drop(set(
                    &mut document,
                    name,
                    Some(value).filter(|value| defaults.get(name) != Some(value)),
                )),
            }
        }
        after.settings.text = document.to_string();
        // A threshold that another had carried along must now be written down to stay where it is.
        let resolved = flat(&after.settings()?.values);
        for (name, value) in flat(self).iter().filter(|(name, value)| resolved.get(*name) != Some(value)) {
            set(&mut document, name, Some(value));
        }
        after.settings.text = document.to_string();

        if after.drafter != before.drafter {
            use_drafter(folders, &self.drafting.model)?;
        }
        if after.rules.text != before.rules.text {
            // The rules are written afresh, so the comments that a person put in are kept beside them.
            if before.rules.text.contains('#') {
                folders.replace(&format!("{RULES}.bak"), &before.rules.text)?;
            }
            folders.replace(RULES, &after.rules.text)?;
        }
        if after.settings.text != before.settings.text {
            folders.replace(SETTINGS, &after.settings.text)?;
        }
        Ok(())
    }
}
