//! Entries in from files, and out to a folder.

use std::collections::HashSet;
use std::path::Path;

use deskhand_formats::{Faq, Skipped, file_name, folder_files, to_markdown};
use deskhand_rules::entry::Entry;
use deskhand_rules::text::SafeText;
use deskhand_rules::words;
use deskhand_store::{Deed, Reading, Revision, files};
use serde::Serialize;
use ts_rs::TS;

use crate::{Desk, Error, Result, now};

const MOST_ENTRIES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    Added,
    Changed,
    Removed,
}

#[derive(Debug, Serialize, TS)]
pub struct Change {
    pub kind: ChangeKind,
    pub id: String,
    pub title: String,
    /// The file, with the row or the page.
    pub place: String,
}

#[derive(Debug, Default, Serialize, TS)]
pub struct Imported {
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
    /// Only a watched folder removes any.
    pub removed: usize,
    pub changes: Vec<Change>,
    pub skipped: Vec<Skipped>,
}

impl Desk {
    /// Adds new entries and replaces changed ones, all at once or not at all. `progress` is told how
    /// many of how many have been indexed.
    pub fn import(
        &self,
        Faq { entries, origins, mut skipped, .. }: Faq,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Imported> {
        self.sync(progress)?;
        let (filed, mut own) = (self.store.filed(None)?, Vec::new());
        for (entry, origin) in entries.into_iter().zip(origins) {
            match filed.get(&entry.id) {
                Some(theirs) if self.store.entry(&entry.id)?.is_none_or(|stored| stored.entry != entry) => {
                    let reason = format!("the watched folder has this entry, in {}", theirs.place);
                    skipped.push(Skipped { place: origin.place, reason });
                }
                _ => own.push((entry, origin.place)),
            }
        }
        Ok(Imported { skipped, ..self.revise(own, Vec::new(), None, progress)? })
    }

    /// The same for entries that come from no file.
    pub(crate) fn put(&self, entries: Vec<Entry>, progress: &mut dyn FnMut(usize, usize)) -> Result<()> {
        self.revise(
            entries.into_iter().map(|entry| (entry, String::new())).collect(),
            Vec::new(),
            None,
            progress,
        )
        .map(drop)
    }

    /// Each of the `entries` comes with its place.
    pub(super) fn revise(
        &self,
        entries: Vec<(Entry, String)>,
        mut changes: Vec<Change>,
        reading: Option<&Reading>,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Imported> {
        let removed: Vec<String> = changes.iter().map(|change| change.id.clone()).collect();
        let (total, mut fresh) = (entries.len(), Vec::new());
        for (entry, place) in entries {
            let kind = match self.store.entry(&entry.id)? {
                Some(stored) if stored.entry == entry => continue,
                Some(_) => ChangeKind::Changed,
                None => ChangeKind::Added,
            };
            changes.push(Change { kind, id: entry.id.clone(), title: entry.question.clone(), place });
            fresh.push(entry);
        }
        let added = changes.iter().filter(|change| change.kind == ChangeKind::Added).count();
        if self.store.entry_count()? + added > MOST_ENTRIES + removed.len() {
            return Err(Error::refused("this would take the FAQ past its limit of 100,000 entries"));
        }
        let put = &self.index(fresh, progress)?;
        self.store.revise(&Revision {
            put,
            removed: &removed,
            recipe: &self.recipe(),
            reading,
            now: now(),
        })?;
        let (changed, unchanged) = (put.len() - added, total - put.len());
        Ok(Imported { added, changed, unchanged, removed: removed.len(), changes, skipped: Vec::new() })
    }

    pub fn entries(&self) -> Result<Vec<Entry>> {
        self.sync(&mut |_, _| {})?;
        Ok(self.store.entries()?)
    }

    /// Writes a Markdown file for each entry, with those of its learned examples that have been reviewed.
    /// Returns how many.
    pub fn export(&self, folder: &Path) -> Result<usize> {
        if folder.exists() && !folder_files(folder)?.is_empty() {
            return Err(Error::refused(format!(
                "{} is not an empty folder; choose a new one",
                folder.display()
            )));
        }
        files::create_folder(folder)?;
        let (mut entries, mut names) = (self.entries()?, HashSet::new());
        for lesson in self.reviewed_lessons()? {
            let example = words::collapse_spaces(lesson.question.without_placeholders().as_str());
            if let Ok(n) = entries.binary_search_by(|entry| entry.id.cmp(&lesson.entry))
                && !entries[n].examples.contains(&example)
            {
                entries[n].examples.push(example);
            }
        }
        for entry in &entries {
            let name = free_name(entry, |name| names.insert(name.to_owned()));
            files::share(&folder.join(name), to_markdown(entry, "").as_bytes())?;
        }
        Ok(entries.len())
    }

    /// For an export, which is logged.
    pub(super) fn reviewed_lessons(&self) -> Result<Vec<deskhand_store::Lesson>> {
        let mut lessons = self.lessons()?;
        lessons.retain(|lesson| lesson.is_reviewed && lesson.title.is_some());
        lessons.reverse();
        if !lessons.is_empty() {
            self.log(Deed::ExportedExamples, &Vec::from_iter(lessons.iter().map(|lesson| lesson.ticket)))?;
        }
        Ok(lessons)
    }
}

pub(super) fn free_name(entry: &Entry, mut is_free: impl FnMut(&str) -> bool) -> String {
    let stem = file_name(entry);
    let mut names = std::iter::once(format!("{stem}.md")).chain((2u32..).map(|n| format!("{stem}-{n}.md")));
    names.find(|name| is_free(name)).expect("endless names")
}
