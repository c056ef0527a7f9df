//! The drafter: the model names the customer's topic and, when asked, rewords one sentence at a time.
//! Quotations are copied, never generated.

mod engine;
mod tasks;

use std::path::Path;
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use deskhand_rules::draft::{Brief, Proposal};
use deskhand_rules::text::FaqText;
pub use engine::Llama;
pub(crate) use engine::backend;
use tasks::Task;

use crate::{Library, Role};

const QUEUE_LENGTH: usize = 4;
/// How long a model that is only sometimes needed stays in memory.
const SPARE_IDLE: Duration = Duration::from_secs(120);

/// Sees a text as it grows, and says whether it is still wanted.
pub type OnText<'a> = &'a mut dyn FnMut(&str) -> bool;

pub trait Drafter: Send + Sync {
    fn name(&self) -> String;

    fn draft(&self, brief: &Brief, on_topic: OnText) -> Result<Proposal>;

    /// The sentence in other words, none of which are trusted.
    fn reword(&self, sentence: &FaqText, on_text: OnText) -> Result<String>;

    /// Starts to load, so that the first draft comes sooner.
    fn warm_up(&self) {}
}

/// Owns the thread that owns the model. That starts at the first request, with its caller's priority.
pub struct LlamaDrafter {
    name: String,
    library: Library,
    idle: Duration,
    worker: OnceLock<(SyncSender<Request>, JoinHandle<()>)>,
}

struct Request {
    task: Task,
    /// Gets the text after each token. Dropping its receiver cancels the request.
    texts: Sender<Result<String>>,
    span: tracing::Span,
}

impl LlamaDrafter {
    /// The drafter in use.
    pub fn new(library: Library) -> Self {
        Self { name: library.name(Role::Drafter), library, idle: Duration::MAX, worker: OnceLock::new() }
    }

    /// Another installed drafter, which leaves memory again when it is idle.
    pub fn spare(library: Library, name: String) -> Self {
        Self { name, library, idle: SPARE_IDLE, worker: OnceLock::new() }
    }

    fn start(&self) -> (SyncSender<Request>, JoinHandle<()>) {
        let (requests, queue) = mpsc::sync_channel::<Request>(QUEUE_LENGTH);
        let (model, library, idle) = (self.name.clone(), self.library.clone(), self.idle);
        let thread = std::thread::spawn(move || {
            // After a failure the model is loaded afresh, which is what a retry needs.
            while let Ok(mut request) = queue.recv() {
                let weights = library.find_named(model.clone(), Role::Drafter);
                let served =
                    weights.map_err(Into::into).and_then(|it| serve(&it, &mut request, &queue, idle));
                if let Err(error) = served {
                    request.texts.send(Err(error)).ok();
                }
            }
        });
        (requests, thread)
    }

    fn ask(&self, task: Task) -> Option<Receiver<Result<String>>> {
        let (texts, answers) = mpsc::channel();
        self.worker
            .get_or_init(|| self.start())
            .0
            .send(Request { task, texts, span: tracing::Span::current() })
            .ok()?;
        Some(answers)
    }

    fn write(&self, task: Task, watch: OnText) -> Result<String> {
        let mut text = None;
        for longer in self.ask(task).into_iter().flatten() {
            ensure!(watch(text.insert(longer?)), "the draft is no longer wanted");
        }
        tracing::debug!(text, "written");
        text.context("the drafting model has stopped")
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
    fn name(&self) -> String {
        self.name.clone()
    }

    fn draft(&self, brief: &Brief, on_topic: OnText) -> Result<Proposal> {
        Ok(Proposal {
            topic: self.write(Task::Topic(brief.question.clone()), on_topic)?,
            quotes: brief.quotes.clone(),
        })
    }

    fn reword(&self, sentence: &FaqText, on_text: OnText) -> Result<String> {
        self.write(Task::Reword(sentence.clone()), on_text)
    }

    fn warm_up(&self) {
        self.ask(Task::Load);
    }
}

/// Answers `request` and those after it, until one fails or none comes for the time of `idle`.
fn serve(weights: &Path, request: &mut Request, queue: &Receiver<Request>, idle: Duration) -> Result<()> {
    let llama = Llama::load(weights).context("cannot load the drafting model; run `deskhand models pull`")?;
    let mut completer = llama.completer()?;
    loop {
        let send = |text: &str| request.texts.send(Ok(text.to_owned())).is_ok();
        request.span.in_scope(|| request.task.run(&mut completer, weights, send))?;
        // The caller waits until its channel closes.
        request.texts = mpsc::channel().0;
        let Ok(next) = queue.recv_timeout(idle) else { return Ok(()) };
        *request = next;
    }
}

/// Checks that a model about to be installed can draft, and evaluates the prompt's fixed part, so
/// that the first draft need not wait for it.
pub(crate) fn try_out(weights: &Path) -> Result<()> {
    Task::Load.run(&mut Llama::load(weights)?.completer()?, weights, |_| true)
}
