//! FAQ entries and their index.

use std::collections::HashMap;

use deskhand_rules::entry::{Embedded, Entry, Source};
use deskhand_rules::text::SafeText;
use deskhand_rules::words;
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::{Reading, Result, Store, blob, from_json, queue, to_json, vector, watched};

pub(crate) const COLUMNS: &str = "id, question, answer, examples, url, tags, internal, version";

/// An entry with all that search needs of it.
pub struct Indexed {
    pub entry: Entry,
    pub texts: Vec<Embedded>,
}

/// What changes in the FAQ at one stroke.
#[derive(Default)]
pub struct Revision<'a> {
    /// These are added, or replace the entries with their ids.
    pub put: &'a [Indexed],
    pub removed: &'a [String],
    /// Names how the entries were indexed.
    pub recipe: &'a str,
    /// The reading of the watched folder that it comes from.
    pub reading: Option<&'a Reading>,
    /// Unix seconds.
    pub now: i64,
}

pub(crate) fn source(row: &Row) -> rusqlite::Result<Source> {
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

pub(crate) fn by_version(db: &Connection, version: i64) -> rusqlite::Result<Source> {
    db.prepare_cached(&format!("SELECT {COLUMNS} FROM entries WHERE version = ?"))?
        .query_row([version], source)
}

fn by_id(db: &Connection, id: &str) -> rusqlite::Result<Option<Source>> {
    db.prepare_cached(&format!("SELECT {COLUMNS} FROM entries WHERE id = ?"))?
        .query_row([id], source)
        .optional()
}

/// What keyword search has of an entry beside each passage.
pub(crate) fn question_terms(entry: &Entry) -> String {
    words::terms(&format!("{}\n{}", entry.question, entry.examples.join("\n"))).join(" ")
}

fn retire(db: &Connection, id: &str, outdates: bool, now: i64) -> rusqlite::Result<()> {
    let keep = format!(
        "INSERT INTO past_entries ({COLUMNS}, changed_at, retired_at, outdates)
         SELECT {COLUMNS}, changed_at, ?, ? FROM entries WHERE id = ?"
    );
    db.prepare_cached(&keep)?.execute(params![now, outdates, id])?;
    db.prepare_cached("DELETE FROM entries WHERE id = ?")?.execute([id]).map(drop)
}

fn index(
    db: &Connection,
    version: i64,
    Indexed { entry, texts }: &Indexed,
    recipe: &str,
) -> rusqlite::Result<()> {
    db.prepare_cached("DELETE FROM vectors WHERE entry = ?")?.execute([version])?;
    db.prepare_cached("UPDATE entries SET indexed_with = ? WHERE version = ?")?
        .execute(params![recipe, version])?;
    let questions = question_terms(entry);
    for Embedded { text, is_passage, vector } in texts {
        let id = db
            .prepare_cached("INSERT INTO vectors (entry, is_passage, vector, text) VALUES (?, ?, ?, ?)")?
            .insert(params![version, is_passage, blob(vector), text.as_str()])?;
        if *is_passage {
            db.prepare_cached("INSERT INTO terms (rowid, questions, passage) VALUES (?, ?, ?)")?
                .execute(params![id, questions, words::terms(text.as_str()).join(" ")])?;
        }
    }
    Ok(())
}

impl Store {
    /// Makes all of the changes or none, keeps the versions that they replace, and has the tickets that
    /// they bear on drafted again.
    pub fn revise(&self, Revision { put, removed, recipe, reading, now }: &Revision) -> Result<()> {
        self.transact(|db| {
            if reading.map(|reading| watched::record(db, reading)).transpose()? == Some(false) {
                return Ok(());
            }
            let mut outdated = Vec::from_iter(removed.iter());
            let (mut gone, mut has_news) = (HashMap::new(), false);
            for id in *removed {
                gone.extend(by_id(db, id)?.into_iter().flat_map(|it| [(it.entry.question, id), (it.entry.answer, id)]));
                retire(db, id, true, *now)?;
            }
            for indexed @ Indexed { entry, .. } in *put {
                let old = by_id(db, &entry.id)?.map(|source| source.entry);
                if old.as_ref() == Some(entry) {
                    continue;
                }
                // An entry whose file has moved, or whose question was reworded, has a new id.
                if let Some(earlier) = gone.get(&entry.question).or(gone.get(&entry.answer)).filter(|_| old.is_none()) {
                    for table in ["questions", "citations"] {
                        db.execute(&format!("UPDATE OR IGNORE {table} SET entry = ? WHERE entry = ?"), [&entry.id, earlier])?;
                    }
                }
                has_news |= !entry.internal && old.as_ref().is_none_or(|old| old.internal || old.full_text() != entry.full_text());
                let outdates = old.is_some_and(|old| !old.reads_as(entry));
                outdated.extend(outdates.then_some(&entry.id));
                retire(db, &entry.id, outdates, *now)?;
                let Entry { id, question, answer, examples, url, tags, internal } = entry;
                let version = db
                    .prepare_cached(&format!("INSERT INTO entries ({COLUMNS}, indexed_with, changed_at) VALUES (?, ?, ?, ?, ?, ?, ?, NULL, '', ?)"))?
                    .insert(params![id, question, answer, to_json(examples), url, to_json(tags), internal, now])?;
                index(db, version, indexed, recipe)?;
            }
            if outdated.is_empty() && !has_news { Ok(()) } else { queue::outdate(db, &outdated, has_news) }
        })
    }

    /// Replaces the index of those entries that are still as they were read. Their versions stay.
    pub fn reindex(&self, entries: &[Indexed], recipe: &str) -> Result<()> {
        self.transact(|db| {
            entries.iter().try_for_each(|indexed| match by_id(db, &indexed.entry.id)? {
                Some(stored) if stored.entry == indexed.entry => index(db, stored.version, indexed, recipe),
                _ => Ok(()),
            })
        })
    }

    /// The vectors of an entry's texts, if they were made by this recipe.
    pub fn vectors_of(&self, id: &str, recipe: &str) -> Result<HashMap<String, Vec<f32>>> {
        let select = "SELECT text, vector FROM vectors JOIN entries ON entry = version
                      WHERE entries.id = ? AND indexed_with = ?";
        Ok(HashMap::from_iter(self.select(select, [id, recipe], |row| Ok((row.get(0)?, vector(row, 1)?)))?))
    }

    pub fn entry(&self, id: &str) -> Result<Option<Source>> {
        Ok(by_id(&self.connection(), id)?)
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
        self.select(&format!("SELECT {COLUMNS} FROM entries {clause}"), values, |row| Ok(source(row)?.entry))
    }
}
