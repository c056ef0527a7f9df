//! What the window works on: the open desk, its background drafting, and the news of both.

mod background;
mod privacy;
mod setup;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use background::{Background, Live};
use parking_lot::Mutex;
use serde::Serialize;
use setup::Installing;
pub use setup::Status;
use ts_rs::TS;

use crate::{Action, Cases, Desk, Error, Folders, Message, Opened, Origin, Outgoing, Result, Style, sample};

/// What happens without the window having asked.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum News {
    /// The open ticket's draft has come further.
    Drafting {
        live: Live,
    },
    /// A ticket has a new decision. With none named, any may have changed, as when another program writes to the store.
    Changed {
        ticket: Option<i64>,
    },
    /// The [`Status`] has changed.
    Status,
    Installing {
        installing: Installing,
    },
    /// How far an import or an evaluation is.
    Counted {
        job: Job,
        done: usize,
        total: usize,
    },
    /// The clipboard's text, when the agent presses the shortcut for a quick draft.
    Pasted {
        text: String,
    },
    /// Files or folders have been dropped on the window.
    Dropped {
        paths: Vec<PathBuf>,
    },
    Failed {
        message: String,
    },
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    Import,
    Evaluation,
}

type Tell = Arc<dyn Fn(News) + Send + Sync>;

/// A conversation, and its draft if that is on its way.
#[derive(Clone, Debug, Serialize, TS)]
pub struct View {
    #[serde(flatten)]
    pub opened: Opened,
    pub live: Option<Live>,
}

pub struct Workspace {
    folders: Folders,
    tell: Tell,
    background: Mutex<Option<Arc<Background>>>,
    installing: Mutex<Option<Installing>>,
    stops_evaluation: AtomicBool,
    proposed_key: Mutex<Option<String>>,
}

impl Workspace {
    /// No desk is open yet. `tell` must not wait for anything.
    pub fn new(folders: Folders, tell: impl Fn(News) + Send + Sync + 'static) -> Self {
        let (background, installing, stops_evaluation, proposed_key) = Default::default();
        Self { folders, tell: Arc::new(tell), background, installing, stops_evaluation, proposed_key }
    }

    pub fn folders(&self) -> &Folders {
        &self.folders
    }

    /// Works on this desk from now on, with the models that the last one had loaded.
    pub fn work_on(&self, desk: Desk) {
        let desk = match self.desk() {
            Ok(earlier) => desk.with_models_of(&earlier),
            Err(_) => desk,
        };
        let earlier = self.background.lock().replace(Arc::new(Background::start(desk, self.tell.clone())));
        drop(earlier);
    }

    /// Waits until no model is at work, as the process must before it exits.
    pub fn shut_down(&self) {
        self.stop_evaluation();
        let Some(background) = self.background.lock().take() else { return };
        let turn = background.desk().turn.clone();
        drop(background);
        drop(turn.lock());
    }

    fn background(&self) -> Result<Arc<Background>> {
        self.background.lock().clone().ok_or_else(|| Error::failed("the store is not open"))
    }

    pub fn desk(&self) -> Result<Arc<Desk>> {
        Ok(self.background()?.desk())
    }

    /// Shows a conversation, whose ticket is drafted before any other.
    pub fn view(&self, conversation: &str) -> Result<View> {
        let background = self.background()?;
        // In this order, a draft that ends in between is either live or stored.
        let live = background.open(conversation)?;
        let desk = background.desk();
        Ok(View { opened: desk.opened(conversation)?, live })
    }

    /// Stores a message and returns its conversation's key. A draft of the message before is cancelled.
    pub fn add(&self, customer: &Message, conversation: Option<&str>, origin: Origin) -> Result<String> {
        let desk = self.desk()?;
        let before = conversation.map(|key| desk.store.place(key)).transpose()?.flatten();
        let ticket = desk.add_ticket(customer, conversation, origin)?;
        self.background()?.cancel(before.map(|place| place.latest));
        Ok(ticket.conversation)
    }

    pub fn redraft(&self, id: i64, style: Style) -> Result<()> {
        let desk = self.desk()?;
        desk.drafter_for(&style)?;
        if desk.latest(id)?.approved_at.is_some() {
            return Err(Error::refused("the reply is approved; reopen the ticket first"));
        } else if desk.asked(id)?.conversation.escalated {
            return Err(Error::refused("the conversation is with a person; hand it back first"));
        }
        self.background()?.request(id, style);
        Ok(())
    }

    pub fn act(&self, id: i64, action: &Action) -> Result<()> {
        let desk = self.desk()?;
        desk.act(id, action)?;
        if matches!(action, Action::Mask { .. } | Action::Unmask { .. }) {
            let asked = desk.asked(id)?;
            if !asked.is_done() && !asked.conversation.escalated {
                self.background()?.request(id, asked.chosen_source());
            }
        }
        self.background()?.cancel(Some(id).filter(|_| *action == Action::Close));
        Ok(())
    }

    pub fn approve(&self, id: i64, reply: &str) -> Result<Outgoing> {
        let outgoing = self.desk()?.approve(id, reply)?;
        self.background()?.cancel(Some(id));
        Ok(outgoing)
    }

    /// Runs the golden cases of a file, or else the sample's own or the learned ones, and keeps the report for the insights.
    pub fn evaluate(&self, path: Option<PathBuf>) -> Result<()> {
        let desk = self.desk()?;
        let cases = match path {
            Some(path) => Cases::read(&[path])?.cases,
            None if desk.store.is_in_memory() => sample::cases().cases,
            None => desk.learned_cases()?,
        };
        self.stops_evaluation.store(false, Ordering::Relaxed);
        let is_stopped = || self.stops_evaluation.load(Ordering::Relaxed);
        desk.evaluate_until(cases, &mut self.counter(Job::Evaluation), &is_stopped).map(drop)
    }

    pub fn stop_evaluation(&self) {
        self.stops_evaluation.store(true, Ordering::Relaxed);
    }

    fn counter(&self, job: Job) -> impl FnMut(usize, usize) {
        move |done, total| {
            if done % total.div_ceil(200).max(1) == 0 {
                (self.tell)(News::Counted { job, done, total });
            }
        }
    }
}
