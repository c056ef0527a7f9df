//! The three small models on ONNX Runtime: embedder, reranker and name tagger.

mod classifier;
mod tagger;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
use classifier::Classifier;
use deskhand_rules::text::{FaqText, Redacted, SafeText};
use fastembed::{InitOptionsUserDefined, Pooling, TextEmbedding, TokenizerFiles, UserDefinedEmbeddingModel};
use ort::environment::Environment;
use tagger::Tagger;
use tokenizers::{Tokenizer, TruncationParams};

use crate::{Library, Role};

/// The length of text that the embedder was trained on, in tokens.
const EMBEDDER_TOKENS: usize = 256;
const RERANKER_TOKENS: usize = 192;
/// Idle threads sleep, rather than spin on the cores that the next model needs.
const STOP_SPINNING: (&str, &str) = ("session.force_spinning_stop", "1");

/// Each model is loaded when it is first needed, and serves one caller at a time.
pub struct Encoders {
    library: Library,
    embedder: Mutex<Option<TextEmbedding>>,
    reranker: Mutex<Option<(Tokenizer, Classifier)>>,
    tagger: Mutex<Option<Tagger>>,
}

impl Encoders {
    pub fn new(library: Library) -> Self {
        Self { library, embedder: Mutex::default(), reranker: Mutex::default(), tagger: Mutex::default() }
    }

    /// A vector of length one for each text.
    pub fn embed(&self, texts: &[impl SafeText]) -> Result<Vec<Vec<f32>>> {
        let texts: Vec<&str> = texts.iter().map(SafeText::as_str).collect();
        // One at a time, no text is padded, which on a CPU saves more than batching does.
        self.using(&self.embedder, Role::Embedder, load_embedder, |embedder| {
            Ok(embedder.embed(texts, Some(1))?)
        })
    }

    pub fn embed_question(&self, question: &Redacted) -> Result<Vec<f32>> {
        Ok(self.embed(std::slice::from_ref(question))?.concat())
    }

    /// The logit that each passage is relevant to the question.
    pub fn rerank(&self, question: &Redacted, passages: &[&FaqText]) -> Result<Vec<f32>> {
        self.using(&self.reranker, Role::Reranker, load_reranker, |(tokenizer, model)| {
            let score = |passage: &&FaqText| {
                let pair = tokenizer
                    .encode_fast((question.as_str(), passage.as_str()), true)
                    .map_err(anyhow::Error::from_boxed)?;
                model.logits(pair.get_ids(), pair.get_type_ids())?.pop().context("the reranker gave no score")
            };
            passages.iter().map(score).collect()
        })
    }

    /// The byte ranges of people's names. This is the only model that reads unredacted text.
    pub fn names(&self, text: &str) -> Result<Vec<Range<usize>>> {
        self.using(&self.tagger, Role::Tagger, Tagger::load, |tagger| tagger.names(text))
    }

    pub fn load_all(&self) -> Result<()> {
        self.names("")?;
        self.embed(&[] as &[FaqText])?;
        self.rerank(&Redacted::default(), &[]).map(drop)
    }

    fn using<M, T>(
        &self,
        slot: &Mutex<Option<M>>,
        role: Role,
        load: fn(&Path) -> Result<M>,
        work: impl FnOnce(&mut M) -> Result<T>,
    ) -> Result<T> {
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        let model = match &mut *slot {
            Some(model) => model,
            empty => empty.insert(
                load(&self.library.find(role)?).with_context(|| format!("cannot load the {role} model"))?,
            ),
        };
        work(model).with_context(|| format!("the {role} model failed"))
    }
}

/// ONNX Runtime, from beside the program unless `ORT_DYLIB_PATH` names it.
fn runtime() -> Result<Environment> {
    static RUNTIME: Mutex<Option<Environment>> = Mutex::new(None);
    let mut runtime = RUNTIME.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(environment) = &*runtime {
        return Ok(environment.clone());
    }
    let beside = std::env::current_exe()?.with_file_name(format!(
        "{}onnxruntime{}",
        std::env::consts::DLL_PREFIX,
        std::env::consts::DLL_SUFFIX
    ));
    let path = std::env::var_os("ORT_DYLIB_PATH").map_or(beside, PathBuf::from);
    let builder = ort::init_from(&path)
        .map_err(|error| anyhow!("cannot load {}, which `make build` puts there: {error}", path.display()))?;
    Ok(runtime.insert(builder.with_telemetry(false).build()?).clone())
}

fn load_embedder(weights: &Path) -> Result<TextEmbedding> {
    let read = |name: &str| std::fs::read(weights.with_file_name(name));
    let tokenizer = TokenizerFiles {
        tokenizer_file: read("tokenizer.json")?,
        config_file: read("config.json")?,
        special_tokens_map_file: read("special_tokens_map.json")?,
        tokenizer_config_file: read("tokenizer_config.json")?,
    };
    let model =
        UserDefinedEmbeddingModel::new(std::fs::read(weights)?, tokenizer).with_pooling(Pooling::Mean);
    let options = InitOptionsUserDefined::new()
        .with_environment(runtime()?)
        .with_max_length(EMBEDDER_TOKENS)
        .with_intra_threads(crate::threads())
        .with_session_config(STOP_SPINNING.0, STOP_SPINNING.1);
    Ok(TextEmbedding::try_new_from_user_defined(model, options)?)
}

fn load_reranker(weights: &Path) -> Result<(Tokenizer, Classifier)> {
    let mut tokenizer =
        Tokenizer::from_file(weights.with_file_name("tokenizer.json")).map_err(anyhow::Error::from_boxed)?;
    let truncation = TruncationParams { max_length: RERANKER_TOKENS, ..TruncationParams::default() };
    tokenizer.with_padding(None).with_truncation(Some(truncation)).map_err(anyhow::Error::from_boxed)?;
    Ok((tokenizer, Classifier::load(weights)?))
}
