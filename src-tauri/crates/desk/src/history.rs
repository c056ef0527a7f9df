//! What is stored of past decisions: conversations, traces, and replays of them.

use deskhand_rules::conversation::{Conversation, Heard, Steer};
use deskhand_rules::decision::{Decision, Lane, Priority};
use deskhand_rules::read;
use deskhand_rules::triage::{Effect, Triage};
use deskhand_store::{Traced, Turn};
use serde::Serialize;

use crate::{Desk, Error, Result, Style};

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
    /// The conversation after one more turn, with what the agent really sent and did.
    fn advance(&self, so_far: Conversation, Turn { ticket, memory, steers }: &Turn) -> Conversation {
        let name = ticket.customer.name.as_deref();
        let (taken_in, later) = steers.split_at(memory.as_ref().map_or(0, |it| it.steers));
        let mut next = match (memory, &ticket.decision) {
            (Some(memory), _) => memory.after.clone(),
            // A ticket from store format 1 has no memory.
            (None, Some(decision)) => so_far.after(
                Heard { hard_rule: decision.priority == Priority::High, ..Heard::default() },
                decision,
                name,
            ),
            (None, None) => {
                let triage = Triage::by_phrase(
                    &self.settings.rulebook,
                    &read::read(&ticket.customer.message).new_text,
                );
                Conversation { escalated: triage.has(Effect::Escalate), ..so_far.clone() }
            }
        };
        // An earlier ticket may have been drafted, and have escalated, after this one.
        next.escalated |= so_far.escalated && !taken_in.contains(&Steer::HandBack);
        if let (Some(decision), Some(sent), true) = (&ticket.decision, &ticket.reply, ticket.approved) {
            next = so_far.after_sending(next, decision, sent, name);
        }
        later.iter().for_each(|steer| next.steer(*steer));
        next
    }

    fn after(&self, turns: &[Turn]) -> Conversation {
        turns.iter().fold(Conversation::default(), |so_far, turn| self.advance(so_far, turn))
    }

    /// Returns the conversation as the next message will find it.
    pub fn steer(&self, key: &str, steer: Steer) -> Result<Conversation> {
        if !self.store.steer(key, steer)? {
            return Err(Error::refused(format!(
                "no conversation has the key \"{key}\"; see `deskhand tickets`"
            )));
        }
        Ok(self.after(&self.store.turns(key)?))
    }

    /// The conversation in which a ticket is drafted: its earlier turns, and what the agent has done since
    /// it came. Also returns how many things that is.
    pub(crate) fn conversation_for(&self, id: i64, key: &str) -> Result<(Conversation, usize)> {
        let turns = self.store.turns(key)?;
        let (earlier, rest) = turns.split_at(turns.partition_point(|turn| turn.ticket.id < id));
        let (mut conversation, steers) =
            (self.after(earlier), rest.first().map_or(&[][..], |own| &own.steers));
        steers.iter().for_each(|steer| conversation.steer(*steer));
        conversation.rules_waived = steers.contains(&Steer::HandBack);
        Ok((conversation, steers.len()))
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
        let mut conversation = memory.map(|memory| memory.before).unwrap_or_default();
        let now =
            Gist::from(self.decide(&ticket.customer, &mut conversation, Style::default(), &mut |_| {})?);
        Ok(Some(Replayed { ticket: id, changed: before != now, before, now }))
    }
}
