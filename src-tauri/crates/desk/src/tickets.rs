//! A stored ticket's way from message to approved reply.

use std::collections::BTreeSet;
use std::time::{SystemTime, UNIX_EPOCH};

use deskhand_rules::check::{self, Approved, Reviewed, Sources};
use deskhand_rules::decision::Trace;
use deskhand_store::{Memory, Message, Ticket};
use serde::Serialize;
use ts_rs::TS;

use crate::search::within_limit;
use crate::{Desk, Error, Event, Result, Style};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Proofread {
    pub sentences: Vec<Reviewed>,
    /// Links to the entries that the text draws on, which are added when it goes out.
    pub footer: String,
}

fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64)
}

impl Desk {
    /// Stores a message, so that it is safe before any model runs. With no `conversation`, it starts one.
    pub fn add_ticket(&self, customer: &Message, conversation: Option<&str>) -> Result<Ticket> {
        if within_limit(&customer.message)?.trim().is_empty() {
            return Err(Error::refused("the message is empty"));
        } else if conversation.is_some_and(|key| key.trim().is_empty()) {
            return Err(Error::refused("the conversation's key is empty"));
        }
        Ok(self.store.ticket(self.store.add_ticket(customer, conversation, now())?)?)
    }

    /// Drafts a ticket, for the first time or again.
    pub fn draft_ticket(&self, id: i64, style: Style, watch: &mut dyn FnMut(Event)) -> Result<Ticket> {
        let ticket = self.store.ticket(id)?;
        let (before, steers) = self.conversation_for(id, &ticket.conversation)?;
        let outcome = self.deliberate(&ticket.customer, &before, style, watch)?;
        let trace = Trace::new(outcome.message, outcome.decision.clone());
        self.store.save_decision(
            id,
            &outcome.decision,
            &Memory { before, after: outcome.after, steers },
            &trace,
            now(),
        )?;
        Ok(self.store.ticket(id)?)
    }

    /// The newest first.
    pub fn recent_tickets(&self, count: u32) -> Result<Vec<Ticket>> {
        Ok(self.store.recent_tickets(count)?)
    }

    /// Checks a text against the ticket's candidates, as the FAQ has them now.
    pub fn review(&self, id: i64, reply: &str) -> Result<Proofread> {
        let review = check::review(within_limit(reply)?, &self.sources(id)?, self);
        let mut footer: Vec<String> = Vec::new();
        let mut seen = BTreeSet::new();
        let cited = review.sentences.iter().filter_map(|sentence| sentence.source.as_ref());
        for cited in cited.filter(|id| seen.insert(*id)) {
            let url = self.store.entry(cited)?.and_then(|source| source.entry.url);
            footer.extend(url.map(|url| format!("Read more: {url}")).filter(|line| !footer.contains(line)));
        }
        Ok(Proofread { sentences: review.sentences, footer: footer.join("\n") })
    }

    pub fn save_edit(&self, id: i64, reply: &str) -> Result<()> {
        Ok(self.store.save_edit(id, within_limit(reply)?)?)
    }

    /// Records the reply as approved, unless it holds something that may never go out.
    /// Returns the ticket, and the text to send.
    pub fn approve(&self, id: i64, reply: &str) -> Result<(Ticket, String)> {
        if within_limit(reply)?.trim().is_empty() {
            return Err(Error::refused("the reply is empty"));
        }
        self.store.approve(id, &Approved::new(reply, &self.sources(id)?).map_err(Error::refused)?, now())?;
        let ticket = self.store.ticket(id)?;
        let approved = ticket.reply.as_deref().unwrap_or_default();
        let text =
            format!("{}\n\n{}", approved.trim(), self.review(id, approved)?.footer).trim_end().to_owned();
        Ok((ticket, text))
    }

    /// The ticket's candidates, and every internal entry, since an agent may know them all.
    fn sources(&self, id: i64) -> Result<Sources> {
        let mut sources = Sources::default();
        for candidate in self.store.ticket(id)?.decision.into_iter().flat_map(|decision| decision.candidates)
        {
            self.store
                .entry(&candidate.entry)?
                .into_iter()
                .filter(|source| !source.entry.internal)
                .for_each(|source| sources.add(&source.entry));
        }
        self.store.internal_entries()?.iter().for_each(|entry| sources.add(entry));
        Ok(sources)
    }
}
