//! The queues: one row for each conversation, under its latest ticket.

use std::collections::BTreeMap;

use deskhand_rules::decision::{Lane, Priority};
use rusqlite::{Connection, OptionalExtension, named_params, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Origin, Result, Store, from_json, to_json};

/// Far more than a row shows, so that no detail on show is cut too short to be recognised.
const PREVIEW_CHARACTERS: u32 = 240;
const MOST_SEARCH_WORDS: usize = 12;
const MOST_URGENT_FIRST: &str = r#"priority <> '"high"', priority = '"low"', shown.waiting_since, ticket"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Queue {
    /// All that waits for the agent now.
    Open,
    Snoozed,
    Done,
    #[serde(untagged)]
    Lane(Lane),
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Queued {
    pub ticket: i64,
    pub conversation: String,
    pub name: Option<String>,
    pub preview: String,
    pub lane: Option<Lane>,
    pub priority: Priority,
    pub waiting_since: i64,
    pub snoozed_until: Option<i64>,
    pub done_at: Option<i64>,
    pub is_approved: bool,
    pub is_edited: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Listing {
    pub rows: Vec<Queued>,
    /// An empty queue has no count.
    pub counts: BTreeMap<Queue, u32>,
    /// How many open tickets have no draft yet.
    pub undrafted: u32,
}

/// Where a conversation stands in the queues.
pub struct Place {
    /// Its latest ticket.
    pub latest: i64,
    pub priority: Priority,
    /// When its snooze ends, or ended.
    pub snoozed_until: i64,
    /// It has no draft, or one that is out of date.
    pub needs_draft: bool,
}

/// Each word as a quoted prefix, so that none is read as FTS5's syntax.
fn quoted_prefixes(search: &str) -> String {
    let words = search.split_whitespace().take(MOST_SEARCH_WORDS);
    words.map(|word| format!("\"{}\"* ", word.replace(['"', '\0'], " "))).collect()
}

/// Has tickets drafted again, now or when they are reopened, if they cite one of the `changed` entries or, if the FAQ
/// `has_news`, found no answer. Those that are with a person stay as they are.
pub(crate) fn outdate(db: &Connection, changed: &[&String], has_news: bool) -> rusqlite::Result<()> {
    let update = r#"UPDATE queue SET lane = NULL FROM tickets
        WHERE id = ticket AND priority <> '"high"' AND (?2 AND lane = '"escalate"'
            OR EXISTS (SELECT 1 FROM json_each(decision, '$.citations') WHERE value IN (SELECT value FROM json_each(?1))))"#;
    db.execute(update, params![to_json(&changed), has_news]).map(drop)
}

impl Store {
    /// The first `limit` rows of a queue. A `search` looks through every queue instead, for a name, words
    /// of any message, or a ticket's number.
    pub fn listing(&self, queue: Queue, search: &str, limit: u32, now: i64) -> Result<Listing> {
        let words = quoted_prefixes(search);
        let open = "done_at IS NULL AND snoozed_until <= :now";
        let (filter, order) = match queue {
            _ if !words.is_empty() => (
                "conversation IN (SELECT conversation FROM tickets INDEXED BY tickets_by_conversation WHERE id IN
                    (SELECT rowid FROM ticket_words WHERE ticket_words MATCH :words UNION ALL SELECT :number))"
                    .to_owned(),
                "done_at IS NOT NULL, ticket DESC",
            ),
            Queue::Open => (open.to_owned(), MOST_URGENT_FIRST),
            Queue::Lane(lane) => (format!("{open} AND lane = '{}'", to_json(&lane)), MOST_URGENT_FIRST),
            Queue::Snoozed => ("done_at IS NULL AND snoozed_until > :now".to_owned(), "snoozed_until, ticket"),
            Queue::Done => ("done_at IS NOT NULL".to_owned(), "done_at DESC, ticket DESC"),
        };
        // Only the rows that are shown are joined with their tickets, which are large.
        let select = format!(
            "SELECT ticket, shown.conversation,
                    (SELECT name FROM tickets WHERE conversation = shown.conversation AND name <> '' ORDER BY id DESC),
                    substr(message, 1, {PREVIEW_CHARACTERS}), lane, priority,
                    shown.waiting_since, iif(snoozed_until > :now, snoozed_until, NULL), done_at,
                    approved_at IS NOT NULL, reply IS NOT NULL AND reply IS NOT decision ->> 'reply', :words, :number
             FROM (SELECT * FROM queue AS shown WHERE {filter} ORDER BY {order} LIMIT :limit) AS shown
             JOIN tickets ON id = ticket ORDER BY {order}"
        );
        let number = search.trim().trim_start_matches('#').parse::<i64>().ok();
        let values = named_params! {":now": now, ":words": words, ":number": number, ":limit": limit};
        let rows = self.select(&select, values, |row| {
            Ok(Queued {
                ticket: row.get(0)?,
                conversation: row.get(1)?,
                name: row.get(2)?,
                preview: row.get(3)?,
                lane: from_json(row, 4)?,
                priority: from_json(row, 5)?,
                waiting_since: row.get(6)?,
                snoozed_until: row.get(7)?,
                done_at: row.get(8)?,
                is_approved: row.get(9)?,
                is_edited: row.get(10)?,
            })
        })?;
        self.counted(Listing { rows, counts: BTreeMap::new(), undrafted: 0 }, now)
    }

    fn counted(&self, mut listing: Listing, now: i64) -> Result<Listing> {
        let select =
            "SELECT done_at IS NOT NULL, snoozed_until > ?, lane, count(*) FROM queue GROUP BY 1, 2, 3";
        let groups: Vec<(bool, bool, Option<Lane>, u32)> = self
            .select(select, [now], |row| Ok((row.get(0)?, row.get(1)?, from_json(row, 2)?, row.get(3)?)))?;
        for (is_done, is_snoozed, lane, count) in groups {
            let mut add = |queue| *listing.counts.entry(queue).or_default() += count;
            match (is_done, is_snoozed, lane) {
                (true, ..) => add(Queue::Done),
                (_, true, _) => add(Queue::Snoozed),
                (.., Some(lane)) => [Queue::Open, Queue::Lane(lane)].into_iter().for_each(add),
                (.., None) => {
                    add(Queue::Open);
                    listing.undrafted += count;
                }
            }
        }
        Ok(listing)
    }

    /// Moves a conversation to a lane, if this is still its latest ticket. In none, it waits for a draft.
    pub fn file(&self, ticket: i64, lane: Option<Lane>, priority: Priority) -> Result<()> {
        let update = "UPDATE queue SET lane = ?, priority = ? WHERE ticket = ?";
        self.update(update, params![lane.as_ref().map(to_json), to_json(&priority), ticket])
    }

    pub fn outdate_unanswered(&self) -> Result<()> {
        Ok(outdate(&self.connection(), &[], true)?)
    }

    pub fn snooze(&self, ticket: i64, until: i64) -> Result<()> {
        self.update(
            "UPDATE queue SET snoozed_until = ? WHERE ticket = ? AND done_at IS NULL",
            [until, ticket],
        )
    }

    pub fn place(&self, conversation: &str) -> Result<Option<Place>> {
        let select = "SELECT ticket, priority, snoozed_until, lane IS NULL FROM queue WHERE conversation = ?";
        let place = |row: &rusqlite::Row| {
            Ok(Place {
                latest: row.get(0)?,
                priority: from_json(row, 1)?,
                snoozed_until: row.get(2)?,
                needs_draft: row.get(3)?,
            })
        };
        Ok(self.connection().query_row(select, [conversation], place).optional()?)
    }

    /// The most urgent tickets that wait for a draft. The command line drafts its own tickets, so those
    /// count only if they came before `abandoned`.
    pub fn undrafted(&self, abandoned: i64, limit: u32) -> Result<Vec<i64>> {
        let select = format!(
            "SELECT ticket FROM queue AS shown WHERE lane IS NULL AND done_at IS NULL
             AND ticket NOT IN (SELECT id FROM tickets WHERE received_at >= ? AND origin = ?)
             ORDER BY {MOST_URGENT_FIRST} LIMIT ?"
        );
        self.select(&select, params![abandoned, to_json(&Origin::Command), limit], |row| row.get(0))
    }
}
