//! What the user's environment and `settings.toml` say.

use std::path::PathBuf;

use deskhand_inference::Library;
use deskhand_rules::route::Thresholds;
use deskhand_store::Store;
use serde::Deserialize;
use tracing::Level;
use tracing_subscriber::prelude::*;

use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Folders {
    pub data: PathBuf,
    pub models: PathBuf,
}

impl Folders {
    pub fn from_environment() -> Result<Self> {
        let folder = |variable: &str, name: &str| {
            let chosen = std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
            let default = || dirs::data_local_dir().map(|base| base.join("deskhand").join(name));
            chosen
                .or_else(default)
                .ok_or_else(|| Error::failed(format!("there is no home folder; set {variable}")))
        };
        Ok(Self {
            data: folder("DESKHAND_DATA_DIR", "data")?,
            models: folder("DESKHAND_MODELS_DIR", "models")?,
        })
    }

    pub fn has_store(&self) -> bool {
        Store::exists(&self.data)
    }

    pub fn library(&self) -> Library {
        Library::at(self.models.clone())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    #[serde(default)]
    thresholds: Thresholds,
}

pub(crate) fn thresholds(folders: &Folders) -> Result<Thresholds> {
    let path = folders.data.join("settings.toml");
    let refuse = |problem: &dyn std::fmt::Display| Error::refused(format!("{}: {problem}", path.display()));
    let text = if path.exists() {
        std::fs::read_to_string(&path).map_err(|error| refuse(&error))?
    } else {
        String::new()
    };
    let Settings { thresholds } = toml::from_str(&text).map_err(|error| refuse(&error))?;
    if thresholds.are_in_order() {
        Ok(thresholds)
    } else {
        Err(refuse(&"thresholds must run 0 <= no_answer <= floor <= ready <= 1"))
    }
}

/// Logs to standard error at the level that `DESKHAND_LOG` names. Only our own crates log, since a
/// library's messages might hold a customer's text.
pub fn start_logging() {
    let level =
        std::env::var("DESKHAND_LOG").ok().and_then(|level| level.parse().ok()).unwrap_or(Level::WARN);
    let ours = tracing_subscriber::filter::Targets::new().with_target("deskhand", level);
    tracing_subscriber::registry()
        .with(tracing_subscriber::fmt::layer().with_ansi(false).with_writer(std::io::stderr))
        .with(ours)
        .init();
}
