//! A model that reads two texts together: the reranker, and the verifier.

use std::path::Path;

use anyhow::{Error, Result};
use lru::LruCache;
use tokenizers::{Tokenizer, TruncationParams};

use super::REMEMBERED;
use super::classifier::Classifier;

const PAIR_TOKENS: usize = 192;

pub(super) struct PairScorer {
    tokenizer: Tokenizer,
    model: Classifier,
    latest: LruCache<[String; 2], Vec<f32>>,
}

impl PairScorer {
    pub fn load(weights: &Path) -> Result<Self> {
        let mut tokenizer =
            Tokenizer::from_file(weights.with_file_name("tokenizer.json")).map_err(Error::from_boxed)?;
        let truncation = TruncationParams { max_length: PAIR_TOKENS, ..TruncationParams::default() };
        tokenizer.with_padding(None).with_truncation(Some(truncation)).map_err(Error::from_boxed)?;
        // A separator that a user types stays text.
        tokenizer.set_encode_special_tokens(true);
        Ok(Self { tokenizer, model: Classifier::load(weights)?, latest: LruCache::new(REMEMBERED) })
    }

    pub fn logits(&mut self, first: &str, second: &str) -> Result<Vec<f32>> {
        let score = || {
            let pair = self.tokenizer.encode_fast((first, second), true).map_err(Error::from_boxed)?;
            self.model.logits(pair.get_ids(), pair.get_type_ids())
        };
        self.latest.try_get_or_insert([first, second].map(str::to_owned), score).cloned()
    }
}
