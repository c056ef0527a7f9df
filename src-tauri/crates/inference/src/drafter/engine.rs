//! llama.cpp behind one wrapper, which guards against the inputs that make it abort.

use std::num::NonZeroU32;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, ensure};
use llama_cpp_2::context::LlamaContext;
use llama_cpp_2::context::params::LlamaContextParams;
use llama_cpp_2::llama_backend::LlamaBackend;
use llama_cpp_2::llama_batch::LlamaBatch;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::model::params::LlamaModelParams;
use llama_cpp_2::token::LlamaToken;

const CONTEXT_TOKENS: usize = 512;
const BATCH_TOKENS: usize = 128;

pub(crate) fn backend() -> Result<&'static LlamaBackend> {
    static BACKEND: OnceLock<Result<LlamaBackend, String>> = OnceLock::new();
    let start = || {
        #[cfg(target_arch = "x86_64")]
        if !is_x86_feature_detected!("avx2") {
            return Err("this CPU lacks AVX2".to_owned());
        }
        // Its logs can hold generated text.
        llama_cpp_2::send_logs_to_tracing(llama_cpp_2::LogOptions::default().with_logs_enabled(false));
        LlamaBackend::init().map_err(|error| error.to_string())
    };
    BACKEND.get_or_init(start).as_ref().map_err(|error| anyhow!("the drafting engine cannot start: {error}"))
}

/// A language model in memory.
pub struct Llama(LlamaModel);

/// A model's working state, with a fixed prefix that is evaluated once.
pub struct Completer<'a> {
    model: &'a LlamaModel,
    context: LlamaContext<'a>,
    prefix: Vec<LlamaToken>,
    /// How many tokens the context holds.
    length: usize,
    /// The row of the last batch that holds the next token's logits.
    row: i32,
}

impl Llama {
    pub fn load(path: &Path) -> Result<Self> {
        // The CPU kernels repack the weights, so a mapped file would be in memory twice.
        let params = LlamaModelParams::default().with_use_mmap(false);
        let model = LlamaModel::load_from_file(backend()?, path, &params).ok();
        let model = model.context("the file is not a whole GGUF model of a kind that llama.cpp runs")?;
        let kind = model.meta_val_str("general.architecture")?;
        let setting = |key: &str| model.meta_val_str(&format!("{kind}.{key}"));
        let is_encoder = setting("attention.causal").is_ok_and(|causal| causal == "false")
            || setting("decoder_start_token_id").is_ok();
        ensure!(!is_encoder, "this GGUF file is not a chat model");
        Ok(Self(model))
    }

    pub fn completer(&self) -> Result<Completer<'_>> {
        let threads = crate::threads() as i32;
        let params = LlamaContextParams::default()
            .with_n_ctx(NonZeroU32::new(CONTEXT_TOKENS as u32))
            .with_n_batch(BATCH_TOKENS as u32)
            .with_n_ubatch(BATCH_TOKENS as u32)
            .with_n_threads(threads)
            .with_n_threads_batch(threads);
        let context = self
            .0
            .new_context(backend()?, params)
            .context("there is not enough memory for the drafting model")?;
        Ok(Completer { model: &self.0, context, prefix: Vec::new(), length: 0, row: 0 })
    }
}

impl Completer<'_> {
    /// Sets the prefix. `cache` names a file that keeps it evaluated from one use to the next.
    pub fn prime(&mut self, prefix: &str, cache: &Path) -> Result<()> {
        let prefix = self.model.vocab().tokenize(prefix.as_bytes(), true, false);
        if prefix == self.prefix {
            return Ok(());
        }
        self.prefix = prefix;
        self.context.clear_kv_cache();
        if !self.restore(cache) {
            self.rewind()?;
            if let Err(error) = self.save(cache) {
                tracing::debug!(%error, "cannot keep the prompt's prefix");
            }
        }
        Ok(())
    }

    /// Continues the prefix and `text` greedily, with only the pieces that `allows` accepts after
    /// what was written so far, until `watch` returns false. `text` is data: no control token is read in it.
    pub fn complete(
        &mut self,
        text: &str,
        most_tokens: usize,
        allows: impl Fn(&str, &str) -> bool,
        mut watch: impl FnMut(&str) -> bool,
    ) -> Result<String> {
        let vocabulary = self.model.vocab();
        let mut tokens = vocabulary.tokenize(text.as_bytes(), false, false);
        // Of a text that does not fit, the end is kept, since that is what the model continues.
        let room = CONTEXT_TOKENS.saturating_sub(self.prefix.len() + most_tokens);
        tokens.drain(..tokens.len().saturating_sub(room));
        ensure!(!tokens.is_empty(), "the prompt leaves the drafting model no room");
        self.rewind()?;

        let mut written = String::new();
        for _ in 0..most_tokens {
            self.feed(&tokens)?;
            let mut best = (f32::NEG_INFINITY, None);
            for (token, &logit) in vocabulary.tokens().zip(self.context.get_logits_ith(self.row)) {
                if logit > best.0
                    && let Ok(piece) = String::from_utf8(vocabulary.token_to_piece(token, false, None))
                    && !piece.is_empty()
                    && allows(&written, &piece)
                {
                    best = (logit, Some((token, piece)));
                }
            }
            let (token, piece) = best.1.context("the drafting model gave no usable output")?;
            written.push_str(&piece);
            if !watch(&written) {
                break;
            }
            tokens = vec![token];
        }
        Ok(written)
    }

    /// Leaves the context holding the prefix alone.
    fn rewind(&mut self) -> Result<()> {
        let kept = self.prefix.len();
        // A recurrent model cannot drop the end of a sequence, and starts again.
        if self.length >= kept && self.context.clear_kv_cache_seq(Some(0), Some(kept as u32), None)? {
            self.length = kept;
            return Ok(());
        }
        self.context.clear_kv_cache();
        self.length = 0;
        self.feed(&self.prefix.clone())
    }

    fn feed(&mut self, tokens: &[LlamaToken]) -> Result<()> {
        for chunk in tokens.chunks(BATCH_TOKENS) {
            let mut batch = LlamaBatch::new(chunk.len(), 1);
            for (n, token) in chunk.iter().enumerate() {
                batch.add(*token, (self.length + n) as i32, &[0], n + 1 == chunk.len())?;
            }
            self.context.decode(&mut batch).context("the drafting model failed")?;
            self.length += chunk.len();
            self.row = chunk.len() as i32 - 1;
        }
        Ok(())
    }

    fn restore(&mut self, cache: &Path) -> bool {
        let restored = cache.exists()
            && self
                .context
                .state_seq_load_file(cache, 0, CONTEXT_TOKENS)
                .is_ok_and(|(tokens, _)| tokens == self.prefix);
        self.length = if restored { self.prefix.len() } else { 0 };
        restored
    }

    fn save(&self, cache: &Path) -> Result<()> {
        let staged = tempfile::NamedTempFile::new_in(cache.with_file_name(""))?;
        self.context.state_seq_save_file(staged.path(), 0, &self.prefix)?;
        staged.as_file().sync_all()?;
        staged.persist(cache)?;
        Ok(())
    }
}
