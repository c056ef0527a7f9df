//! Reads FAQ files into entries: JSON Lines, CSV and Markdown.

mod jsonl;
mod markdown;
mod record;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use deskhand_rules::entry::Entry;
use serde::Serialize;

const MOST_BYTES: u64 = 200_000_000;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {0}: {1}")]
    Unreadable(PathBuf, std::io::Error),
    #[error("{0} is over the limit of 200 MB for one file")]
    TooLarge(PathBuf),
    #[error("{0} is not UTF-8 text; save it as UTF-8 and try again")]
    NotText(PathBuf),
    #[error("{0} is not a kind of file that can be imported; use .jsonl, .csv, .tsv or .md")]
    UnknownKind(PathBuf),
    #[error("{0}: {1}")]
    Layout(PathBuf, String),
}

/// A row or a file that gave no entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Skipped {
    pub place: String,
    pub reason: String,
}

#[derive(Debug, Default)]
pub struct Faq {
    pub entries: Vec<Entry>,
    pub skipped: Vec<Skipped>,
    /// Each id's position in `entries`, and where it was read.
    seen: HashMap<String, (usize, String)>,
}

/// The line on which a row starts, and its entry or what is wrong with it.
type Row = (u64, Result<Entry, String>);
/// Takes a file's text and its name within the import.
type Parser = fn(&str, &Path) -> Result<Vec<Row>, String>;

fn parser(path: &Path) -> Option<Parser> {
    match path.extension()?.to_str()?.to_lowercase().as_str() {
        "jsonl" | "ndjson" => Some(|text, _| Ok(jsonl::rows(text))),
        "csv" | "tsv" => Some(|text, _| table::rows(text)),
        "md" | "markdown" => Some(|text, name| Ok(vec![(1, markdown::entry(text, name))])),
        _ => None,
    }
}

impl Faq {
    /// Reads files, and the FAQ files anywhere under folders.
    pub fn read(paths: &[PathBuf]) -> Result<Self, Error> {
        let mut faq = Self::default();
        for path in paths {
            if path.is_dir() {
                faq.read_folder(path)?;
            } else {
                faq.read_file(path, Path::new(path.file_name().unwrap_or_default()))?;
            }
        }
        Ok(faq)
    }

    fn read_folder(&mut self, folder: &Path) -> Result<(), Error> {
        let is_visible = |found: &walkdir::DirEntry| {
            found.depth() == 0 || !found.file_name().to_string_lossy().starts_with('.')
        };
        for found in walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible) {
            let path = found.map_err(|error| Error::Unreadable(folder.to_owned(), error.into()))?.into_path();
            let name = path.strip_prefix(folder).unwrap_or(&path);
            if path.is_file()
                && let Err(error) = self.read_file(&path, name)
            {
                self.skipped.push(Skipped { place: name.display().to_string(), reason: error.to_string() });
            }
        }
        Ok(())
    }

    fn read_file(&mut self, path: &Path, name: &Path) -> Result<(), Error> {
        let unreadable = |error| Error::Unreadable(path.to_owned(), error);
        if path.metadata().map_err(unreadable)?.len() > MOST_BYTES {
            return Err(Error::TooLarge(path.to_owned()));
        }
        parser(path).ok_or_else(|| Error::UnknownKind(path.to_owned()))?;
        self.add(name, &std::fs::read(path).map_err(unreadable)?)
    }

    /// Adds the entries of one file. A Markdown entry's id is `name` without its extension.
    pub fn add(&mut self, name: &Path, bytes: &[u8]) -> Result<(), Error> {
        let parse = parser(name).ok_or_else(|| Error::UnknownKind(name.to_owned()))?;
        let text = decode(bytes).ok_or_else(|| Error::NotText(name.to_owned()))?;
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        for (line, row) in parse(&text, name).map_err(|problem| Error::Layout(name.to_owned(), problem))? {
            let place = format!("{}, line {line}", name.display());
            if let Err(reason) = row.and_then(|entry| self.keep(entry, &place)) {
                self.skipped.push(Skipped { place, reason });
            }
        }
        Ok(())
    }

    fn keep(&mut self, entry: Entry, place: &str) -> Result<(), String> {
        match self.seen.get(&entry.id) {
            Some((n, _)) if self.entries[*n] == entry => Ok(()),
            Some((_, first)) => {
                Err(format!("the id or question was already used, with other content, in {first}"))
            }
            None => {
                self.seen.insert(entry.id.clone(), (self.entries.len(), place.to_owned()));
                self.entries.push(entry);
                Ok(())
            }
        }
    }
}

/// UTF-8, or what a byte order mark declares.
pub fn decode(bytes: &[u8]) -> Option<std::borrow::Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (!malformed).then_some(text)
}
