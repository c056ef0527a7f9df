//! Turns published safetensors checkpoints into quantized files that our two runtimes load.

mod bert;
mod gguf;
mod llama;
mod onnx;
mod vocabulary;

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
pub(crate) use bert::bert_to_onnx;
pub(crate) use llama::llama_to_gguf;
use memmap2::Mmap;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

fn is_weights_file(name: &str) -> bool {
    name.starts_with("model") && name.ends_with(".safetensors")
}

pub(crate) fn is_checkpoint_file(name: &str) -> bool {
    is_weights_file(name) || matches!(name, "config.json" | "tokenizer.json" | "tokenizer_config.json")
}

pub(crate) fn read_json<T: serde::de::DeserializeOwned>(folder: &Path, name: &str) -> Result<T> {
    let bytes = fs::read(folder.join(name)).ok().with_context(|| format!("the checkpoint has no {name}"))?;
    serde_json::from_slice(&bytes).with_context(|| format!("the checkpoint's {name} is not as expected"))
}

/// A checkpoint's weights, in one file or in shards.
struct Weights(Vec<Mmap>);

impl Weights {
    #[allow(unsafe_code)]
    fn open(folder: &Path) -> Result<Self> {
        let mut shards = Vec::new();
        for file in fs::read_dir(folder)? {
            let file = file?;
            if is_weights_file(&file.file_name().to_string_lossy()) {
                // SAFETY: the mapping is only read, and nothing of ours writes to a checkpoint while it is converted.
                shards.push(unsafe { Mmap::map(&File::open(file.path())?)? });
            }
        }
        ensure!(!shards.is_empty(), "{} has no model.safetensors", folder.display());
        Ok(Self(shards))
    }

    fn tensors(&self) -> Result<std::collections::BTreeMap<String, TensorView<'_>>> {
        let mut tensors = std::collections::BTreeMap::new();
        for shard in &self.0 {
            tensors.extend(
                SafeTensors::deserialize(shard).context("the checkpoint's weights are damaged")?.tensors(),
            );
        }
        Ok(tensors)
    }
}

fn floats(tensor: &TensorView) -> Result<Vec<f32>> {
    let halves = || tensor.data().as_chunks::<2>().0.iter().copied();
    Ok(match tensor.dtype() {
        Dtype::F32 => tensor.data().as_chunks::<4>().0.iter().copied().map(f32::from_le_bytes).collect(),
        Dtype::F16 => halves().map(|bytes| half::f16::from_le_bytes(bytes).to_f32()).collect(),
        Dtype::BF16 => halves().map(|bytes| half::bf16::from_le_bytes(bytes).to_f32()).collect(),
        other => bail!("the checkpoint holds {other:?} weights, and only floats can be converted"),
    })
}
