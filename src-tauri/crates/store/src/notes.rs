//! Agents' private notes.

use rusqlite::params;

use crate::{Result, Store};

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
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

    /// Every note's text, and whether it is on this conversation.
    pub fn all_notes(&self, conversation: &str) -> Result<Vec<(String, bool)>> {
        let select = "SELECT text, ticket IN (SELECT id FROM tickets WHERE conversation = ?) FROM notes";
        self.select(select, [conversation], |row| row.try_into())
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
