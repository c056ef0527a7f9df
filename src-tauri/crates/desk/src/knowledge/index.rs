//! The vectors of entries and of learned questions.

use deskhand_inference::Role;
use deskhand_rules::entry::{Embedded, Entry};
use deskhand_rules::read;
use deskhand_rules::text::{Redacted, SafeText};
use deskhand_store::Indexed;

use crate::logging::remark;
use crate::{Desk, Result};

/// Raise this when passages or terms are cut differently, and every store indexes itself again.
const INDEX_FORMAT: u32 = 1;

impl Desk {
    pub(super) fn recipe(&self) -> String {
        format!("{INDEX_FORMAT} {}", self.library.name(Role::Embedder))
    }

    /// Takes in what has changed in the watched folder, and indexes again whatever another embedder or
    /// release has indexed. Every search comes after this, so none compares two embedders' vectors.
    pub(crate) fn freshen(&self) -> Result<()> {
        self.sync(&mut |_, _| {})?;
        let recipe = self.recipe();
        let outdated = self.store.entries_not_indexed_with(&recipe)?;
        if !outdated.is_empty() {
            remark!("indexing {} entries again for this version", outdated.len()).warn();
            self.store.reindex(&self.index(outdated, &mut |_, _| {})?, &recipe)?;
        }
        self.index_questions(self.store.lessons_not_indexed_with(&recipe)?)
    }

    /// A text that the stored entry has too keeps its vector.
    pub(super) fn index(
        &self,
        entries: Vec<Entry>,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Vec<Indexed>> {
        let (total, recipe) = (entries.len(), self.recipe());
        let mut indexed = Vec::with_capacity(total);
        for entry in entries {
            let (known, mut texts) = (self.store.vectors_of(&entry.id, &recipe)?, Vec::new());
            for (is_passage, part) in [(false, entry.questions()), (true, entry.article().searchable())] {
                for text in part {
                    let vector =
                        known.get(text.as_str()).cloned().map_or_else(|| self.encoders.embed(&text), Ok)?;
                    texts.push(Embedded { vector, text, is_passage });
                }
            }
            indexed.push(Indexed { entry, texts });
            progress(indexed.len(), total);
        }
        Ok(indexed)
    }

    pub(super) fn index_questions(&self, questions: Vec<(i64, Redacted)>) -> Result<()> {
        let embed = |(ticket, question)| {
            self.encoders.embed(&read::query(&question)).map(|vector| (ticket, question, vector))
        };
        let indexed = questions.into_iter().map(embed).collect::<anyhow::Result<Vec<_>>>()?;
        // A search that has nothing to store must not wait for another program to finish writing.
        if indexed.is_empty() { Ok(()) } else { Ok(self.store.index_questions(&indexed, &self.recipe())?) }
    }
}
