//! The built-in list of models.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::hub::Remote;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Embedder,
    Reranker,
    Tagger,
    /// Says whether a reworded sentence follows from its source.
    Verifier,
    Drafter,
    /// An installed drafting model that is not in use.
    Spare,
}

impl Role {
    pub(super) const IN_USE: [Self; 5] =
        [Self::Embedder, Self::Reranker, Self::Tagger, Self::Drafter, Self::Verifier];

    pub fn default_model(self) -> &'static str {
        &default_for(self).name
    }

    pub(crate) fn weights_file(self) -> &'static str {
        if matches!(self, Self::Drafter | Self::Spare) { "model.gguf" } else { "model.onnx" }
    }
}

impl std::fmt::Display for Role {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Deserialize)]
pub(super) struct Model {
    pub name: String,
    pub role: Role,
    pub licence: String,
    #[serde(flatten)]
    pub remote: Remote,
}

pub(super) fn default_for(role: Role) -> &'static Model {
    #[derive(Deserialize)]
    struct File {
        model: Vec<Model>,
    }
    static FILE: LazyLock<File> = LazyLock::new(|| {
        toml::from_str(include_str!("../../../../../models/catalogue.toml")).expect("a valid catalogue")
    });
    FILE.model.iter().find(|model| model.role == role).expect("a model for every role")
}
