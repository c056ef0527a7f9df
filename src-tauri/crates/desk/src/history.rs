//! Steering a stored conversation, and the traces and replays of past decisions.

use deskhand_rules::conversation::{Conversation, Steer};
use deskhand_rules::decision::{Decision, Lane};
use deskhand_store::{Deed, Traced, Turn};
use serde::Serialize;

use crate::{Desk, Error, Result};

/// The parts of a decision that a replay compares. They hold no personal data.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Gist {
    pub lane: Lane,
    pub reasons: Vec<String>,
    pub citations: Vec<String>,
    /// The sentences that give the answer.
    pub answer: Vec<String>,
}

impl From<Decision> for Gist {
    fn from(decision: Decision) -> Self {
        let sourced = decision.sentences.into_iter().filter(|sentence| sentence.source.is_some());
        Self {
            lane: decision.lane,
            reasons: decision.reasons.into_iter().map(|reason| reason.code).collect(),
            citations: decision.citations,
            answer: sourced.map(|sentence| sentence.text).collect(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Replayed {
    pub ticket: i64,
    pub changed: bool,
    pub before: Gist,
    pub now: Gist,
}

impl Desk {
    /// Returns the conversation as the next message will find it.
    pub fn steer(&self, key: &str, steer: Steer) -> Result<Conversation> {
        let latest = self.store.place(key)?.filter(|_| steer == Steer::HandBack);
        latest.map(|place| self.log(Deed::HandedBack, &[place.latest])).transpose()?;
        if !self.store.steer(key, steer)? {
            return Err(Error::refused(format!(
                "no conversation has the key \"{key}\"; see `deskhand tickets`"
            )));
        }
        let turns = self.store.turns(key)?;
        turns.last().map(|latest| self.refile(latest.ticket.id, false)).transpose()?;
        Ok(self.after(&turns))
    }

    /// Every decision on a ticket, the first one first.
    pub fn traces(&self, id: i64) -> Result<Vec<Traced>> {
        self.store.ticket(id)?;
        Ok(self.store.traces(id)?)
    }

    /// Decides a stored ticket again, in the conversation as it then stood, and stores nothing.
    /// `None` if it was never drafted.
    pub fn replay(&self, id: i64) -> Result<Option<Replayed>> {
        let Turn { ticket, memory, .. } = self.store.turn(id)?;
        let Some(before) = ticket.decision.map(Gist::from) else { return Ok(None) };
        let (mut asked, mut conversation) =
            (self.asked(id)?, memory.map(|memory| memory.before).unwrap_or_default());
        (conversation.roster, asked.aside.stored_as) = (self.store.roster(&ticket.conversation)?, None);
        let outcome = self.deliberate(
            &asked.customer,
            &conversation,
            &asked.aside,
            &asked.chosen_source(),
            &mut |_| {},
        )?;
        let now = Gist::from(outcome.decision);
        Ok(Some(Replayed { ticket: id, changed: before != now, before, now }))
    }
}
