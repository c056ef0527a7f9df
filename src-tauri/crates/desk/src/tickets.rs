//! A stored ticket: adding it, drafting it, and what an agent does with it short of replying.

use deskhand_rules::conversation::Steer;
use deskhand_rules::decision::{Lane, Priority, Trace};
use deskhand_rules::read;
use deskhand_rules::redact::Shred;
use deskhand_store::{Listing, Memory, Message, Moment, NewTicket, Origin, Queue, Ticket};
use parking_lot::Mutex;
use serde::Deserialize;
use ts_rs::TS;

use crate::asked::Asked;
use crate::search::within_limit;
use crate::{Desk, Error, Result, Style, Watch, now};

const PREVIEW_CHARACTERS: usize = 100;

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    Steer {
        steer: Steer,
    },
    /// The restatement is what the customer means.
    Accept,
    /// The reply is about to quote this entry.
    Cite {
        entry: String,
    },
    Note {
        text: String,
    },
    /// The text behind this mask is not personal data.
    Unmask {
        mask: usize,
    },
    /// These words are.
    Mask {
        text: String,
    },
    Snooze {
        until: i64,
    },
    /// With no reply.
    Close,
    /// Undoes an approval, a closing or a snooze.
    Reopen,
}

impl Desk {
    /// Stores a message, so that it is safe before any model runs. With no `conversation`, it starts one.
    pub fn add_ticket(
        &self,
        customer: &Message,
        conversation: Option<&str>,
        origin: Origin,
    ) -> Result<Ticket> {
        if within_limit(&customer.message)?.trim().is_empty() {
            return Err(Error::refused("the message is empty"));
        } else if conversation.is_some_and(|key| key.trim().is_empty()) {
            return Err(Error::refused("the conversation's key is empty"));
        }
        let priority =
            if self.breaks_hard_rule(&customer.message) { Priority::High } else { Priority::Normal };
        let place = conversation.map(|key| self.store.place(key)).transpose()?.flatten();
        let before = place.as_ref().map(|place| self.asked(place.latest)).transpose()?;
        // A message that a person has taken over, or has handed back, is not read a second time.
        let folds = origin != Origin::Command
            && place.is_some_and(|place| place.priority != Priority::High)
            && before.as_ref().is_some_and(|before| !before.conversation.rules_waived);
        let outdated = before.as_ref().and_then(|before| self.offered_reply(before));
        let given = customer.name.clone().filter(|name| !name.trim().is_empty());
        let earlier = before.as_ref().and_then(|before| before.customer.name.clone());
        let known = || earlier.or_else(|| read::thread(&customer.message, None).name);
        let name = if origin == Origin::Command { given } else { given.or_else(known) };
        let customer = &Message { name, ..customer.clone() };
        let new = NewTicket { customer, conversation, origin, priority, folds, outdated };
        let ticket = self.store.ticket(self.store.add_ticket(&new, now())?)?;
        self.with_roster(&ticket.conversation, |roster| self.enrol(customer, roster))?;
        Ok(ticket)
    }

    /// The ticket's reply, if that is only what Deskhand offered.
    fn offered_reply<'a>(&self, asked: &'a Asked) -> Option<&'a str> {
        asked.ticket.reply.as_deref().filter(|reply| self.offers(asked).include(reply))
    }

    /// Drafts a ticket, for the first time or again. Words that the agent wrote stay.
    pub fn draft_ticket(&self, id: i64, style: &Style, watch: &mut dyn Watch) -> Result<Ticket> {
        // What fails here fails again in the draft, where the agent is told.
        self.freshen().ok();
        let (asked, started, faq) = (self.asked(id)?, self.store.moment(now())?, self.store.faq_mark()?);
        let before = self.with_pasted_history(&asked);
        let outcome = self.deliberate(&asked.customer, &before, &asked.aside, style, watch)?;
        let trace = Trace::new(outcome.message, outcome.decision.clone());
        let memory = Memory { before, after: outcome.after, steers: asked.steers, style: style.clone() };
        // Read afresh, since the agent may have typed in the meantime.
        let latest = self.asked(id)?;
        self.store.save_decision(
            id,
            &outcome.decision,
            &memory,
            &trace,
            self.offered_reply(&latest),
            Moment { now: now(), ..started },
        )?;
        style.source.iter().try_for_each(|chosen| self.store.unlearn(id, &[chosen]).map(drop))?;
        if outcome.decision.lane != Lane::Fault {
            self.store.set_gap(id, outcome.gap.as_ref())?;
        }
        let ticket = self.refile(id, true)?;
        // An entry that came while this was being drafted may be the answer.
        if self.store.faq_mark()? != faq {
            self.store.outdate_unanswered()?;
        }
        Ok(ticket)
    }

    /// Puts an open ticket in the lane that its decision and the agent's rulings now give. One that waits
    /// for a draft goes on waiting, unless it `is_drafted` just now.
    pub(crate) fn refile(&self, id: i64, is_drafted: bool) -> Result<Ticket> {
        // Otherwise a draft that ends could undo an escalation that is filed in the same moment.
        static FILING: Mutex<()> = Mutex::new(());
        let _filing = FILING.lock();
        let asked = self.asked(id)?;
        let is_waiting =
            !is_drafted && self.store.place(&asked.ticket.conversation)?.is_some_and(|it| it.needs_draft);
        if let Some(routing) = asked.standing().filter(|_| !asked.is_done()) {
            let is_outdated = asked.is_lifted || asked.is_stale && routing.priority != Priority::High;
            self.store.file(
                id,
                Some(routing.lane).filter(|_| !is_waiting && !is_outdated),
                routing.priority,
            )?;
        }
        Ok(asked.ticket)
    }

    /// Returns the ticket, unless its conversation has moved on.
    pub(crate) fn latest(&self, id: i64) -> Result<Ticket> {
        let ticket = self.store.ticket(id)?;
        let is_latest = self.store.place(&ticket.conversation)?.is_some_and(|place| place.latest == id);
        is_latest
            .then_some(ticket)
            .ok_or_else(|| Error::refused("the customer has written again; read that first"))
    }

    pub fn act(&self, id: i64, action: &Action) -> Result<()> {
        let ticket = self.latest(id)?;
        match action {
            Action::Steer { steer } => drop(self.steer(&ticket.conversation, *steer)?),
            Action::Accept => {
                self.store.accept(id)?;
                let cited = ticket.decision.iter().flat_map(|decision| &decision.citations);
                self.learn_from(&self.asked(id)?, &Vec::from_iter(cited.map(String::as_str)));
            }
            Action::Cite { entry } => self.store.add_inserted(id, entry)?,
            Action::Note { text } if within_limit(text)?.trim().is_empty() => {
                return Err(Error::refused("the note is empty"));
            }
            Action::Note { text } => self.store.add_note(id, text.trim(), now())?,
            Action::Unmask { mask } => self.unmask(id, &ticket.conversation, *mask)?,
            Action::Mask { text } => self.add_mask(id, &ticket.conversation, text)?,
            Action::Snooze { until } => self.store.snooze(id, *until)?,
            Action::Close => self.store.close(id, now())?,
            Action::Reopen => {
                self.undo_lesson(&self.asked(id)?)?;
                self.store.reopen(id, now())?;
            }
        }
        self.refile(id, false).map(drop)
    }

    /// The first `limit` conversations of a queue, or of those that a `search` finds in any.
    pub fn listing(&self, queue: Queue, search: &str, limit: u32) -> Result<Listing> {
        let mut listing = self.store.listing(queue, search, limit, now())?;
        for row in &mut listing.rows {
            let shreds = self.shred(&row.preview, &mut self.store.roster(&row.conversation)?)?;
            let texts = shreds.iter().map(|shred| if let Shred::Text(text) = shred { text } else { "•••" });
            row.preview = texts.flat_map(str::chars).take(PREVIEW_CHARACTERS).collect();
        }
        Ok(listing)
    }

    /// The newest first.
    pub fn recent_tickets(&self, count: u32) -> Result<Vec<Ticket>> {
        Ok(self.store.recent_tickets(count)?)
    }
}
