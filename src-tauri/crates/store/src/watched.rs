//! The watched folder, and which of its files each entry comes from.

use std::collections::HashMap;

use rusqlite::{Connection, params};

use crate::{Result, Store, from_json, to_json};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Watched {
    pub folder: String,
    /// Of its files when they were last read.
    pub stamp: String,
    /// Each place that could not be read, and why.
    pub problems: Vec<(String, String)>,
    /// Some entries are kept as they were, since their files cannot be read.
    pub is_behind: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filed {
    pub file: String,
    /// The file with the row or the page, or the file alone if it holds nothing else.
    pub place: String,
}

/// What one reading of the folder found.
pub struct Reading {
    pub watched: Watched,
    /// By the entry's id.
    pub filed: HashMap<String, Filed>,
}

/// Says whether the folder is still the one that is watched.
pub(crate) fn record(db: &Connection, Reading { watched, filed }: &Reading) -> rusqlite::Result<bool> {
    let update = "UPDATE watched_folder SET stamp = ?, problems = ?, is_behind = ? WHERE folder = ?";
    if db.execute(
        update,
        params![watched.stamp, to_json(&watched.problems), watched.is_behind, watched.folder],
    )? == 0
    {
        return Ok(false);
    }
    db.execute("DELETE FROM watched_entries", [])?;
    let mut insert = db.prepare("INSERT INTO watched_entries VALUES (?, ?, ?)")?;
    filed.iter().try_for_each(|(id, it)| insert.execute([id, &it.file, &it.place]).map(drop))?;
    Ok(true)
}

impl Store {
    /// Entries of a folder that was watched before stay, as the store's own.
    pub fn watch(&self, folder: Option<&str>) -> Result<()> {
        self.transact(|db| {
            if db.execute("DELETE FROM watched_folder WHERE folder IS NOT ?", [folder])? > 0 {
                db.execute("DELETE FROM watched_entries", [])?;
            }
            // The same folder is read afresh, and keeps the start of its stamp.
            db.execute("UPDATE watched_folder SET stamp = stamp || '?'", [])?;
            db.execute(
                "INSERT OR IGNORE INTO watched_folder (id, folder) SELECT 1, ?1 WHERE ?1 NOTNULL",
                [folder],
            )
            .map(drop)
        })
    }

    pub fn watched(&self) -> Result<Option<Watched>> {
        let read = |row: &rusqlite::Row| {
            Ok(Watched {
                folder: row.get(0)?,
                stamp: row.get(1)?,
                problems: from_json(row, 2)?,
                is_behind: row.get(3)?,
            })
        };
        Ok(self.select("SELECT folder, stamp, problems, is_behind FROM watched_folder", [], read)?.pop())
    }

    /// Where each of the folder's entries stands, or only the one with this `id`.
    pub fn filed(&self, id: Option<&str>) -> Result<HashMap<String, Filed>> {
        let read = |row: &rusqlite::Row| Ok((row.get(0)?, Filed { file: row.get(1)?, place: row.get(2)? }));
        let select = "SELECT id, file, place FROM watched_entries WHERE ?1 ISNULL OR id = ?1";
        Ok(HashMap::from_iter(self.select(select, params![id], read)?))
    }
}
