//! Finding, exporting and erasing what is held on a customer, and erasing by age.

use std::path::Path;

use deskhand_store::{Deed, Held, Turn, files};
use serde_json::{Value, json};

use super::timestamp;
use crate::{Desk, Error, Result, now};

const DAY: i64 = 86_400;

impl Desk {
    /// Takes a name, an e-mail address, a phone number, a ticket's `#number` or a conversation's key.
    pub fn held_on(&self, who: &str) -> Result<Vec<Held>> {
        if !who.contains(char::is_alphanumeric) {
            return Err(Error::refused("give a name, an e-mail address or a phone number"));
        }
        Ok(self.store.held_on(who.trim())?)
    }

    /// Writes all that the store holds on these conversations, unmasked, as JSON.
    pub fn export_customer(&self, conversations: &[String], path: &Path) -> Result<()> {
        let (mut all, mut ids) = (Vec::new(), Vec::new());
        for key in conversations {
            let turns = self.store.turns(key)?;
            ids.extend(turns.iter().map(|turn| turn.ticket.id));
            let roster = self.store.roster(key)?;
            let masked =
                roster.values().map(|(mask, value)| json!({"placeholder": mask.to_string(), "value": value}));
            let masked: Vec<Value> = masked.collect();
            let tickets = turns.into_iter().map(|turn| self.record(turn)).collect::<Result<Vec<_>>>()?;
            all.push(json!({"conversation": key, "tickets": tickets, "notes": self.store.notes(key)?, "masked": masked}));
        }
        ids.sort_unstable();
        self.log_export(Deed::ExportedCustomer, &ids, path)?;
        let mut log = self.audit_log(u32::MAX)?;
        log.iter_mut().for_each(|logged| logged.tickets.retain(|id| ids.contains(id)));
        log.retain(|logged| !logged.tickets.is_empty());
        let export = json!({"exported_at": timestamp(now()), "conversations": all, "audit": log});
        Ok(files::create(path, format!("{export:#}\n").as_bytes())?)
    }

    fn record(&self, Turn { ticket, memory, steers }: Turn) -> Result<Value> {
        let mut record = json!(ticket);
        (record["memory"], record["steers"]) = (json!(memory), json!(steers));
        record["learned_question"] = json!(self.store.question_of(ticket.id)?);
        record["traces"] = json!(self.store.traces(ticket.id)?);
        Ok(record)
    }

    /// Returns the numbers of the tickets that are gone.
    pub fn erase(&self, conversations: &[String]) -> Result<Vec<i64>> {
        Ok(self.store.erase(conversations, Deed::Erased, now())?)
    }

    /// Erases what has outlived the team's retention, and says whether anything had. The line moves
    /// once a day, since each erasure rewrites the store.
    pub(crate) fn expire(&self) -> Result<bool> {
        self.store.scrub()?;
        let days = self.settings.values.privacy.retention_days;
        let cutoff = (now() / DAY - i64::from(days)) * DAY;
        let idle = if days == 0 { Vec::new() } else { self.store.idle_since(cutoff)? };
        Ok(!idle.is_empty() && !self.store.erase(&idle, Deed::Expired { days }, now())?.is_empty())
    }
}
