//! The watched folder. Its files' sizes and times are compared, since a shared drive announces no change.

use std::collections::{HashMap, HashSet};
use std::fs::Metadata;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use deskhand_formats::{Faq, Skipped, folder_files};
use deskhand_store::{Filed, Reading, Revision, Watched};
use serde::Serialize;
use ts_rs::TS;

use super::import::{Change, ChangeKind, Imported};
use crate::{Desk, Error, Result};

/// The coarsest clock of a file system. A file this young may change again and keep its time.
const TICK: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Serialize, TS)]
pub struct Watching {
    pub folder: String,
    pub problems: Vec<Skipped>,
    /// Some entries may be out of date, since their files cannot be read or disagree.
    pub is_behind: bool,
}

/// The drive that a file is on, and what a copy that keeps its time cannot keep.
#[cfg(unix)]
fn identity(file: &Metadata) -> (u64, [i64; 2]) {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), [file.ctime(), file.ctime_nsec()])
}

#[cfg(not(unix))]
fn identity(_: &Metadata) -> (u64, [i64; 2]) {
    Default::default()
}

fn drive(folder: &Path) -> Result<String> {
    Ok(format!("{} ", identity(&folder.metadata().map_err(Error::failed)?).0))
}

/// The drive that the folder is on, a hash of its files, and whether those are old enough for that to be trusted.
fn stamp(folder: &Path) -> Result<(String, bool)> {
    let (files, mut hash, mut is_settled) = (folder_files(folder)?, DefaultHasher::new(), true);
    for (path, file) in files.iter().filter_map(|path| Some((path, path.metadata().ok()?))) {
        let time = file.modified().unwrap_or(SystemTime::UNIX_EPOCH);
        is_settled &= time.elapsed().unwrap_or_else(|ahead| ahead.duration()) > TICK;
        (path, file.len(), time, identity(&file).1).hash(&mut hash);
    }
    // Another release may read the same files otherwise.
    Ok((format!("{}{:x} {}", drive(folder)?, hash.finish(), env!("CARGO_PKG_VERSION")), is_settled))
}

impl Desk {
    /// Keeps the FAQ as this folder has it from now on, beside the entries that come from elsewhere.
    pub fn watch(&self, folder: &Path, progress: &mut dyn FnMut(usize, usize)) -> Result<Imported> {
        let whole = folder.canonicalize().ok().filter(|folder| folder.is_dir());
        let name = whole.as_deref().and_then(Path::to_str);
        let name = name.ok_or_else(|| Error::refused(format!("{} is not a folder", folder.display())))?;
        self.store.watch(Some(name))?;
        self.sync(progress)
    }

    /// The folder's entries stay.
    pub fn stop_watching(&self) -> Result<()> {
        Ok(self.store.watch(None)?)
    }

    pub fn watching(&self) -> Result<Option<Watching>> {
        Ok(self.store.watched()?.map(|Watched { folder, problems, is_behind, .. }| Watching {
            is_behind,
            folder,
            problems: problems.into_iter().map(|(place, reason)| Skipped { place, reason }).collect(),
        }))
    }

    /// Where a drive is not mounted, its place is a folder on another drive, with none of the files.
    pub(super) fn reach(&self, watched: &Watched) -> Result<PathBuf> {
        let folder = PathBuf::from(&watched.folder);
        if !watched.stamp.starts_with(&drive(&folder)?) {
            let filed = self.store.filed(None)?;
            if !filed.is_empty() && !filed.values().any(|it| folder.join(&it.file).exists()) {
                return Err(Error::failed(format!("the drive of {} is not mounted", watched.folder)));
            }
        }
        Ok(folder)
    }

    /// The folder's entries and its stamp, unless it is as it was.
    fn read_if_changed(&self, last: &Watched) -> Result<Option<(Faq, String)>> {
        let folder = self.reach(last)?;
        let (stamp, is_settled) = stamp(&folder)?;
        if stamp == last.stamp {
            return Ok(None);
        }
        let (known, mut faq) = (
            HashSet::<String>::from_iter(self.store.filed(None)?.into_values().map(|it| it.file)),
            Faq::default(),
        );
        faq.read_folder(&folder, |file| known.contains(file))?;
        Ok(Some((faq, if is_settled { stamp } else { stamp + "?" })))
    }

    /// Takes in what has changed in the watched folder. While the folder or a file cannot be read, its entries stay.
    pub fn sync(&self, progress: &mut dyn FnMut(usize, usize)) -> Result<Imported> {
        let _syncing = self.syncing.lock();
        let Some(last) = self.store.watched()? else { return Ok(Imported::default()) };
        match self.read_if_changed(&last) {
            Ok(Some((faq, stamp))) => self.take_in(faq, Watched { stamp, ..last }, progress),
            Ok(None) => Ok(Imported::default()),
            Err(error) => {
                let reason = format!("it cannot be read, so its entries stay as they were: {error}");
                let stamp = last.stamp.split_inclusive(' ').take(1).collect();
                let watched = Watched {
                    folder: last.folder.clone(),
                    stamp,
                    is_behind: true,
                    problems: vec![(last.folder.clone(), reason)],
                };
                if watched != last {
                    let reading = Reading { watched, filed: self.store.filed(None)? };
                    self.store.revise(&Revision { reading: Some(&reading), ..Revision::default() })?;
                }
                Ok(Imported::default())
            }
        }
    }

    fn take_in(
        &self,
        faq: Faq,
        mut watched: Watched,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Imported> {
        let (mut filed, mut entries, mut gone) = (HashMap::new(), Vec::new(), Vec::new());
        for (entry, origin) in faq.entries.into_iter().zip(faq.origins) {
            filed.insert(entry.id.clone(), Filed { file: origin.file, place: origin.place.clone() });
            entries.push((entry, origin.place));
        }
        watched.is_behind = faq.has_clash;
        for (id, was) in self.store.filed(None)? {
            if faq.unread.contains(&was.file) {
                watched.is_behind |= !filed.contains_key(&id);
                filed.entry(id).or_insert(was);
            } else if let Some(stored) = self.store.shelved(&id)?.filter(|_| !filed.contains_key(&id)) {
                gone.push(Change { kind: ChangeKind::Removed, id, title: stored.title, place: was.place });
            }
        }
        watched.problems = faq.skipped.iter().map(|it| (it.place.clone(), it.reason.clone())).collect();
        Ok(Imported {
            skipped: faq.skipped,
            ..self.revise(entries, gone, Some(&Reading { watched, filed }), progress)?
        })
    }
}
