//! Customers' messages, with their drafts and approved replies.

use deskhand_rules::check::Approved;
use deskhand_rules::decision::{Decision, Priority};
use rusqlite::{OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Moment, Outcome, Result, Store, from_json, to_json};

pub(crate) const COLUMNS: &str = "id, received_at, name, message, spoken, decision, reply, approved_at, \
    conversation, origin, folded, accepted, inserted, closed_at, reply_is_older";

/// What a customer sent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Message {
    pub message: String,
    pub name: Option<String>,
    /// It is a transcript of speech.
    #[serde(default)]
    pub spoken: bool,
}

/// How a message came in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Command,
    Pasted,
    /// Pasted for one reply. It never waits in a queue.
    Quick,
}

/// Times are in Unix seconds.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Ticket {
    pub id: i64,
    pub received_at: i64,
    /// The key that it shares with the same customer's other messages.
    pub conversation: String,
    pub origin: Origin,
    pub customer: Message,
    pub decision: Option<Decision>,
    /// The agent's text, once they have edited or approved the draft.
    pub reply: Option<String>,
    /// The agent has not touched their text since another draft came.
    pub reply_is_older: bool,
    pub approved_at: Option<i64>,
    /// When it was closed with no reply.
    pub closed_at: Option<i64>,
    /// It is answered together with the next message.
    pub folded: bool,
    /// The agent confirmed the restatement.
    pub accepted: bool,
    /// The entries that the agent inserted passages from.
    pub inserted: Vec<String>,
}

impl Ticket {
    /// When it was approved or closed.
    pub fn done_at(&self) -> Option<i64> {
        self.approved_at.or(self.closed_at)
    }
}

pub struct NewTicket<'a> {
    pub customer: &'a Message,
    /// With none, the ticket starts a conversation of its own.
    pub conversation: Option<&'a str>,
    pub origin: Origin,
    /// As far as is known before it is drafted.
    pub priority: Priority,
    /// Whether it also answers the message before, should that still be waiting.
    pub folds: bool,
    /// A reply to the message before that is not the agent's own work, and so is not taken over.
    pub outdated: Option<&'a str>,
}

pub(crate) fn ticket(row: &Row) -> rusqlite::Result<Ticket> {
    Ok(Ticket {
        id: row.get(0)?,
        received_at: row.get(1)?,
        customer: Message { name: row.get(2)?, message: row.get(3)?, spoken: row.get(4)? },
        decision: from_json(row, 5)?,
        reply: row.get(6)?,
        approved_at: row.get(7)?,
        conversation: row.get(8)?,
        origin: from_json(row, 9)?,
        folded: row.get(10)?,
        accepted: row.get(11)?,
        inserted: from_json(row, 12)?,
        closed_at: row.get(13)?,
        reply_is_older: row.get(14)?,
    })
}

impl Store {
    /// The new ticket takes over the conversation's place in the queue, and any reply that was being written.
    pub fn add_ticket(&self, new: &NewTicket, now: i64) -> Result<i64> {
        let NewTicket { customer, conversation, origin, priority, folds, outdated } = new;
        self.transact(|db| {
            let select = "SELECT ticket, queue.waiting_since, nullif(reply, ?) FROM queue JOIN tickets ON id = ticket
                          WHERE queue.conversation = ? AND done_at IS NULL";
            let waiting: Option<(i64, i64, Option<String>)> =
                db.query_row(select, [outdated, conversation], |row| row.try_into()).optional()?;
            let (before, since, edit) = waiting.map_or((None, now, None), |(id, since, edit)| (Some(id), since, edit));
            db.execute("UPDATE tickets SET folded = ?, reply = NULL WHERE id = ?", params![folds, before])?;
            let id = db
                .prepare(
                    "INSERT INTO tickets (received_at, name, message, spoken, conversation, origin, reply, waiting_since, inserted)
                     VALUES (?, ?, ?, ?, coalesce(?, lower(hex(randomblob(8)))), ?, ?, ?,
                             coalesce((SELECT inserted FROM tickets WHERE id = ?), '[]'))",
                )?
                .insert(params![now, customer.name, customer.message, customer.spoken, conversation, to_json(origin), edit, since, before])?;
            db.execute(
                "REPLACE INTO queue (ticket, conversation, priority, waiting_since, done_at)
                 SELECT id, conversation, ?, waiting_since, ? FROM tickets WHERE id = ?",
                params![to_json(priority), (*origin == Origin::Quick).then_some(now), id],
            )?;
            Ok(id)
        })
    }

    pub fn ticket(&self, id: i64) -> Result<Ticket> {
        Ok(self.turn(id)?.ticket)
    }

    /// The newest first.
    pub fn recent_tickets(&self, limit: u32) -> Result<Vec<Ticket>> {
        self.select(&format!("SELECT {COLUMNS} FROM tickets ORDER BY id DESC LIMIT ?"), [limit], ticket)
    }

    /// An approved reply is a record of what went out, and no edit replaces it.
    pub fn save_edit(&self, id: i64, reply: &str) -> Result<()> {
        self.update(
            "UPDATE tickets SET reply = ?, reply_is_older = 0 WHERE id = ? AND approved_at IS NULL",
            params![reply, id],
        )
    }

    pub fn accept(&self, id: i64) -> Result<()> {
        self.update("UPDATE tickets SET accepted = 1 WHERE id = ?", [id])
    }

    pub fn add_inserted(&self, id: i64, entry: &str) -> Result<()> {
        let update = "UPDATE tickets SET inserted = json_insert(inserted, '$[#]', ?1)
                      WHERE id = ?2 AND ?1 NOT IN (SELECT value FROM json_each(inserted))";
        self.update(update, params![entry, id])
    }

    /// `cited` are the entries that the reply draws on.
    pub fn approve(
        &self,
        id: i64,
        reply: &Approved,
        outcome: Option<Outcome>,
        cited: &[&str],
        at: Moment,
    ) -> Result<()> {
        let update =
            "UPDATE tickets SET reply = ?, approved_at = ?, approved_after = ?, closed_at = NULL, outcome = ?
                      WHERE id = ? AND approved_at IS NULL";
        let values = params![reply.as_str(), at.now, at.change, outcome.as_ref().map(to_json), id];
        self.settle(id, update, values, cited, at.now)
    }

    pub fn close(&self, id: i64, now: i64) -> Result<()> {
        let update = "UPDATE tickets SET closed_at = ?, outcome = iif(decision ->> 'reply' <> '', ?, NULL)
                      WHERE id = ? AND approved_at IS NULL";
        self.settle(id, update, params![now, to_json(&Outcome::Dropped), id], &[], now)
    }

    /// Undoes an approval, a closing or a snooze. The reply's text stays.
    pub fn reopen(&self, id: i64, now: i64) -> Result<()> {
        let update = "UPDATE tickets SET approved_at = NULL, closed_at = NULL, outcome = NULL WHERE id = ?";
        self.settle(id, update, [id], &[], now)
    }

    /// Runs an `update` of a ticket, and moves the ticket into or out of the queue to match.
    fn settle(
        &self,
        id: i64,
        update: &str,
        values: impl rusqlite::Params,
        cited: &[&str],
        now: i64,
    ) -> Result<()> {
        self.transact(|db| {
            if db.execute(update, values)? > 0 {
                db.execute("DELETE FROM citations WHERE ticket = ?", [id])?;
                db.execute("INSERT INTO citations SELECT ?, value FROM json_each(?)", params![id, to_json(&cited)])?;
            }
            db.execute(
                "UPDATE queue SET snoozed_until = 0, done_at = coalesce(approved_at, closed_at, iif(origin = ?, ?, NULL))
                 FROM tickets WHERE id = ticket AND ticket = ?",
                params![to_json(&Origin::Quick), now, id],
            )
        })
        .map(drop)
    }
}
