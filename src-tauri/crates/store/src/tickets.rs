//! Customers' messages, with their drafts and approved replies.

use deskhand_rules::check::Approved;
use deskhand_rules::decision::Decision;
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Result, Store, from_json};

pub(crate) const COLUMNS: &str =
    "id, received_at, name, message, spoken, decision, reply, approved_at, conversation";

/// What a customer sent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Message {
    pub message: String,
    pub name: Option<String>,
    /// It is a transcript of speech.
    #[serde(default)]
    pub spoken: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Ticket {
    #[ts(type = "number")]
    pub id: i64,
    /// Unix seconds.
    #[ts(type = "number")]
    pub received_at: i64,
    /// The key that it shares with the same customer's other messages.
    pub conversation: String,
    pub customer: Message,
    pub decision: Option<Decision>,
    /// The agent's text, once they have edited or approved the draft.
    pub reply: Option<String>,
    pub approved: bool,
}

pub(crate) fn ticket(row: &Row) -> rusqlite::Result<Ticket> {
    Ok(Ticket {
        id: row.get(0)?,
        received_at: row.get(1)?,
        conversation: row.get(8)?,
        customer: Message { name: row.get(2)?, message: row.get(3)?, spoken: row.get(4)? },
        decision: from_json(row, 5)?,
        reply: row.get(6)?,
        approved: row.get::<_, Option<i64>>(7)?.is_some(),
    })
}

impl Store {
    /// With no `conversation`, the ticket starts one of its own.
    pub fn add_ticket(&self, customer: &Message, conversation: Option<&str>, now: i64) -> Result<i64> {
        let connection = self.connection();
        let mut insert = connection.prepare(
            "INSERT INTO tickets (received_at, name, message, spoken, conversation)
             VALUES (?, ?, ?, ?, coalesce(?, lower(hex(randomblob(8)))))",
        )?;
        Ok(insert.insert(params![now, customer.name, customer.message, customer.spoken, conversation])?)
    }

    pub fn ticket(&self, id: i64) -> Result<Ticket> {
        Ok(self.turn(id)?.ticket)
    }

    /// The newest first.
    pub fn recent_tickets(&self, limit: u32) -> Result<Vec<Ticket>> {
        let connection = self.connection();
        let mut select =
            connection.prepare(&format!("SELECT {COLUMNS} FROM tickets ORDER BY id DESC LIMIT ?"))?;
        Ok(select.query_map([limit], ticket)?.collect::<rusqlite::Result<_>>()?)
    }

    /// An approved reply is a record of what went out, and no edit replaces it.
    pub fn save_edit(&self, id: i64, reply: &str) -> Result<()> {
        self.connection().execute(
            "UPDATE tickets SET reply = ? WHERE id = ? AND approved_at IS NULL",
            params![reply, id],
        )?;
        Ok(())
    }

    pub fn approve(&self, id: i64, reply: &Approved, now: i64) -> Result<()> {
        let update = "UPDATE tickets SET reply = ?, approved_at = ? WHERE id = ? AND approved_at IS NULL";
        self.connection().execute(update, params![reply.as_str(), now, id])?;
        Ok(())
    }
}
