//! Decisions as they were made: each one's trace, and the conversation around it.

use deskhand_rules::conversation::{Conversation, Steer};
use deskhand_rules::decision::{Decision, Trace};
use deskhand_rules::draft::Style;
use rusqlite::{OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::tickets::{self, COLUMNS};
use crate::{Error, Moment, Result, Store, Ticket, from_json, to_json};

/// The conversation as a decision found it, and as it is once that draft is sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Memory {
    pub before: Conversation,
    pub after: Conversation,
    /// How many of the ticket's steers `before` already takes in.
    pub steers: usize,
    #[serde(default)]
    pub style: Style,
}

/// A ticket as a part of its conversation.
pub struct Turn {
    pub ticket: Ticket,
    pub memory: Option<Memory>,
    /// What the agent did while this was the latest message.
    pub steers: Vec<Steer>,
}

#[derive(Clone, Debug, Serialize, TS)]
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
    Ok(Turn { ticket: tickets::ticket(row)?, memory: from_json(row, 15)?, steers: from_json(row, 16)? })
}

impl Store {
    /// The agent's own text stays, unless it is the `outdated` one and was never approved. So do the
    /// traces of earlier decisions.
    pub fn save_decision(
        &self,
        id: i64,
        decision: &Decision,
        memory: &Memory,
        trace: &Trace,
        outdated: Option<&str>,
        Moment { now, change }: Moment,
    ) -> Result<()> {
        self.transact(|db| {
            let update = "UPDATE tickets SET decision = ?1, memory = ?2, drafted_after = ?5,
                              accepted = accepted AND decision -> 'citations' IS ?1 -> 'citations',
                              reply = iif(approved_at IS NULL, nullif(reply, ?3), reply),
                              reply_is_older = nullif(reply, ?3) IS NOT NULL
                                  AND (reply_is_older OR decision ->> 'reply' IS NOT ?1 ->> 'reply')
                          WHERE id = ?4";
            db.execute(update, params![to_json(decision), to_json(memory), outdated, id, change])?;
            let insert = "INSERT INTO traces (ticket, decided_at, trace) VALUES (?, ?, ?)";
            db.execute(insert, params![id, now, to_json(trace)]).map(drop)
        })
    }

    pub fn turn(&self, id: i64) -> Result<Turn> {
        self.connection().query_row(&select("id = ?"), [id], turn).optional()?.ok_or(Error::NoTicket(id))
    }

    /// The oldest first.
    pub fn turns(&self, conversation: &str) -> Result<Vec<Turn>> {
        self.select(&select("conversation = ?"), [conversation], turn)
    }

    /// Says whether there is such a conversation.
    pub fn steer(&self, conversation: &str, steer: Steer) -> Result<bool> {
        let update = "UPDATE tickets SET steers = json_insert(steers, '$[#]', json(?))
                      WHERE id = (SELECT max(id) FROM tickets WHERE conversation = ?)";
        Ok(self.connection().execute(update, params![to_json(&steer), conversation])? > 0)
    }

    /// The oldest first.
    pub fn traces(&self, ticket: i64) -> Result<Vec<Traced>> {
        let traced = |row: &Row| Ok(Traced { ticket, decided_at: row.get(0)?, trace: from_json(row, 1)? });
        self.select("SELECT decided_at, trace FROM traces WHERE ticket = ? ORDER BY id", [ticket], traced)
    }
}
