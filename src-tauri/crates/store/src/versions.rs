//! An entry's earlier versions, and what they mean for the tickets that drew on them.

use deskhand_rules::entry::Entry;
use rusqlite::params;
use serde::Serialize;
use ts_rs::TS;

use crate::entries::{COLUMNS, source};
use crate::{Result, Store};

/// Times are in Unix seconds.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Version {
    pub version: i64,
    pub entry: Entry,
    /// It is unknown for an entry from before store format 5.
    pub since: Option<i64>,
    /// When it was replaced or removed.
    pub until: Option<i64>,
}

/// A time, and how far the FAQ had come by then.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// Unix seconds.
    pub now: i64,
    /// The number of the latest change that replaced or removed an entry.
    pub change: i64,
}

impl Store {
    pub fn moment(&self, now: i64) -> Result<Moment> {
        let select = "SELECT coalesce(max(change), 0) FROM past_entries";
        Ok(Moment { now, change: self.connection().query_row(select, [], |row| row.get(0))? })
    }

    /// Differs after any change to the entries, or to the problems of the watched folder.
    pub fn faq_mark(&self) -> Result<String> {
        let select = "SELECT concat_ws(' ', (SELECT max(change) FROM past_entries),
                          (SELECT max(version) FROM entries), (SELECT problems FROM watched_folder))";
        Ok(self.connection().query_row(select, [], |row| row.get(0))?)
    }

    /// The newest first.
    pub fn versions(&self, id: &str) -> Result<Vec<Version>> {
        let select = format!(
            "SELECT {COLUMNS}, changed_at, NULL FROM entries WHERE id = ?1 UNION ALL
             SELECT {COLUMNS}, changed_at, retired_at FROM past_entries WHERE id = ?1 ORDER BY version DESC"
        );
        self.select(&select, [id], |row| {
            let source = source(row)?;
            Ok(Version {
                version: source.version,
                entry: source.entry,
                since: row.get(8)?,
                until: row.get(9)?,
            })
        })
    }

    /// The entry as it read when the ticket was approved, if it reads otherwise now.
    pub fn as_approved(&self, ticket: i64, id: &str) -> Result<Option<Entry>> {
        let select = format!(
            "SELECT {COLUMNS} FROM past_entries WHERE id = ? AND outdates
                AND change > (SELECT approved_after FROM tickets WHERE id = ? AND approved_at NOTNULL)
             ORDER BY change LIMIT 1"
        );
        Ok(self.select(&select, params![id, ticket], source)?.pop().map(|source| source.entry))
    }

    /// Has an entry that the ticket's draft cites changed or gone since? For an approved reply, one that it cites.
    pub fn is_stale(&self, ticket: i64) -> Result<bool> {
        let select = "SELECT 1 FROM tickets, past_entries AS past WHERE tickets.id = ?1 AND outdates
            AND change > iif(approved_at ISNULL, drafted_after, approved_after)
            AND past.id IN (SELECT value FROM json_each(decision, '$.citations') WHERE approved_at ISNULL
                            UNION ALL SELECT entry FROM citations WHERE ticket = ?1) LIMIT 1";
        Ok(!self.select(select, [ticket], |_| Ok(()))?.is_empty())
    }

    /// The public versions that have been replaced during a conversation, of the entries that its drafts have cited.
    pub fn superseded(&self, conversation: &str) -> Result<Vec<Entry>> {
        let select = format!(
            "WITH own AS (SELECT id, received_at, inserted FROM tickets WHERE conversation = ?)
             SELECT {COLUMNS} FROM past_entries
             WHERE outdates AND NOT internal AND retired_at >= (SELECT min(received_at) FROM own) AND id IN (
                SELECT value FROM own, json_each(inserted) UNION ALL
                SELECT value FROM traces, json_each(trace, '$.citations') WHERE ticket IN (SELECT id FROM own))"
        );
        self.select(&select, [conversation], |row| Ok(source(row)?.entry))
    }
}
