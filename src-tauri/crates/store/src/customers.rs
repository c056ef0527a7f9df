//! Finding all that is held on a customer, and erasing it for good.

use std::collections::BTreeSet;

use deskhand_rules::courtesy::first_name;
use deskhand_rules::redact::fingerprint;
use rusqlite::named_params;
use serde::Serialize;
use ts_rs::TS;

use crate::{Deed, Error, Result, Store, audit, figures, from_json, to_json};

/// A conversation that a look-up has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Held {
    pub conversation: String,
    pub name: Option<String>,
    pub tickets: Vec<i64>,
    /// When its latest message came, in Unix seconds.
    pub last_at: i64,
    /// It has that key or name, or gives that contact as its own, and nothing points to a namesake.
    pub is_theirs: bool,
}

impl Store {
    /// Looks for a conversation's key, a ticket's `#number`, a name, an e-mail address or a phone number.
    /// The customer's own conversations come first.
    pub fn held_on(&self, who: &str) -> Result<Vec<Held>> {
        let select = "WITH theirs AS (
                SELECT conversation FROM queue WHERE conversation = :who
                UNION SELECT conversation FROM tickets WHERE id = :number
                UNION SELECT conversation FROM rosters WHERE customer = :name
                UNION SELECT conversation FROM fingerprints WHERE fingerprint = :contact AND is_own
            ), mentions AS (
                SELECT rowid FROM ticket_words WHERE ticket_words MATCH :phrase
                UNION SELECT id FROM tickets WHERE instr(lower(reply), lower(:who))
                UNION SELECT ticket FROM notes WHERE instr(lower(text), lower(:who))
            )
            SELECT conversation,
                   (SELECT name FROM tickets WHERE conversation = found.conversation AND name <> '' ORDER BY id DESC),
                   json_group_array(id), max(received_at), conversation IN theirs
            FROM tickets AS found
            WHERE conversation IN theirs OR conversation IN (SELECT conversation FROM tickets WHERE id IN mentions)
                OR conversation IN (SELECT conversation FROM fingerprints WHERE fingerprint = :contact)
            GROUP BY conversation ORDER BY 5 DESC, max(id) DESC";
        let values = named_params! {
            ":who": who,
            ":number": who.strip_prefix('#').and_then(|number| number.parse::<i64>().ok()),
            ":name": fingerprint::of_name(who),
            ":contact": fingerprint::of_contact(who),
            ":phrase": format!("\"{}\"", who.replace(['"', '\0'], " ")),
        };
        let mut found = self.select(select, values, |row| {
            Ok(Held {
                conversation: row.get(0)?,
                name: row.get(1)?,
                tickets: from_json(row, 2)?,
                last_at: row.get(3)?,
                is_theirs: row.get(4)?,
            })
        })?;
        let theirs: Vec<&Held> = found.iter().filter(|held| held.is_theirs).collect();
        let names: BTreeSet<_> =
            theirs.iter().filter_map(|held| held.name.as_deref()).map(first_name).collect();
        let is_first_name = !who.contains([' ', '@']) && !who.contains(char::is_numeric);
        if theirs.len() > 1 && (is_first_name || fingerprint::of_contact(who).is_some() && names.len() > 1) {
            found.iter_mut().for_each(|held| held.is_theirs = held.conversation == who);
        }
        Ok(found)
    }

    /// The conversations in which nothing has happened since `cutoff`, nor is snoozed until later.
    pub fn idle_since(&self, cutoff: i64) -> Result<Vec<String>> {
        let select =
            "SELECT conversation FROM queue WHERE max(snoozed_until, touched_at, coalesce(done_at, 0)) < ?1
                      EXCEPT SELECT conversation FROM tickets
                      WHERE received_at >= ?1 OR id IN (SELECT ticket FROM notes WHERE written_at >= ?1)";
        self.select(select, [cutoff], |row| row.get(0))
    }

    /// Erases conversations with all that hangs on their tickets, logs that as `deed`, and returns the tickets' numbers.
    pub fn erase(&self, conversations: &[String], deed: Deed, now: i64) -> Result<Vec<i64>> {
        let these = "conversation IN (SELECT value FROM json_each(?))";
        let keys = to_json(&conversations);
        let erased = self.transact(|db| {
            let mut delete = db.prepare(&format!("DELETE FROM tickets WHERE {these} RETURNING id"))?;
            let erased =
                delete.query_map([&keys], |row| row.get(0))?.collect::<rusqlite::Result<Vec<i64>>>()?;
            db.execute(&format!("DELETE FROM rosters WHERE {these}"), [&keys])?;
            if !erased.is_empty() {
                figures::drop_report_on(db, &erased)?;
                audit::log(db, deed, &erased, now)?;
                db.execute("INSERT INTO unscrubbed DEFAULT VALUES", [])?;
            }
            Ok(erased)
        })?;
        self.scrub().map(|()| erased)
    }

    /// Deleting overwrites a row, but not the copies that moving it between pages has left behind, the
    /// first letters that the word index keeps, nor the write-ahead log.
    /// This rewrites the file, unless every erasure so far has had that done.
    pub fn scrub(&self) -> Result<()> {
        let db = self.connection();
        let Some(last): Option<i64> = db.query_row("SELECT max(id) FROM unscrubbed", [], |row| row.get(0))?
        else {
            return Ok(());
        };
        let is_busy = db
            .execute_batch("INSERT INTO ticket_words (ticket_words) VALUES ('rebuild'); VACUUM;")
            .and_then(|()| db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0)));
        match is_busy {
            Ok(false) => Ok(db.execute("DELETE FROM unscrubbed WHERE id <= ?", [last]).map(drop)?),
            Ok(true) => Err(Error::NotScrubbed("another program is reading it".to_owned())),
            Err(error) => Err(Error::NotScrubbed(error.to_string())),
        }
    }
}
