//! The small models on ONNX Runtime: embedder, reranker, name tagger and verifier.

mod classifier;
mod pairs;
mod tagger;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, bail};
use deskhand_rules::check::Inference;
use deskhand_rules::text::{FaqText, Redacted, SafeText};
use fastembed::{InitOptionsUserDefined, Pooling, TextEmbedding, TokenizerFiles, UserDefinedEmbeddingModel};
use lru::LruCache;
use ort::environment::Environment;
use pairs::PairScorer;
use tagger::Tagger;

use crate::{Library, Role};

/// The length of text that the embedder was trained on, in tokens.
const EMBEDDER_TOKENS: usize = 256;
/// A draft asks for the same vectors and scores at several steps, so each model keeps its latest.
const REMEMBERED: NonZeroUsize = NonZeroUsize::new(8192).expect("not zero");
/// The embedder's vocabulary lists whole words from this id on, the commonest first.
const FIRST_WORD: f32 = 1900.0;
/// Idle threads sleep, rather than spin on the cores that the next model needs.
const STOP_SPINNING: (&str, &str) = ("session.force_spinning_stop", "1");

type Embedder = (TextEmbedding, LruCache<String, Vec<f32>>);

/// Each model is loaded when it is first needed, and serves one caller at a time.
pub struct Encoders {
    library: Library,
    embedder: Mutex<Option<Embedder>>,
    reranker: Mutex<Option<PairScorer>>,
    tagger: Mutex<Option<Tagger>>,
    verifier: Mutex<Option<PairScorer>>,
}

impl Encoders {
    pub fn new(library: Library) -> Self {
        Self {
            library,
            embedder: Mutex::default(),
            reranker: Mutex::default(),
            tagger: Mutex::default(),
            verifier: Mutex::default(),
        }
    }

    /// A vector of length one. Texts go one at a time, since on a CPU padding costs more than batching saves.
    pub fn embed(&self, text: &impl SafeText) -> Result<Vec<f32>> {
        tracing::trace!(text = text.as_str(), "embedding");
        self.using(&self.embedder, Role::Embedder, load_embedder, |(embedder, latest)| {
            let embed = || embedder.embed([text.as_str()], None).map(|vectors| vectors.concat());
            Ok(latest.try_get_or_insert_ref(text.as_str(), embed)?.clone())
        })
    }

    /// Has the vectors of texts that every start needs ready, from a file beside the model once there is one.
    pub fn preload(&self, texts: &[FaqText]) -> Result<()> {
        let texts: Vec<&str> = texts.iter().map(SafeText::as_str).collect();
        let cache = self.library.find(Role::Embedder)?.with_file_name("examples.cache");
        let kept = std::fs::read(&cache)
            .ok()
            .and_then(|bytes| serde_json::from_slice::<Vec<(String, Vec<f32>)>>(&bytes).ok());
        self.using(&self.embedder, Role::Embedder, load_embedder, |(embedder, latest)| {
            let vectors = match kept {
                Some(kept) if kept.iter().map(|(text, _)| text).eq(&texts) => kept,
                _ => {
                    let fresh = texts
                        .iter()
                        .map(|text| (*text).to_owned())
                        .zip(embedder.embed(&texts, Some(1))?)
                        .collect();
                    // A file that is missing or half written only costs the next start a second.
                    std::fs::write(&cache, serde_json::to_vec(&fresh)?).ok();
                    fresh
                }
            };
            vectors.into_iter().for_each(|(text, vector)| drop(latest.put(text, vector)));
            Ok(())
        })
    }

    /// How rare a lower-case word is in English: 0 for the commonest, and 1 for one that is unknown.
    pub fn rarity(&self, word: &str) -> Result<f32> {
        self.using(&self.embedder, Role::Embedder, load_embedder, |(embedder, _)| {
            let size = embedder.tokenizer.get_vocab_size(false) as f32;
            let id = embedder.tokenizer.token_to_id(word).map_or(size, |id| id as f32);
            let depth = |id: f32| ((id - FIRST_WORD) / 100.0).max(1.0).ln();
            Ok(depth(id) / depth(size))
        })
    }

    /// The logit that a passage is relevant to the question.
    pub fn rerank(&self, question: &Redacted, passage: &FaqText) -> Result<f32> {
        self.using(&self.reranker, Role::Reranker, PairScorer::load, |reranker| {
            reranker.logits(question.as_str(), passage.as_str())?.pop().context("it gave no score")
        })
    }

    /// What a premise means for a claim, or `None` if the verifier is not installed.
    pub fn infer(&self, premise: &str, claim: &str) -> Result<Option<Inference>> {
        if self.library.find(Role::Verifier).is_err_and(|unavailable| unavailable.is_missing()) {
            return Ok(None);
        }
        self.using(&self.verifier, Role::Verifier, PairScorer::load, |verifier| {
            let [contradicts, follows, is_neutral] = verifier.logits(premise, claim)?[..] else {
                bail!("it gave no verdict");
            };
            let chance = |logit: f32| {
                1.0 / [contradicts, follows, is_neutral].iter().map(|it| (it - logit).exp()).sum::<f32>()
            };
            Ok(Some(Inference { follows: chance(follows), contradicts: chance(contradicts) }))
        })
    }

    /// A word's place in the tagger's vocabulary, which has letter case and starts with the commonest.
    pub fn cased_rank(&self, word: &str) -> Result<Option<u32>> {
        self.using(&self.tagger, Role::Tagger, Tagger::load, |tagger| Ok(tagger.rank(word)))
    }

    /// Where each word starts, and the probability that it is a part of a person's name. This is the
    /// only model that reads a customer's unredacted text.
    pub fn names(&self, text: &str) -> Result<Vec<(usize, f32)>> {
        self.using(&self.tagger, Role::Tagger, Tagger::load, |tagger| tagger.names(text))
    }

    /// Loads the models that every draft needs.
    pub fn load_all(&self) -> Result<()> {
        self.names("")?;
        self.rarity("")?;
        self.using(&self.reranker, Role::Reranker, PairScorer::load, |_| Ok(()))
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

fn load_embedder(weights: &Path) -> Result<Embedder> {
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
    Ok((TextEmbedding::try_new_from_user_defined(model, options)?, LruCache::new(REMEMBERED)))
}
