//! The drafter: the model names the customer's topic, and the quotations are copied, never generated.

mod engine;

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread::JoinHandle;

use anyhow::{Context, Result};
use deskhand_rules::draft::{Brief, Proposal, is_topic_character};
use deskhand_rules::text::{Redacted, SafeText};
use engine::Completer;
pub use engine::Llama;
pub(crate) use engine::backend;

use crate::{Library, Role};

/// Worked examples in plain text, which any chat model continues without needing its template.
const PREFIX: &str = include_str!("prompt.txt");
const PREFIX_CACHE: &str = "prompt.cache";
const TOPIC_TOKENS: usize = 20;
const QUEUE_LENGTH: usize = 4;

pub trait Drafter: Send + Sync {
    /// `on_topic` sees the topic as it grows.
    fn draft(&self, brief: &Brief, on_topic: &mut dyn FnMut(&str)) -> Result<Proposal>;

    /// Starts to load, so that the first draft comes sooner.
    fn warm_up(&self) {}
}

/// Owns the thread that owns the model.
pub struct LlamaDrafter {
    worker: Option<(SyncSender<Request>, JoinHandle<()>)>,
}

struct Request {
    /// With none, the model is only loaded.
    question: Option<Redacted>,
    /// Gets the topic after each token. Dropping its receiver cancels the request.
    topics: Sender<Result<String>>,
    span: tracing::Span,
}

impl LlamaDrafter {
    pub fn new(library: Library) -> Self {
        let (requests, queue) = mpsc::sync_channel::<Request>(QUEUE_LENGTH);
        let thread = std::thread::spawn(move || {
            // After a failure the model is loaded afresh, which is what a retry needs.
            while let Ok(mut request) = queue.recv() {
                if let Err(error) = serve(&library, &mut request, &queue) {
                    request.topics.send(Err(error)).ok();
                }
            }
        });
        Self { worker: Some((requests, thread)) }
    }

    fn ask(&self, question: Option<Redacted>) -> Option<Receiver<Result<String>>> {
        let (topics, answers) = mpsc::channel();
        self.worker.as_ref()?.0.send(Request { question, topics, span: tracing::Span::current() }).ok()?;
        Some(answers)
    }
}

impl Drop for LlamaDrafter {
    /// The process must not exit while llama.cpp is at work.
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.worker.take() {
            drop(requests);
            thread.join().ok();
        }
    }
}

impl Drafter for LlamaDrafter {
    fn draft(&self, brief: &Brief, on_topic: &mut dyn FnMut(&str)) -> Result<Proposal> {
        let mut topic = None;
        for longer in self.ask(Some(brief.question.clone())).into_iter().flatten() {
            on_topic(topic.insert(longer?));
        }
        Ok(Proposal { topic: topic.context("the drafting model has stopped")?, quotes: brief.quotes.clone() })
    }

    fn warm_up(&self) {
        self.ask(None);
    }
}

/// Answers `request` and those after it, until one fails or no more can come.
fn serve(library: &Library, request: &mut Request, queue: &Receiver<Request>) -> Result<()> {
    let weights = library.find(Role::Drafter)?;
    let llama =
        Llama::load(&weights).context("cannot load the drafting model; run `deskhand models pull`")?;
    let mut completer = primed(&llama, &weights)?;
    loop {
        if let Some(question) = &request.question {
            let _entered = request.span.enter();
            let watch = |written: &str| {
                request.topics.send(Ok(written.trim().to_owned())).is_ok() && !is_finished(written)
            };
            completer.complete(
                &format!("\n\nCustomer: {}\nAgent: You asked about", question.as_str()),
                TOPIC_TOKENS,
                allows,
                watch,
            )?;
        }
        // The caller waits until its channel closes.
        request.topics = mpsc::channel().0;
        let Ok(next) = queue.recv() else { return Ok(()) };
        *request = next;
    }
}

fn primed<'a>(llama: &'a Llama, weights: &Path) -> Result<Completer<'a>> {
    llama.completer(PREFIX.trim_end(), Some(&weights.with_file_name(PREFIX_CACHE)))
}

/// Checks that a model about to be installed can draft, and evaluates the prompt's fixed part, so
/// that the first draft need not wait for it.
pub(crate) fn try_out(weights: &Path) -> Result<()> {
    primed(&Llama::load(weights)?, weights).map(drop)
}

/// A topic opens with a word, and is one line of plain characters.
fn allows(written: &str, piece: &str) -> bool {
    if written.is_empty() {
        piece.trim_start().starts_with(char::is_alphanumeric) && piece.chars().all(is_topic_character)
    } else {
        piece.trim_end_matches('\n').chars().all(is_topic_character)
    }
}

/// After a digit, a full stop may be a decimal point.
fn is_finished(written: &str) -> bool {
    written.ends_with('\n')
        || written.strip_suffix('.').is_some_and(|text| !text.ends_with(|c: char| c.is_ascii_digit()))
}
