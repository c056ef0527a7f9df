//! Reads FAQ files into entries: JSON Lines, CSV and Markdown.

mod entry;
mod markdown;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use deskhand_rules::entry::Entry;
use serde::Serialize;
use ts_rs::TS;

use crate::record::Record;
use crate::{Error, Row, jsonl, table};

/// A row or a file that gave no entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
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

/// Takes a file's text and its name within the import.
type Parser = fn(&str, &Path) -> Result<Vec<Row<Record<entry::Field>>>, String>;

fn parser(path: &Path) -> Result<Parser, Error> {
    match crate::extension(path).as_str() {
        "jsonl" | "ndjson" => Ok(|text, _| Ok(jsonl::rows(text))),
        "csv" | "tsv" => Ok(|text, _| table::rows(text)),
        "md" | "markdown" => Ok(|text, name| Ok(vec![(1, markdown::record(text, name))])),
        _ => Err(Error::UnknownKind(path.to_owned(), ".jsonl, .csv, .tsv or .md")),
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
        if path.exists() {
            parser(path)?;
        }
        self.add(name, &crate::read_bytes(path)?)
    }

    /// Adds the entries of one file. A Markdown entry's id is `name` without its extension.
    pub fn add(&mut self, name: &Path, bytes: &[u8]) -> Result<(), Error> {
        let (parse, text) = (parser(name)?, crate::text(name, bytes)?);
        for (line, row) in parse(&text, name).map_err(|problem| Error::Layout(name.to_owned(), problem))? {
            let place = format!("{}, line {line}", name.display());
            if let Err(reason) = row.and_then(|record| self.keep(entry::entry(&record)?, &place)) {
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
