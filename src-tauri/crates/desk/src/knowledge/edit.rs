//! Writing, changing and removing one entry.

use std::path::{Path, PathBuf};

use deskhand_formats::{Faq, tidy, to_markdown};
use deskhand_rules::entry::Entry;
use deskhand_rules::text;
use deskhand_store::{Filed, Revision, files};

use super::import::free_name;
use crate::search::within_limit;
use crate::{Desk, Error, Result, now};

/// Only a Markdown file that holds one entry can be written back without loss.
pub(super) fn is_writable(filed: &Filed) -> bool {
    filed.file == filed.place
}

fn kept_in(filed: &Filed) -> Error {
    Error::refused(format!("this entry is kept in the watched folder, in {}; change it there", filed.place))
}

impl Desk {
    /// Saves a new entry, or an edit of the one that had this `version`, and returns its id. It becomes the
    /// answer to the questions of these `tickets`. While a folder is watched, new entries go there.
    pub fn save_entry(&self, entry: &Entry, version: Option<i64>, tickets: &[i64]) -> Result<String> {
        let entry = tidy(entry).map_err(Error::refused)?;
        if let Some(left) = text::placeholder().find(within_limit(&entry.full_text())?) {
            return Err(Error::refused(format!("the placeholder {} is still in the entry", left.as_str())));
        }
        self.freshen()?;
        match (self.store.entry(&entry.id)?.map(|stored| stored.version), version) {
            (stored, edited) if stored == edited => {}
            (_, None) => return Err(Error::refused("there is already an entry with this question")),
            _ => {
                return Err(Error::refused("the entry has changed elsewhere since you opened it"));
            }
        }
        let (id, tickets) = (entry.id.clone(), if entry.internal { &[] } else { tickets });
        match self.file_for(&entry, version.is_none())? {
            Some(path) => self.write_back(&entry, &path)?,
            None => self.put(vec![entry], &mut |_, _| {})?,
        }
        tickets.iter().try_for_each(|ticket| self.learn_gap(*ticket, &id))?;
        Ok(id)
    }

    /// The watched folder's file that an entry is to be saved in.
    fn file_for(&self, entry: &Entry, is_new: bool) -> Result<Option<PathBuf>> {
        let Some(watched) = self.store.watched()? else { return Ok(None) };
        let folder = Path::new(&watched.folder);
        let name = match self.store.filed(Some(&entry.id))?.remove(&entry.id) {
            Some(filed) if !is_writable(&filed) => return Err(kept_in(&filed)),
            Some(filed) => Some(filed.file),
            None => is_new.then(|| free_name(entry, |name| !folder.join(name).exists())),
        };
        name.map(|name| Ok(self.reach(&watched)?.join(name))).transpose()
    }

    fn write_back(&self, entry: &Entry, path: &Path) -> Result<()> {
        let mut earlier = String::new();
        if path.exists() {
            // A file with a merge conflict holds a colleague's work that the store has not seen.
            Faq::read(&[path.to_owned()])?;
            earlier =
                crate::decode(&std::fs::read(path).map_err(Error::failed)?).unwrap_or_default().into_owned();
        }
        files::share(path, to_markdown(entry, &earlier).as_bytes())?;
        self.freshen()
    }

    /// Its versions stay, and so do the examples that were learned for it.
    pub fn remove_entry(&self, id: &str) -> Result<()> {
        self.sync(&mut |_, _| {})?;
        self.store.filed(Some(id))?.get(id).map_or(Ok(()), |filed| Err(kept_in(filed)))?;
        self.known_entry(id)?;
        Ok(self.store.revise(&Revision { removed: &[id.to_owned()], now: now(), ..Revision::default() })?)
    }

    pub(crate) fn known_entry(&self, id: &str) -> Result<Entry> {
        let source =
            self.store.entry(id)?.ok_or_else(|| Error::refused(format!("no entry has the id \"{id}\"")))?;
        Ok(source.entry)
    }
}
