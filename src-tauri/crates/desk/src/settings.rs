//! What the user's environment and the files in the data folder say.

use std::path::{Path, PathBuf};

use deskhand_formats::decode;
use deskhand_inference::{Library, Role};
use deskhand_rules::draft::Voice;
use deskhand_rules::judge::Weights;
use deskhand_rules::route::Thresholds;
use deskhand_rules::triage::Rulebook;
use deskhand_store::Store;
use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tracing::Level;
use tracing_subscriber::prelude::*;

use crate::{Error, Result};

const CALIBRATION: &str = "calibration.toml";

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

/// `settings.toml`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    thresholds: Lines,
    drafting: Drafting,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Lines {
    no_answer: Option<f32>,
    floor: Option<f32>,
    ready: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Drafting {
    pub voice: Voice,
    /// An installed drafter's name.
    pub larger_model: Option<String>,
    pub redraft_uncertain: bool,
}

/// `calibration.toml`, which `deskhand calibrate` writes.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Calibration {
    /// The embedder and the reranker that it was made with.
    models: String,
    thresholds: Thresholds,
    weights: Weights,
}

pub(crate) struct Settings {
    pub thresholds: Thresholds,
    /// `settings.toml` sets the line for `ready`, which no calibration then moves.
    pub pins_ready: bool,
    pub weights: Weights,
    pub drafting: Drafting,
    pub rulebook: Rulebook,
}

/// Parses a file of the data folder. A missing one counts as empty.
fn read<T>(
    folder: Option<&Path>,
    name: &str,
    parse: impl FnOnce(&str) -> std::result::Result<T, String>,
) -> Result<T> {
    let path = folder.map(|folder| folder.join(name)).filter(|path| path.exists());
    let bytes = path.as_ref().map_or(Ok(Vec::new()), std::fs::read).map_err(|error| error.to_string());
    let parsed = bytes.and_then(|bytes| parse(&decode(&bytes).ok_or("it is not UTF-8 text")?));
    parsed.map_err(|problem| Error::refused(format!("{}: {problem}", path.unwrap_or(name.into()).display())))
}

fn from_toml<T: DeserializeOwned>(text: &str) -> std::result::Result<T, String> {
    toml::from_str(text).map_err(|error| error.to_string())
}

/// The judge's inputs come from these two models, and from no drafter.
fn judge_models(library: &Library) -> String {
    format!("{}+{}", library.name(Role::Embedder), library.name(Role::Reranker))
}

pub(crate) fn shipped_weights(library: &Library) -> Weights {
    static WEIGHTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../models/judge");
    let file = WEIGHTS.get_file(judge_models(library) + ".toml").and_then(|file| file.contents_utf8());
    from_toml(file.expect("weights for the catalogue's models")).expect("valid weights")
}

impl Settings {
    /// The shipped values, then the calibration, then the team's own files in the `data` folder.
    pub fn read(data: Option<&Path>, library: &Library) -> Result<Self> {
        let calibration: Option<Calibration> =
            read(data, CALIBRATION, |text| (!text.is_empty()).then(|| from_toml(text)).transpose())?;
        let (base, weights) = match calibration {
            Some(it) if it.models == judge_models(library) => (it.thresholds, it.weights),
            stale => {
                if stale.is_some() {
                    tracing::warn!(
                        "{CALIBRATION} is for other models, and is ignored; run `deskhand calibrate`"
                    );
                }
                (Thresholds::default(), shipped_weights(library))
            }
        };
        let rulebook = read(data, "triage.toml", Rulebook::new)?;
        read(data, "settings.toml", |text| {
            let Written { thresholds: lines, drafting } = from_toml(text)?;
            let thresholds = Thresholds {
                no_answer: lines.no_answer.unwrap_or(base.no_answer),
                floor: lines.floor.unwrap_or(base.floor),
                // A floor of the team's own carries an unset line for `ready` up with it.
                ready: lines.ready.unwrap_or(base.ready.max(lines.floor.unwrap_or(0.0))),
            };
            if !thresholds.are_in_order() {
                return Err("thresholds must run 0 <= no_answer <= floor <= ready <= 1".to_owned());
            } else if drafting.redraft_uncertain && drafting.larger_model.is_none() {
                return Err("redraft_uncertain needs a larger_model".to_owned());
            }
            Ok(Self { thresholds, pins_ready: lines.ready.is_some(), weights, drafting, rulebook })
        })
    }
}

/// Replaces the calibration whole or not at all, and returns its path.
pub(crate) fn save_calibration(
    folders: &Folders,
    thresholds: Thresholds,
    weights: Weights,
) -> Result<PathBuf> {
    let calibration = Calibration { models: judge_models(&folders.library()), thresholds, weights };
    let table = toml::to_string(&calibration).map_err(Error::failed)?;
    let (path, staged) = (folders.data.join(CALIBRATION), folders.data.join(".calibration"));
    std::fs::write(&staged, format!("# Made by `deskhand calibrate`. Delete this file to undo it.\n{table}"))
        .and_then(|()| std::fs::rename(&staged, &path))
        .map_err(|error| Error::failed(format!("cannot write {}: {error}", path.display())))?;
    Ok(path)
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
