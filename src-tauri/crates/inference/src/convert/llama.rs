//! A Llama-architecture checkpoint as a quantized GGUF file.

use std::borrow::Cow;
use std::f32::consts::TAU;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde::Deserialize;

use super::gguf::{self, Tensor, Value};
use super::{Weights, floats, read_json, vocabulary};

#[derive(Deserialize)]
struct Config {
    hidden_size: u32,
    intermediate_size: u32,
    num_hidden_layers: u32,
    num_attention_heads: u32,
    num_key_value_heads: Option<u32>,
    head_dim: Option<u32>,
    max_position_embeddings: u32,
    rms_norm_eps: f32,
    vocab_size: u32,
    rope_theta: Option<f32>,
    rope_scaling: Option<Rope>,
    /// Where newer checkpoints keep both of the above.
    rope_parameters: Option<Rope>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Rope {
    rope_type: Option<String>,
    r#type: Option<String>,
    rope_theta: Option<f32>,
    factor: f32,
    low_freq_factor: f32,
    high_freq_factor: f32,
    original_max_position_embeddings: f32,
}

pub(crate) fn llama_to_gguf(checkpoint: &Path, target: &Path) -> Result<()> {
    let kind = &read_json::<serde_json::Value>(checkpoint, "config.json")?["model_type"];
    ensure!(
        kind == "llama",
        "only Llama-architecture checkpoints can be converted, and this one is {kind}; add a GGUF file of it instead"
    );
    let config: Config = read_json(checkpoint, "config.json")?;
    let heads = config.num_attention_heads;
    let key_heads = config.num_key_value_heads.unwrap_or(heads);
    let head_size = config
        .head_dim
        .or(config.hidden_size.checked_div(heads))
        .filter(|size| *size >= 2)
        .context("the checkpoint has no attention heads")?;
    let rope = config.rope_scaling.or(config.rope_parameters).unwrap_or_default();
    let theta = config.rope_theta.or(rope.rope_theta).unwrap_or(10_000.0);

    let mut metadata = vec![
        (c"general.architecture", Value::Text("llama".to_owned())),
        (c"llama.vocab_size", Value::Count(config.vocab_size)),
        (c"llama.context_length", Value::Count(config.max_position_embeddings)),
        (c"llama.embedding_length", Value::Count(config.hidden_size)),
        (c"llama.feed_forward_length", Value::Count(config.intermediate_size)),
        (c"llama.block_count", Value::Count(config.num_hidden_layers)),
        (c"llama.attention.head_count", Value::Count(heads)),
        (c"llama.attention.head_count_kv", Value::Count(key_heads)),
        (c"llama.attention.key_length", Value::Count(head_size)),
        (c"llama.attention.value_length", Value::Count(head_size)),
        (c"llama.attention.layer_norm_rms_epsilon", Value::Float(config.rms_norm_eps)),
        (c"llama.rope.dimension_count", Value::Count(head_size)),
        (c"llama.rope.freq_base", Value::Float(theta)),
    ];
    metadata.extend(vocabulary::metadata(checkpoint, config.vocab_size as usize)?);

    let weights = Weights::open(checkpoint)?;
    let mut tensors = Vec::new();
    for (name, view) in weights.tensors()?.iter().filter(|(name, _)| !name.ends_with("rotary_emb.inv_freq")) {
        let name = gguf_name(name)
            .with_context(|| format!("the checkpoint has a tensor, {name}, that a Llama model does not"))?;
        tensors.push(tensor(name, view, head_size as usize)?);
    }
    match rope.rope_type.as_deref().or(rope.r#type.as_deref()) {
        None | Some("default") => {}
        Some("llama3") => {
            tensors.push(vector("rope_freqs.weight".to_owned(), &frequency_factors(&rope, theta, head_size)))
        }
        Some(other) => {
            bail!("{other} RoPE scaling cannot be converted; add a GGUF file of the model instead")
        }
    }

    let unquantized = target.with_extension("unquantized");
    gguf::write(&unquantized, &metadata, &tensors)?;
    gguf::quantize(&unquantized, target)?;
    Ok(std::fs::remove_file(unquantized)?)
}

fn gguf_name(name: &str) -> Option<String> {
    let (module, suffix) = name.rsplit_once('.')?;
    let Some((layer, part)) = module.strip_prefix("model.layers.").and_then(|rest| rest.split_once('.'))
    else {
        let names =
            [("model.embed_tokens", "token_embd"), ("model.norm", "output_norm"), ("lm_head", "output")];
        return names
            .iter()
            .find(|(theirs, _)| *theirs == module)
            .map(|(_, ours)| format!("{ours}.{suffix}"));
    };
    let part = match part {
        "input_layernorm" => "attn_norm",
        "post_attention_layernorm" => "ffn_norm",
        "self_attn.q_proj" => "attn_q",
        "self_attn.k_proj" => "attn_k",
        "self_attn.v_proj" => "attn_v",
        "self_attn.o_proj" => "attn_output",
        "mlp.gate_proj" => "ffn_gate",
        "mlp.up_proj" => "ffn_up",
        "mlp.down_proj" => "ffn_down",
        _ => return None,
    };
    (suffix == "weight").then(|| format!("blk.{layer}.{part}.weight"))
}

fn vector(name: String, values: &[f32]) -> Tensor<'static> {
    Tensor {
        name,
        dtype: Dtype::F32,
        shape: vec![values.len()],
        data: vec![Cow::Owned(bytemuck::cast_slice(values).to_vec())],
    }
}

fn tensor<'a>(name: String, view: &TensorView<'a>, head_size: usize) -> Result<Tensor<'a>> {
    let &[height, _] = view.shape() else { return Ok(vector(name, &floats(view)?)) };
    let mut data = vec![Cow::Borrowed(view.data())];
    if name.contains(".attn_q.") || name.contains(".attn_k.") {
        // Transformers rotates each head's first half against its second; llama.cpp rotates neighbours.
        ensure!(
            !view.data().is_empty() && height % head_size == 0,
            "{name} does not fit the checkpoint's config.json"
        );
        let rows: Vec<&[u8]> = view.data().chunks(view.data().len() / height).collect();
        let interleaved = rows.chunks(head_size).flat_map(|head| {
            let (first, second) = head.split_at(head_size / 2);
            first.iter().zip(second).flat_map(|(a, b)| [*a, *b])
        });
        data = interleaved.map(Cow::Borrowed).collect();
    }
    Ok(Tensor { name, dtype: view.dtype(), shape: view.shape().to_vec(), data })
}

/// Llama 3 slows its long wavelengths down by `factor`, leaves the short ones, and blends between.
fn frequency_factors(rope: &Rope, theta: f32, head_size: u32) -> Vec<f32> {
    let factor = |pair: u32| {
        let wavelength = TAU * theta.powf(2.0 * pair as f32 / head_size as f32);
        let turns = rope.original_max_position_embeddings / wavelength;
        let kept =
            ((turns - rope.low_freq_factor) / (rope.high_freq_factor - rope.low_freq_factor)).clamp(0.0, 1.0);
        1.0 / (kept + (1.0 - kept) / rope.factor)
    };
    (0..head_size / 2).map(factor).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn llama_3_scales_only_its_long_wavelengths() {
        let rope = Rope {
            factor: 32.0,
            low_freq_factor: 1.0,
            high_freq_factor: 4.0,
            original_max_position_embeddings: 8192.0,
            ..Rope::default()
        };
        let factors = frequency_factors(&rope, 500_000.0, 64);
        assert!(
            factors[..15].iter().all(|factor| *factor == 1.0)
                && factors[18..].iter().all(|factor| *factor == 32.0)
        );
        assert!((factors[15] - 1.651).abs() < 0.01, "{factors:?}");
    }
}
