//! Agents' private notes.

use rusqlite::params;

use crate::{Result, Store};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub ticket: i64,
    /// Unix seconds.
    pub written_at: i64,
    pub text: String,
}

impl Store {
    pub fn add_note(&self, ticket: i64, text: &str, now: i64) -> Result<()> {
        self.update(
            "INSERT INTO notes (ticket, written_at, text) VALUES (?, ?, ?)",
            params![ticket, now, text],
        )
    }

    /// The oldest first.
    pub fn notes(&self, conversation: &str) -> Result<Vec<Note>> {
        let select = "SELECT ticket, written_at, text FROM notes
                      WHERE ticket IN (SELECT id FROM tickets WHERE conversation = ?) ORDER BY id";
        self.select(select, [conversation], |row| {
            Ok(Note { ticket: row.get(0)?, written_at: row.get(1)?, text: row.get(2)? })
        })
    }
}
