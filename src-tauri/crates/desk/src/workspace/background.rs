//! Drafts tickets on a thread of its own: the open one, then those that were asked for, then the queue.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use deskhand_rules::check::Verifier;
use deskhand_rules::decision::Step;
use deskhand_store::Place;
use parking_lot::{Condvar, Mutex};
use serde::Serialize;
use ts_rs::TS;

use super::{News, Tell};
use crate::{Candidate, Desk, Error, ErrorCode, Event, Lane, Result, Style, Watch, now};

/// How often an idle thread looks for newly installed models, and for what the command line has stored.
const IDLE: Duration = Duration::from_secs(1);
/// How often it looks for conversations that have outlived the retention, as opening the store does.
const EXPIRY: Duration = Duration::from_secs(3600);
/// How often it looks at the watched folder between drafts.
const WATCH: Duration = Duration::from_secs(3);
/// After this many seconds, a ticket that the command line stored is no longer being drafted there.
const ABANDONED_AFTER: i64 = 120;
/// After this many faults in a row, the queue waits until a draft succeeds.
const MOST_FAULTS: u32 = 3;

/// A draft that is on its way.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Live {
    pub ticket: i64,
    pub finished: Option<Step>,
    pub candidates: Vec<Candidate>,
    /// It has not been checked.
    pub reply: String,
}

struct State {
    desk: Arc<Desk>,
    /// The ticket that the agent is looking at.
    open: Option<i64>,
    requests: BTreeMap<i64, Style>,
    /// The draft in flight. Taking it away cancels it.
    flight: Option<Live>,
    /// Tickets whose draft could not be stored, which are not tried again unasked.
    failed: BTreeSet<i64>,
    faults: u32,
    is_stopping: bool,
}

struct Shared {
    state: Mutex<State>,
    wake: Condvar,
    tell: Tell,
}

pub(super) struct Background {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl State {
    fn cancel_if(&mut self, is_unwanted: impl FnOnce(i64) -> bool) {
        self.flight.take_if(|live| is_unwanted(live.ticket));
    }

    fn next(&self) -> Result<Option<(i64, Style)>> {
        let open = self.open.and_then(|id| self.requests.get_key_value(&id));
        if let Some((id, style)) = open.or(self.requests.first_key_value()) {
            return Ok(Some((*id, style.clone())));
        }
        let most = if self.faults < MOST_FAULTS { self.failed.len() as u32 + 1 } else { 0 };
        let waiting = self.desk.store.undrafted(now() - ABANDONED_AFTER, most)?;
        let next = waiting.into_iter().find(|id| !self.failed.contains(id));
        // A ticket that cannot be read fails in its own draft, and holds up no other.
        Ok(next.map(|id| (id, self.desk.asked(id).map(|asked| asked.chosen_source()).unwrap_or_default())))
    }
}

impl Watch for &Shared {
    fn tell(&mut self, event: Event) {
        let mut state = self.state.lock();
        let open = state.open;
        let Some(live) = &mut state.flight else { return };
        match event {
            Event::Finished { step } => live.finished = Some(step),
            Event::Candidates { candidates } => live.candidates = candidates,
            Event::Preview { reply } if reply == live.reply => return,
            Event::Preview { reply } => live.reply = reply,
        }
        if open == Some(live.ticket) {
            (self.tell)(News::Drafting { live: live.clone() });
        }
    }

    fn is_cancelled(&self) -> bool {
        self.state.lock().flight.is_none()
    }
}

impl Shared {
    fn run(&self) {
        // The window comes first. On Linux this lowers one thread, and the models' threads that it starts.
        #[cfg(target_os = "linux")]
        rustix::process::nice(10).ok();
        let (mut is_warm, mut version, mut expired_at) = (false, None, Instant::now());
        let mut synced_at = None::<Instant>;
        loop {
            let desk = self.state.lock().desk.clone();
            let can_draft = desk.library.require_all().is_ok();
            if can_draft && !std::mem::replace(&mut is_warm, true) {
                // A model that fails to load here fails again in the first draft, where the agent is told.
                desk.warm_up().ok();
                // The verifier too, or the first words that the agent types would wait for it.
                desk.infer("", "");
                (self.tell)(News::Status);
            }
            if expired_at.elapsed() > EXPIRY {
                expired_at = Instant::now();
                match desk.expire() {
                    Ok(false) => {}
                    Ok(true) => (self.tell)(News::Changed { ticket: None }),
                    Err(Error { message, .. }) => (self.tell)(News::Failed { message }),
                }
            }
            let mark = || desk.store.outside_version().ok().zip(desk.store.faq_mark().ok());
            version = version.or_else(mark);
            if synced_at.is_none_or(|at| at.elapsed() > WATCH) && !desk.syncing.is_locked() {
                // What fails here fails again in the next draft or approval, where the agent is told.
                desk.sync(&mut |_, _| {}).ok();
                synced_at = Some(Instant::now());
            }
            if std::mem::replace(&mut version, mark()) != version {
                (self.tell)(News::Changed { ticket: None });
            }
            let mut state = self.state.lock();
            if state.is_stopping {
                return;
            }
            let next = if can_draft { state.next().ok().flatten() } else { None };
            match next {
                Some((ticket, style)) => {
                    state.flight = Some(Live { ticket, ..Live::default() });
                    let desk = state.desk.clone();
                    drop(state);
                    self.draft(&desk, ticket, &style);
                }
                None => drop(self.wake.wait_for(&mut state, IDLE)),
            }
        }
    }

    fn draft(&self, desk: &Desk, id: i64, style: &Style) {
        let drafted = catch_unwind(AssertUnwindSafe(|| desk.draft_ticket(id, style, &mut &*self)))
            .unwrap_or_else(|_| Err(Error::failed("Deskhand broke down on this message")));
        let mut state = self.state.lock();
        // A cancelled request stays, or has been replaced by a newer one.
        if state.flight.take().is_some() {
            state.requests.remove(&id);
        }
        match drafted.map(|ticket| ticket.decision.is_some_and(|decision| decision.lane == Lane::Fault)) {
            Ok(is_fault) => state.faults = if is_fault { state.faults + 1 } else { 0 },
            Err(error) if matches!(error.code, ErrorCode::Cancelled | ErrorCode::Gone) => return,
            Err(Error { message, .. }) => {
                state.failed.insert(id);
                (self.tell)(News::Failed { message: format!("Ticket {id} could not be drafted: {message}") });
            }
        }
        if state.faults == MOST_FAULTS {
            let message =
                "Drafts keep failing, so the queue waits. It goes on once a Retry succeeds.".to_owned();
            (self.tell)(News::Failed { message });
        }
        (self.tell)(News::Changed { ticket: Some(id) });
    }
}

impl Background {
    pub fn start(desk: Desk, tell: Tell) -> Self {
        let (requests, failed) = Default::default();
        let state = State {
            desk: Arc::new(desk),
            open: None,
            requests,
            flight: None,
            failed,
            faults: 0,
            is_stopping: false,
        };
        let shared = Arc::new(Shared { state: Mutex::new(state), wake: Condvar::new(), tell });
        let own = shared.clone();
        Self { shared, thread: Some(std::thread::spawn(move || own.run())) }
    }

    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.shared.state.lock());
        self.shared.wake.notify_one();
        result
    }

    pub fn desk(&self) -> Arc<Desk> {
        self.shared.state.lock().desk.clone()
    }

    /// Drafts with another desk over the same store from now on.
    pub fn reconfigure(&self, desk: Desk) {
        // The old desk may have a model to unload, which must not hold the lock.
        drop(self.change(|state| {
            state.faults = 0;
            std::mem::replace(&mut state.desk, Arc::new(desk))
        }));
    }

    /// Puts the conversation that the agent has opened first, and returns its draft if that is on its way.
    pub fn open(&self, conversation: &str) -> Result<Option<Live>> {
        self.change(|state| {
            let Some(Place { latest: id, needs_draft, .. }) = state.desk.store.place(conversation)? else {
                return Ok(None);
            };
            state.open = Some(id);
            if let Some(live) = state.flight.as_ref().filter(|live| live.ticket == id) {
                return Ok(Some(live.clone()));
            } else if needs_draft && !state.failed.contains(&id) {
                let asked = state.desk.asked(id)?;
                if !asked.is_done() {
                    state.requests.entry(id).or_insert(asked.chosen_source());
                }
            }
            let is_waiting = state.requests.contains_key(&id);
            state.cancel_if(|_| is_waiting);
            Ok(is_waiting.then(|| Live { ticket: id, ..Live::default() }))
        })
    }

    /// Drafts a ticket afresh, even if a draft of it is in flight.
    pub fn request(&self, id: i64, style: Style) {
        self.change(|state| {
            state.failed.remove(&id);
            state.requests.insert(id, style);
            let is_open = state.open == Some(id);
            state.cancel_if(|other| other == id || is_open);
        });
    }

    /// Forgets a ticket that needs no draft any more, and looks for others that do.
    pub fn cancel(&self, id: Option<i64>) {
        self.change(|state| {
            state.requests.retain(|other, _| Some(*other) != id);
            state.cancel_if(|other| Some(other) == id);
        });
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.change(|state| (state.is_stopping, state.flight) = (true, None));
        self.thread.take().map(JoinHandle::join);
    }
}
