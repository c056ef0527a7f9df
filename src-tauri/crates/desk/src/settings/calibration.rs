//! The judge's weights: as shipped, or as `deskhand calibrate` left them in `calibration.toml`.

use std::path::PathBuf;

use deskhand_inference::Role;
use deskhand_rules::judge::Weights;
use deskhand_rules::route::Thresholds;
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::layers::File;
use crate::logging::remark;
use crate::{Error, Folders, Result};

pub(super) const FILE: &str = "calibration.toml";

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Calibration {
    /// The embedder and the reranker that it was made with.
    models: String,
    pub thresholds: Thresholds,
    pub weights: Weights,
}

/// The judge's inputs come from these two models, and from no drafter.
fn judge_models() -> String {
    format!("{}+{}", Role::Embedder.default_model(), Role::Reranker.default_model())
}

pub(crate) fn shipped_weights() -> Weights {
    static WEIGHTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../models/judge");
    let file = WEIGHTS.get_file(judge_models() + ".toml").and_then(|file| file.contents_utf8());
    toml::from_str(file.expect("weights for the catalogue's models")).expect("valid weights")
}

impl Calibration {
    pub fn shipped() -> Self {
        Self { models: judge_models(), thresholds: Thresholds::default(), weights: shipped_weights() }
    }

    pub fn read(folders: &Folders) -> Result<Self> {
        let file = File::read(folders.data.join(FILE))?;
        let saved: Self = if file.text.is_empty() { Self::shipped() } else { file.parse()? };
        if saved.models == judge_models() {
            return Ok(saved);
        }
        remark!("{} is for other models, and is ignored; run `deskhand calibrate`", FILE).warn();
        Ok(Self::shipped())
    }
}

/// Returns the file's path.
pub(crate) fn save_calibration(
    folders: &Folders,
    thresholds: Thresholds,
    weights: Weights,
) -> Result<PathBuf> {
    let table = toml::to_string(&Calibration { models: judge_models(), thresholds, weights })
        .map_err(Error::failed)?;
    folders.replace(FILE, &format!("# Made by `deskhand calibrate`. Delete this file to undo it.\n{table}"))
}
