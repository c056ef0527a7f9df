//! FAQ entries and their index.

use deskhand_rules::entry::{Embedded, Entry, Source};
use deskhand_rules::text::SafeText;
use deskhand_rules::words;
use rusqlite::{OptionalExtension, Row, params};

use crate::{Result, Store, from_json, to_json};

const SELECT: &str = "SELECT id, question, answer, examples, url, tags, internal, version FROM entries";

/// An entry with all that search needs of it.
pub struct Indexed {
    pub entry: Entry,
    pub texts: Vec<Embedded>,
}

fn source(row: &Row) -> rusqlite::Result<Source> {
    let entry = Entry {
        id: row.get(0)?,
        question: row.get(1)?,
        answer: row.get(2)?,
        examples: from_json(row, 3)?,
        url: row.get(4)?,
        tags: from_json(row, 5)?,
        internal: row.get(6)?,
    };
    Ok(Source { entry, version: row.get(7)? })
}

pub(crate) fn by_version(connection: &rusqlite::Connection, version: i64) -> rusqlite::Result<Source> {
    connection.prepare_cached(&format!("{SELECT} WHERE version = ?"))?.query_row([version], source)
}

impl Store {
    /// Adds or replaces all of the entries, or none. `recipe` names how they were indexed.
    pub fn put_entries(&self, entries: &[Indexed], recipe: &str) -> Result<()> {
        let mut connection = self.connection();
        let transaction = connection.transaction()?;
        for Indexed { entry, texts } in entries {
            transaction.prepare_cached("DELETE FROM entries WHERE id = ?")?.execute([&entry.id])?;
            let version = transaction
                .prepare_cached("INSERT INTO entries (id, question, answer, examples, url, tags, internal, indexed_with) VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?
                .insert(params![entry.id, entry.question, entry.answer, to_json(&entry.examples), entry.url, to_json(&entry.tags), entry.internal, recipe])?;
            let questions = words::terms(&format!("{}\n{}", entry.question, entry.examples.join("\n")));
            for Embedded { text, is_passage, vector } in texts {
                let id = transaction
                    .prepare_cached(
                        "INSERT INTO vectors (entry, is_passage, vector, text) VALUES (?, ?, ?, ?)",
                    )?
                    .insert(params![
                        version,
                        is_passage,
                        bytemuck::cast_slice::<f32, u8>(vector),
                        text.as_str()
                    ])?;
                if *is_passage {
                    transaction
                        .prepare_cached("INSERT INTO terms (rowid, questions, passage) VALUES (?, ?, ?)")?
                        .execute(params![id, questions.join(" "), words::terms(text.as_str()).join(" ")])?;
                }
            }
        }
        Ok(transaction.commit()?)
    }

    /// Says whether there was such an entry.
    pub fn remove_entry(&self, id: &str) -> Result<bool> {
        Ok(self.connection().execute("DELETE FROM entries WHERE id = ?", [id])? > 0)
    }

    pub fn entry(&self, id: &str) -> Result<Option<Source>> {
        Ok(self
            .connection()
            .prepare_cached(&format!("{SELECT} WHERE id = ?"))?
            .query_row([id], source)
            .optional()?)
    }

    pub fn entries(&self) -> Result<Vec<Entry>> {
        self.select_entries("ORDER BY id", [])
    }

    pub fn internal_entries(&self) -> Result<Vec<Entry>> {
        self.select_entries("WHERE internal", [])
    }

    pub fn entries_not_indexed_with(&self, recipe: &str) -> Result<Vec<Entry>> {
        // Unlike `<>`, the two ranges are answered from the index.
        self.select_entries("WHERE indexed_with < ?1 OR indexed_with > ?1", [recipe])
    }

    pub fn entry_count(&self) -> Result<usize> {
        Ok(self.connection().query_row("SELECT count(*) FROM entries", [], |row| row.get::<_, u32>(0))?
            as usize)
    }

    fn select_entries(&self, clause: &str, values: impl rusqlite::Params) -> Result<Vec<Entry>> {
        self.select(&format!("{SELECT} {clause}"), values, |row| Ok(source(row)?.entry))
    }
}
