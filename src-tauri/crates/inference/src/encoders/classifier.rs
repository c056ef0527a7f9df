//! Runs a graph made by `convert::bert`.

use std::path::Path;

use anyhow::{Result, anyhow};
use ort::session::Session;
use ort::value::Tensor;

use super::{STOP_SPINNING, runtime};

/// Without this, sums of 8-bit products saturate on CPUs that have AVX2 and no VNNI.
const NO_SATURATION: (&str, &str) = ("session.x64quantprecision", "1");

pub(super) struct Classifier(Session);

impl Classifier {
    pub fn load(weights: &Path) -> Result<Self> {
        let refused = |error| anyhow!("{error}");
        let mut builder =
            Session::builder(&runtime()?)?.with_intra_threads(crate::threads()).map_err(refused)?;
        for (key, value) in [STOP_SPINNING, NO_SATURATION] {
            builder = builder.with_config_entry(key, value).map_err(refused)?;
        }
        Ok(Self(builder.commit_from_file(weights)?))
    }

    /// One logit for a sequence classifier; one for each token and label for a token classifier.
    pub fn logits(&mut self, ids: &[u32], types: &[u32]) -> Result<Vec<f32>> {
        let tensor = |values: &[u32]| {
            Tensor::from_array((
                [1, values.len()],
                values.iter().map(|&value| value as i32).collect::<Vec<_>>(),
            ))
        };
        let outputs =
            self.0.run(ort::inputs!["input_ids" => tensor(ids)?, "token_type_ids" => tensor(types)?])?;
        Ok(outputs[0].try_extract_tensor::<f32>()?.1.to_vec())
    }
}
