//! A checkpoint's `tokenizer.json` as GGUF metadata.

use std::collections::HashMap;
use std::ffi::CStr;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::Value as Json;

use super::gguf::Value;
use super::read_json;

// llama.cpp's kinds of token.
const NORMAL: i32 = 1;
const CONTROL: i32 = 3;
const USER_DEFINED: i32 = 4;
const UNUSED: i32 = 5;
const BYTE: i32 = 6;

#[derive(Deserialize)]
struct Tokenizer {
    model: Bpe,
    added_tokens: Vec<Added>,
    pre_tokenizer: Json,
    post_processor: Json,
}

#[derive(Deserialize)]
struct Bpe {
    vocab: HashMap<String, usize>,
    merges: Vec<Merge>,
    /// Marks a vocabulary that was converted from SentencePiece, as Llama 2's was.
    #[serde(default)]
    byte_fallback: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Joined(String),
    Pair(String, String),
}

#[derive(Deserialize)]
struct Added {
    id: usize,
    content: String,
    special: bool,
}

pub(super) fn metadata(checkpoint: &Path, size: usize) -> Result<Vec<(&'static CStr, Value)>> {
    let Tokenizer { model, added_tokens, pre_tokenizer, post_processor } =
        read_json(checkpoint, "tokenizer.json")?;
    let settings: Json = read_json(checkpoint, "tokenizer_config.json")?;

    let mut tokens: Vec<(String, i32)> = (0..size).map(|id| (format!("[PAD{id}]"), UNUSED)).collect();
    let is_byte = |text: &str| model.byte_fallback && text.len() == 6 && text.starts_with("<0x");
    let ordinary =
        model.vocab.iter().map(|(text, id)| (*id, text, if is_byte(text) { BYTE } else { NORMAL }));
    let added = added_tokens
        .iter()
        .map(|added| (added.id, &added.content, if added.special { CONTROL } else { USER_DEFINED }));
    for (id, text, kind) in ordinary.chain(added) {
        *tokens.get_mut(id).context("the tokenizer has more tokens than the model")? = (text.clone(), kind);
    }
    let (tokens, kinds): (Vec<String>, Vec<i32>) = tokens.into_iter().unzip();
    let merges = model.merges.into_iter().map(|merge| match merge {
        Merge::Joined(joined) => joined,
        Merge::Pair(left, right) => format!("{left} {right}"),
    });

    let mut metadata = Vec::new();
    if model.byte_fallback {
        // SentencePiece merges whichever pair makes the token of the highest score.
        let ranks: HashMap<String, usize> =
            merges.enumerate().rev().map(|(rank, merge)| (merge.replace(' ', ""), rank)).collect();
        let scores = tokens.iter().map(|token| ranks.get(token).map_or(-1e9, |rank| -(*rank as f32)));
        metadata.push((c"tokenizer.ggml.model", Value::Text("llama".to_owned())));
        metadata.push((c"tokenizer.ggml.scores", Value::Floats(scores.collect())));
    } else {
        metadata.push((c"tokenizer.ggml.model", Value::Text("gpt2".to_owned())));
        metadata.push((c"tokenizer.ggml.pre", Value::Text(splitter(&pre_tokenizer.to_string())?.to_owned())));
        metadata.push((c"tokenizer.ggml.merges", Value::Texts(merges.collect())));
    }
    for (key, name) in
        [(c"tokenizer.ggml.bos_token_id", "bos_token"), (c"tokenizer.ggml.eos_token_id", "eos_token")]
    {
        let text = settings[name].as_str().or(settings[name]["content"].as_str());
        metadata.extend(
            tokens.iter().position(|token| Some(&**token) == text).map(|id| (key, Value::Count(id as u32))),
        );
    }
    let adds_bos = settings["add_bos_token"]
        .as_bool()
        .unwrap_or_else(|| post_processor.to_string().contains(r#""single":[{"SpecialToken""#));
    metadata.push((c"tokenizer.ggml.add_bos_token", Value::Flag(adds_bos)));
    metadata.extend(
        settings["chat_template"]
            .as_str()
            .map(|template| (c"tokenizer.chat_template", Value::Text(template.to_owned()))),
    );
    metadata.push((c"tokenizer.ggml.tokens", Value::Texts(tokens)));
    metadata.push((c"tokenizer.ggml.token_type", Value::Integers(kinds)));
    Ok(metadata)
}

/// llama.cpp's name for the way that text is split before merging.
fn splitter(pre_tokenizer: &str) -> Result<&'static str> {
    Ok(match pre_tokenizer {
        text if text.contains(r"\\p{N}{1,3}") => "llama-bpe",
        text if text.contains(r#""Split""#) || !text.contains(r#""ByteLevel""#) => {
            bail!("this checkpoint's tokenizer cannot be converted; add a GGUF file of the model instead")
        }
        text if text.contains(r#""individual_digits":true"#) => "smollm",
        _ => "gpt-2",
    })
}
