//! A BERT or RoBERTa classifier as an ONNX graph with 8-bit weights, for one unpadded sequence at a time.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use safetensors::tensor::TensorView;
use serde::Deserialize;

use super::onnx::{Attribute, FLOAT, FUSED, Graph, INT8, INT32};
use super::{Weights, floats, read_json};

#[derive(Deserialize)]
struct Config {
    architectures: Vec<String>,
    model_type: String,
    num_hidden_layers: usize,
    num_attention_heads: i64,
    layer_norm_eps: f32,
}

struct Builder<'a> {
    graph: Graph,
    tensors: BTreeMap<String, TensorView<'a>>,
    config: Config,
}

pub(crate) fn bert_to_onnx(checkpoint: &Path, target: &Path) -> Result<()> {
    let weights = Weights::open(checkpoint)?;
    let mut bert = Builder {
        graph: Graph::default(),
        tensors: weights.tensors()?,
        config: read_json(checkpoint, "config.json")?,
    };
    let mut hidden = bert.embeddings()?;
    for layer in 0..bert.config.num_hidden_layers {
        hidden = bert.layer(&hidden, &format!("{}.encoder.layer.{layer}", bert.config.model_type))?;
    }
    let (pooler, head) = match bert.config.architectures.first().map(String::as_str) {
        Some("BertForSequenceClassification") => (Some("bert.pooler.dense"), "classifier"),
        Some("RobertaForSequenceClassification") => (Some("classifier.dense"), "classifier.out_proj"),
        _ => (None, "classifier"),
    };
    if let Some(pooler) = pooler {
        hidden = bert.pooler(&hidden, pooler)?;
    }
    let logits = bert.linear(&hidden, head)?;
    Ok(std::fs::write(target, bert.graph.finish(&logits))?)
}

impl Builder<'_> {
    fn tensor(&self, name: &str) -> Result<(Vec<usize>, Vec<f32>)> {
        let tensor = self.tensors.get(name).with_context(|| format!("the checkpoint has no {name}"))?;
        Ok((tensor.shape().to_vec(), floats(tensor)?))
    }

    fn constant(&mut self, name: &str) -> Result<String> {
        let (shape, values) = self.tensor(name)?;
        Ok(self.graph.constant(FLOAT, &shape, bytemuck::cast_slice(&values)))
    }

    /// Applies an operator whose last two inputs are the layer norm under `prefix`.
    fn normalised(&mut self, operator: &str, inputs: &[&str], prefix: &str) -> Result<String> {
        let scale = self.constant(&format!("{prefix}.LayerNorm.weight"))?;
        let shift = self.constant(&format!("{prefix}.LayerNorm.bias"))?;
        let epsilon = Attribute::of_float("epsilon", self.config.layer_norm_eps);
        Ok(self.graph.apply(FUSED, operator, &[inputs, &[&scale, &shift]].concat(), Some(epsilon)))
    }

    fn embeddings(&mut self) -> Result<String> {
        let [ids, types] = ["input_ids", "token_type_ids"].map(|name| self.graph.input(name, INT32));
        let prefix = format!("{}.embeddings", self.config.model_type);
        let [word, token_type] =
            ["word", "token_type"].map(|table| self.constant(&format!("{prefix}.{table}_embeddings.weight")));
        // RoBERTa numbers its positions from two.
        let unused = if self.config.model_type == "roberta" { 2 } else { 0 };
        let (shape, values) = self.tensor(&format!("{prefix}.position_embeddings.weight"))?;
        let rows = bytemuck::cast_slice(&values[unused * shape[1]..]);
        let position = self.graph.constant(FLOAT, &[shape[0] - unused, shape[1]], rows);
        self.normalised("EmbedLayerNormalization", &[&ids, &types, &word?, &position, &token_type?], &prefix)
    }

    fn layer(&mut self, input: &str, prefix: &str) -> Result<String> {
        let [query, key, value] = ["query", "key", "value"]
            .map(|part| self.linear(input, &format!("{prefix}.attention.self.{part}")));
        let heads = Attribute::of_integer("num_heads", self.config.num_attention_heads);
        let attention =
            self.graph.apply(FUSED, "MultiHeadAttention", &[&query?, &key?, &value?], Some(heads));
        let attended = self.residual(&attention, input, &format!("{prefix}.attention.output"))?;
        let widened = self.linear(&attended, &format!("{prefix}.intermediate.dense"))?;
        let activated = self.graph.apply(FUSED, "Gelu", &[&widened], None);
        self.residual(&activated, &attended, &format!("{prefix}.output"))
    }

    fn residual(&mut self, input: &str, skip: &str, prefix: &str) -> Result<String> {
        let projected = self.linear(input, &format!("{prefix}.dense"))?;
        self.normalised("SkipLayerNormalization", &[&projected, skip], prefix)
    }

    fn pooler(&mut self, hidden: &str, prefix: &str) -> Result<String> {
        let zero = self.graph.constant(INT32, &[1], &0i32.to_le_bytes());
        let first_token =
            self.graph.apply("", "Gather", &[hidden, &zero], Some(Attribute::of_integer("axis", 1)));
        let pooled = self.linear(&first_token, prefix)?;
        Ok(self.graph.apply("", "Tanh", &[&pooled], None))
    }

    /// The weights are transposed, and quantized with one scale for each output.
    fn linear(&mut self, input: &str, prefix: &str) -> Result<String> {
        let (shape, values) = self.tensor(&format!("{prefix}.weight"))?;
        let (outputs, inputs) = (shape[0], shape[1]);
        let mut quantized = vec![0i8; values.len()];
        let mut scales = Vec::with_capacity(outputs);
        for (output, row) in values.chunks(inputs).enumerate() {
            let scale = row.iter().fold(f32::EPSILON, |largest, weight| largest.max(weight.abs())) / 127.0;
            for (n, weight) in row.iter().enumerate() {
                quantized[n * outputs + output] = (weight / scale).round() as i8;
            }
            scales.push(scale);
        }
        let weights = self.graph.constant(INT8, &[inputs, outputs], bytemuck::cast_slice(&quantized));
        let scales = self.graph.constant(FLOAT, &[outputs], bytemuck::cast_slice(&scales));
        let zeros = self.graph.constant(INT8, &[outputs], &vec![0; outputs]);
        let bias = self.constant(&format!("{prefix}.bias"))?;
        Ok(self.graph.apply(FUSED, "DynamicQuantizeMatMul", &[input, &weights, &scales, &zeros, &bias], None))
    }
}
