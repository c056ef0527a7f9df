//! Decisions as they were made: each one's trace, and the conversation around it.

use deskhand_rules::conversation::{Conversation, Steer};
use deskhand_rules::decision::{Decision, Trace};
use rusqlite::{OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};

use crate::tickets::{self, COLUMNS};
use crate::{Error, Result, Store, Ticket, from_json, to_json};

/// The conversation as a decision found it, and as it is once that draft is sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Memory {
    pub before: Conversation,
    pub after: Conversation,
    /// How many of the ticket's steers `before` already takes in.
    pub steers: usize,
}

/// A ticket as a part of its conversation.
pub struct Turn {
    pub ticket: Ticket,
    pub memory: Option<Memory>,
    /// What the agent did while this was the latest message.
    pub steers: Vec<Steer>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Traced {
    pub ticket: i64,
    /// Unix seconds.
    pub decided_at: i64,
    #[serde(flatten)]
    pub trace: Trace,
}

fn select(clause: &str) -> String {
    format!("SELECT {COLUMNS}, memory, steers FROM tickets WHERE {clause} ORDER BY id")
}

fn turn(row: &Row) -> rusqlite::Result<Turn> {
    Ok(Turn { ticket: tickets::ticket(row)?, memory: from_json(row, 9)?, steers: from_json(row, 10)? })
}

impl Store {
    /// The agent's own text, if there is any, stays. So do the traces of earlier decisions.
    pub fn save_decision(
        &self,
        id: i64,
        decision: &Decision,
        memory: &Memory,
        trace: &Trace,
        now: i64,
    ) -> Result<()> {
        let mut connection = self.connection();
        let transaction = connection.transaction()?;
        let update = "UPDATE tickets SET decision = ?, memory = ? WHERE id = ?";
        transaction.execute(update, params![to_json(decision), to_json(memory), id])?;
        let insert = "INSERT INTO traces (ticket, decided_at, trace) VALUES (?, ?, ?)";
        transaction.execute(insert, params![id, now, to_json(trace)])?;
        Ok(transaction.commit()?)
    }

    pub fn turn(&self, id: i64) -> Result<Turn> {
        self.connection().query_row(&select("id = ?"), [id], turn).optional()?.ok_or(Error::NoTicket(id))
    }

    /// The oldest first.
    pub fn turns(&self, conversation: &str) -> Result<Vec<Turn>> {
        let connection = self.connection();
        let mut select = connection.prepare(&select("conversation = ?"))?;
        Ok(select.query_map([conversation], turn)?.collect::<rusqlite::Result<_>>()?)
    }

    /// Says whether there is such a conversation.
    pub fn steer(&self, conversation: &str, steer: Steer) -> Result<bool> {
        let update = "UPDATE tickets SET steers = json_insert(steers, '$[#]', json(?))
                      WHERE id = (SELECT max(id) FROM tickets WHERE conversation = ?)";
        Ok(self.connection().execute(update, params![to_json(&steer), conversation])? > 0)
    }

    /// The oldest first.
    pub fn traces(&self, ticket: i64) -> Result<Vec<Traced>> {
        let connection = self.connection();
        let mut select =
            connection.prepare("SELECT decided_at, trace FROM traces WHERE ticket = ? ORDER BY id")?;
        let traced = |row: &Row| Ok(Traced { ticket, decided_at: row.get(0)?, trace: from_json(row, 1)? });
        Ok(select.query_map([ticket], traced)?.collect::<rusqlite::Result<_>>()?)
    }
}
