//! Finds people's names with a BERT token classifier.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use tokenizers::Tokenizer;
use tokenizers::models::wordpiece::WordPiece;
use tokenizers::normalizers::BertNormalizer;
use tokenizers::pre_tokenizers::bert::BertPreTokenizer;

use super::classifier::Classifier;

/// Long text is read in windows that overlap, so that no name is seen only in part.
const WINDOW_TOKENS: usize = 256;
const OVERLAP_TOKENS: usize = 16;

pub(super) struct Tagger {
    tokenizer: Tokenizer,
    model: Classifier,
    is_person: Vec<bool>,
    /// `[CLS]` and `[SEP]`.
    brackets: [u32; 2],
}

impl Tagger {
    pub fn load(weights: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Config {
            id2label: BTreeMap<usize, String>,
        }
        let config: Config = crate::convert::read_json(&weights.with_file_name(""), "config.json")?;
        let vocabulary = WordPiece::from_file(&weights.with_file_name("vocab.txt").to_string_lossy()).build();
        let mut tokenizer = Tokenizer::new(vocabulary.map_err(anyhow::Error::from_boxed)?);
        tokenizer
            .with_normalizer(Some(BertNormalizer::new(true, true, Some(false), false)))
            .map_err(anyhow::Error::from_boxed)?;
        tokenizer.with_pre_tokenizer(Some(BertPreTokenizer));
        let id = |token| tokenizer.token_to_id(token).context("the vocabulary is not BERT's");
        Ok(Self {
            brackets: [id("[CLS]")?, id("[SEP]")?],
            is_person: config.id2label.values().map(|label| label.ends_with("PER")).collect(),
            model: Classifier::load(weights)?,
            tokenizer,
        })
    }

    pub fn rank(&self, word: &str) -> Option<u32> {
        self.tokenizer.token_to_id(word)
    }

    /// Where each word starts, and the probability that it is a part of a name. A word where two
    /// windows overlap has the higher.
    pub fn names(&mut self, text: &str) -> Result<Vec<(usize, f32)>> {
        let encoding = self.tokenizer.encode(text, false).map_err(anyhow::Error::from_boxed)?;
        let (ids, words, offsets) = (encoding.get_ids(), encoding.get_word_ids(), encoding.get_offsets());
        let mut chances = BTreeMap::<usize, f32>::new();
        for start in (0..ids.len()).step_by(WINDOW_TOKENS - OVERLAP_TOKENS) {
            let window =
                [&self.brackets[..1], &ids[start..ids.len().min(start + WINDOW_TOKENS)], &self.brackets[1..]]
                    .concat();
            let logits = self.model.logits(&window, &vec![0; window.len()])?;
            let tokens = logits.chunks(self.is_person.len()).skip(1).take(window.len() - 2);
            // The model was trained on the first piece of each word alone.
            for (at, scores) in
                (start..).zip(tokens).filter(|(at, _)| *at == 0 || words[*at] != words[at - 1])
            {
                let odds = || scores.iter().map(|score| score.exp());
                let of_person: f32 =
                    odds().zip(&self.is_person).filter(|(_, is)| **is).map(|(odds, _)| odds).sum();
                let chance = chances.entry(offsets[at].0).or_default();
                *chance = chance.max(of_person / odds().sum::<f32>());
            }
        }
        Ok(chances.into_iter().collect())
    }
}
