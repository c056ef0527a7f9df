//! Bringing entries in, and keeping their index current.

use deskhand_formats::{Faq, Skipped};
use deskhand_inference::Role;
use deskhand_rules::article;
use deskhand_rules::entry::{Embedded, Entry};
use deskhand_store::Indexed;
use serde::Serialize;
use ts_rs::TS;

use crate::logging::remark;
use crate::{Desk, Error, Result};

const MOST_ENTRIES: usize = 100_000;
/// Raise this when passages or terms are cut differently, and every store indexes itself again.
const INDEX_FORMAT: u32 = 1;

#[derive(Debug, Default, Serialize, TS)]
pub struct Imported {
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
    pub skipped: Vec<Skipped>,
}

/// An entry as an agent reads it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SourceText {
    pub title: String,
    pub text: String,
    pub url: Option<String>,
    pub internal: bool,
}

impl Desk {
    /// Adds new entries and replaces changed ones, all at once or not at all. `progress` is told how
    /// many of how many have been indexed.
    pub fn import(&self, faq: Faq, progress: &mut dyn FnMut(usize, usize)) -> Result<Imported> {
        let mut imported = Imported { skipped: faq.skipped, ..Imported::default() };
        let mut fresh = Vec::new();
        for entry in faq.entries {
            match self.store.entry(&entry.id)? {
                Some(stored) if stored.entry == entry => {
                    imported.unchanged += 1;
                    continue;
                }
                Some(_) => imported.changed += 1,
                None => imported.added += 1,
            }
            fresh.push(entry);
        }
        if self.store.entry_count()? + imported.added > MOST_ENTRIES {
            return Err(Error::refused("this would take the FAQ past its limit of 100,000 entries"));
        }
        let ids: Vec<String> = fresh.iter().map(|entry| entry.id.clone()).collect();
        self.index(fresh, progress)?;
        if !ids.is_empty() {
            self.store.outdate(&ids, true)?;
        }
        Ok(imported)
    }

    pub fn entries(&self) -> Result<Vec<Entry>> {
        Ok(self.store.entries()?)
    }

    pub fn remove_entry(&self, id: &str) -> Result<()> {
        self.store.outdate(&[id.to_owned()], false)?;
        self.store
            .remove_entry(id)?
            .then_some(())
            .ok_or_else(|| Error::refused(format!("no entry has the id \"{id}\"")))
    }

    /// `None` if the entry has been removed.
    pub fn source_text(&self, id: &str) -> Result<Option<SourceText>> {
        let text = |entry: Entry| SourceText {
            title: entry.question,
            text: article::plain_text(&entry.answer),
            url: entry.url,
            internal: entry.internal,
        };
        Ok(self.store.entry(id)?.map(|source| text(source.entry)))
    }

    pub(crate) fn refresh_index(&self) -> Result<()> {
        let outdated = self.store.entries_not_indexed_with(&self.recipe())?;
        if outdated.is_empty() {
            return Ok(());
        }
        remark!("indexing {} entries again for this version", outdated.len()).warn();
        self.index(outdated, &mut |_, _| {})
    }

    fn recipe(&self) -> String {
        format!("{INDEX_FORMAT} {}", self.library.name(Role::Embedder))
    }

    pub(crate) fn index(&self, entries: Vec<Entry>, progress: &mut dyn FnMut(usize, usize)) -> Result<()> {
        let total = entries.len();
        let mut indexed = Vec::with_capacity(total);
        for entry in entries {
            let mut texts = Vec::new();
            for (is_passage, part) in [(false, entry.questions()), (true, entry.article().searchable())] {
                for text in part {
                    texts.push(Embedded { vector: self.encoders.embed(&text)?, text, is_passage });
                }
            }
            indexed.push(Indexed { entry, texts });
            progress(indexed.len(), total);
        }
        Ok(self.store.put_entries(&indexed, &self.recipe())?)
    }
}
