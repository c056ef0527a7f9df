//! What the model is asked. Each prompt opens with worked examples in plain text, which any chat model
//! continues without needing its template.

use std::path::Path;

use anyhow::Result;
use deskhand_rules::draft::is_topic_character;
use deskhand_rules::text::{FaqText, Redacted, SafeText};

use super::engine::Completer;

const TOPIC_TOKENS: usize = 20;
const SENTENCE_TOKENS: usize = 64;

pub(super) enum Task {
    /// Gets ready for a topic.
    Load,
    Topic(Redacted),
    Reword(FaqText),
}

impl Task {
    /// `send` gets the text after each token, and says whether anyone is still waiting for it.
    pub fn run(&self, completer: &mut Completer, weights: &Path, send: impl Fn(&str) -> bool) -> Result<()> {
        let (prefix, cache) = match self {
            Self::Load | Self::Topic(_) => (include_str!("topic.txt"), "prompt.cache"),
            Self::Reword(_) => (include_str!("reword.txt"), "reword.cache"),
        };
        completer.prime(prefix.trim_end(), &weights.with_file_name(cache))?;
        match self {
            Self::Load => Ok(()),
            Self::Topic(question) => {
                let text = format!("\n\nCustomer: {}\nAgent: You asked about", question.as_str());
                tracing::trace!(text, "prompt");
                let watch = |written: &str| send(written.trim()) && !ends_topic(written);
                completer.complete(&text, TOPIC_TOKENS, continues_topic, watch).map(drop)
            }
            Self::Reword(sentence) => {
                let text = format!("\n\nHelp pages: {}\nAgent:", sentence.as_str());
                tracing::trace!(text, "prompt");
                let watch = |written: &str| send(written.trim()) && !written.contains('\n');
                completer.complete(&text, SENTENCE_TOKENS, |_, _| true, watch).map(drop)
            }
        }
    }
}

/// A topic opens with a word, and is one line of plain characters.
fn continues_topic(written: &str, piece: &str) -> bool {
    if written.is_empty() {
        piece.trim_start().starts_with(char::is_alphanumeric) && piece.chars().all(is_topic_character)
    } else {
        piece.trim_end_matches('\n').chars().all(is_topic_character)
    }
}

/// After a digit, a full stop may be a decimal point.
fn ends_topic(written: &str) -> bool {
    written.ends_with('\n')
        || written.strip_suffix('.').is_some_and(|text| !text.ends_with(|c: char| c.is_ascii_digit()))
}
