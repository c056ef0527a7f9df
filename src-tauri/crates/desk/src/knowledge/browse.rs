//! Reading the FAQ: its list, one entry with its past, and the entries that say the same.

use deskhand_rules::{article, likeness};
use deskhand_store::{Lesson, Order, Shelved, Version};
use serde::Serialize;
use ts_rs::TS;

use super::edit::is_writable;
use crate::{Desk, Error, Result};

/// Comparing all entries takes a time that grows with the square of their number.
const MOST_COMPARED: usize = 20_000;
const MOST_DUPLICATES: usize = 200;

/// An entry as an agent reads it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SourceText {
    pub title: String,
    pub text: String,
    pub url: Option<String>,
    pub internal: bool,
    /// This is the text that an approved reply cited, and the entry has changed or gone since.
    pub is_superseded: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Detail {
    /// The newest first, which is the current one unless the entry has been removed.
    pub versions: Vec<Version>,
    pub uses: u32,
    pub learned: Vec<Lesson>,
    /// Where it stands in the watched folder.
    pub place: Option<String>,
    pub is_editable: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Duplicate {
    pub entries: [Shelved; 2],
    /// The cosine between them.
    pub likeness: f32,
}

impl Desk {
    pub fn browse(&self, search: &str, order: Order, limit: u32) -> Result<Vec<Shelved>> {
        Ok(self.store.browse(search, order, limit)?)
    }

    pub fn detail(&self, id: &str) -> Result<Detail> {
        let (versions, filed) = (self.store.versions(id)?, self.store.filed(Some(id))?.remove(id));
        if versions.is_empty() {
            self.known_entry(id)?;
        }
        Ok(Detail {
            versions,
            uses: self.store.shelved(id)?.map_or(0, |shelved| shelved.uses),
            learned: self.store.lessons(Some(id))?,
            is_editable: filed.as_ref().is_none_or(is_writable),
            place: filed.map(|filed| filed.place),
        })
    }

    /// The entry as this ticket's reply draws on it. `None` if it has been removed.
    pub fn source_text(&self, ticket: i64, id: &str) -> Result<Option<SourceText>> {
        let past = self.store.as_approved(ticket, id)?;
        let is_superseded = past.is_some();
        Ok(past.or(self.store.entry(id)?.map(|source| source.entry)).map(|entry| SourceText {
            title: entry.question,
            text: article::plain_text(&entry.answer),
            url: entry.url,
            internal: entry.internal,
            is_superseded,
        }))
    }

    /// The most alike first.
    pub fn duplicates(&self) -> Result<Vec<Duplicate>> {
        self.freshen()?;
        if self.store.entry_count()? > MOST_COMPARED {
            return Err(Error::refused("near-duplicates are looked for in an FAQ of up to 20,000 entries"));
        }
        let all = self.store.entry_vectors()?;
        let pairs = likeness::near_duplicates(&Vec::from_iter(all.iter().map(|(_, vector)| &vector[..])));
        let mut duplicates = Vec::new();
        for (one, other, likeness) in pairs.into_iter().take(MOST_DUPLICATES) {
            let pair = self.store.shelved(&all[one].0)?.zip(self.store.shelved(&all[other].0)?);
            duplicates.extend(pair.map(|pair| Duplicate { entries: pair.into(), likeness }));
        }
        Ok(duplicates)
    }
}
