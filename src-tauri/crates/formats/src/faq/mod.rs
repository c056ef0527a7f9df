//! Reads FAQ files, folders and zips into entries.

mod audience;
mod document;
mod entry;
mod json;
mod markdown;
mod tables;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use deskhand_rules::entry::Entry;
use deskhand_rules::regex;
use entry::Field;
pub use entry::tidy;
pub use markdown::{file_name, to_markdown};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::record::{Field as _, Record};
use crate::{Columns, Error, archive, jsonl, sheets};

const KINDS: &str = ".csv, .tsv, .xlsx, .md, .txt, .html, .docx, .pdf, .json, .jsonl or .zip";

/// A row, a page or a file that gave no entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Skipped {
    pub place: String,
    pub reason: String,
}

/// Where an entry was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The name within the import, of the zip if it came from one.
    pub file: String,
    /// The file with the row or the page. It is just the file if that holds this entry alone.
    pub place: String,
}

#[derive(Debug, Default)]
pub struct Faq {
    pub entries: Vec<Entry>,
    /// One for each entry.
    pub origins: Vec<Origin>,
    pub skipped: Vec<Skipped>,
    /// The files of a folder that could not be read, or not all of them.
    pub unread: BTreeSet<String>,
    /// Two files give one entry different words.
    pub has_clash: bool,
    columns: Columns,
    positions: HashMap<String, usize>,
}

/// A place within a file, and what stands there or is wrong with it.
type Found = (String, Result<Record<Field>, String>);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Separated,
    Workbook,
    Markdown,
    Text,
    Html,
    Docx,
    Pdf,
    Json,
    JsonLines,
    Zip,
}

fn kind(path: &Path) -> Result<Kind, Error> {
    Ok(match crate::extension(path).as_str() {
        "csv" | "tsv" => Kind::Separated,
        "xlsx" | "xlsm" => Kind::Workbook,
        "md" | "markdown" => Kind::Markdown,
        "txt" => Kind::Text,
        "html" | "htm" => Kind::Html,
        "docx" => Kind::Docx,
        "pdf" => Kind::Pdf,
        "json" => Kind::Json,
        "jsonl" | "ndjson" => Kind::JsonLines,
        "zip" => Kind::Zip,
        _ => return Err(Error::UnknownKind(path.to_owned(), KINDS)),
    })
}

/// What a system or an editor leaves beside people's files.
fn is_hidden(name: &std::ffi::OsStr) -> bool {
    regex!(r"^(\.|~\$|__MACOSX$|Thumbs\.db$|desktop\.ini$)|~$").is_match(&name.to_string_lossy())
}

fn is_about_folder(stem: &str) -> bool {
    regex!("^(?i:readme|licen[cs]e|contributing|changelog)$").is_match(stem)
}

/// The visible files anywhere under a folder, in the order of their names.
pub fn folder_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let walk = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for found in walk.filter_entry(|found| found.depth() == 0 || !is_hidden(found.file_name())) {
        let found = found.map_err(|error| Error::Unreadable(folder.to_owned(), error.into()))?;
        files.extend((!found.file_type().is_dir()).then(|| found.into_path()));
    }
    Ok(files)
}

fn shown(name: &Path) -> String {
    name.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

impl Faq {
    /// Reads files, and the FAQ files anywhere under folders.
    pub fn read(paths: &[PathBuf]) -> Result<Self, Error> {
        Self::read_with(paths, Columns::default())
    }

    pub fn read_with(paths: &[PathBuf], columns: Columns) -> Result<Self, Error> {
        if let Some(name) = columns.fields.keys().find(|name| Field::named(name).is_none()) {
            let fields = "there is no such field; use question, answer, id, examples, url, tags or internal";
            return Err(Error::Layout(name.into(), fields.to_owned()));
        }
        let mut faq = Self { columns, ..Self::default() };
        for path in paths {
            if path.is_dir() {
                faq.read_folder(path, |_| true)?;
            } else {
                faq.read_file(path, Path::new(path.file_name().unwrap_or_default()))?;
            }
        }
        Ok(faq)
    }

    /// Of two files with one id, one that `is_known` counts before any other, such as its conflicted copy.
    pub fn read_folder(&mut self, folder: &Path, is_known: impl Fn(&str) -> bool) -> Result<(), Error> {
        let mut files = folder_files(folder)?;
        let name = |file: &Path| file.strip_prefix(folder).unwrap_or(file).to_owned();
        files.sort_by_cached_key(|file| !is_known(&shown(&name(file))));
        for (file, name) in files.iter().filter(|file| file.is_file()).map(|file| (file, name(file))) {
            self.among_others(&name, &shown(&name), |faq| faq.read_file(file, &name));
        }
        Ok(())
    }

    /// In a folder or a zip, a file that cannot be read does not sink the rest.
    fn among_others(&mut self, name: &Path, file: &str, read: impl FnOnce(&mut Self) -> Result<(), Error>) {
        let reason = if is_about_folder(&name.file_stem().unwrap_or_default().to_string_lossy()) {
            "it is about the folder itself".to_owned()
        } else if name.iter().rev().skip(1).any(|folder| audience::is_draft_status(&folder.to_string_lossy()))
        {
            "its folder says that it is not published".to_owned()
        } else if let Err(error) = read(self) {
            self.unread.insert(file.to_owned());
            error.cause()
        } else {
            return;
        };
        self.skipped.push(Skipped { place: shown(name), reason });
    }

    fn read_file(&mut self, path: &Path, name: &Path) -> Result<(), Error> {
        if path.exists() {
            kind(path)?;
        }
        self.add(name, &crate::read_bytes(path)?)
    }

    /// Adds the entries of one file. A Markdown entry's id is `name` without its extension.
    pub fn add(&mut self, name: &Path, bytes: &[u8]) -> Result<(), Error> {
        let file = shown(name);
        if kind(name)? != Kind::Zip {
            return self.add_from(&file, name, bytes);
        }
        let mut members =
            archive::unpack(bytes).map_err(|problem| Error::Layout(name.to_owned(), problem))?;
        members.retain(|(member, _)| !member.iter().any(is_hidden));
        // A zipped folder gives the same ids as the folder.
        let top = members.first().and_then(|(first, _)| first.iter().next()).map(PathBuf::from);
        let top =
            top.filter(|top| members.iter().all(|(member, _)| member.starts_with(top) && member != top));
        for (member, bytes) in &members {
            let member = top.as_ref().and_then(|top| member.strip_prefix(top).ok()).unwrap_or(member);
            self.among_others(member, &file, |faq| faq.add_from(&file, member, bytes));
        }
        Ok(())
    }

    fn add_from(&mut self, file: &str, name: &Path, bytes: &[u8]) -> Result<(), Error> {
        let refuse = |problem: &str| Error::Layout(name.to_owned(), problem.to_owned());
        // A library that panics on a strange file must not take the window with it.
        let found = catch_unwind(AssertUnwindSafe(|| self.parse(name, bytes)))
            .map_err(|_| refuse("it is damaged, or laid out in a way that cannot be read"))??;
        // A file with no bytes is one that is being saved, and says nothing of its entries.
        if bytes.is_empty() {
            return Err(refuse("it is empty"));
        } else if found.is_empty() {
            self.skipped
                .push(Skipped { place: shown(name), reason: "it holds no questions and answers".to_owned() });
        }
        for (within, record) in found {
            let place = if within.is_empty() { shown(name) } else { format!("{}, {within}", shown(name)) };
            let keep = |record: Record<Field>| {
                let (entry, note) = audience::sort_out(&record, entry::entry(&record)?, name);
                let place =
                    if note.is_some() { format!("{place}, with an internal note") } else { place.clone() };
                let origin = Origin { file: file.to_owned(), place };
                [entry].into_iter().chain(note).try_for_each(|entry| self.keep(entry, origin.clone()))
            };
            if let Err(reason) = record.and_then(keep) {
                self.skipped.push(Skipped { place, reason });
            }
        }
        Ok(())
    }

    fn parse(&self, name: &Path, bytes: &[u8]) -> Result<Vec<Found>, Error> {
        let refuse = |problem| Error::Layout(name.to_owned(), problem);
        let text = || match crate::text(name, bytes)? {
            text if regex!(r"(?ms)^<{7} .*^={7}$.*^>{7} ").is_match(&text) => {
                Err(refuse("it has a merge conflict that is not resolved".to_owned()))
            }
            text => Ok(text),
        };
        let entries = |document: document::Document| document.entries(name, &Default::default());
        match kind(name)? {
            Kind::Separated => return tables::separated(&self.columns, name, &text()?),
            Kind::Workbook => {
                return tables::workbook(&self.columns, name, sheets::read(bytes).map_err(refuse)?);
            }
            // Text from a web page may have a no-break space where Markdown needs a plain one.
            Kind::Markdown => markdown::read(
                &regex!(r"(?m)^( *(?:#+|[-*]|[0-9]+\.))\u{a0}").replace_all(&text()?, "$1 "),
                name,
            ),
            Kind::Text => {
                let text = text()?;
                // A spreadsheet saves "Unicode text" as a table with tabs.
                let table =
                    text.contains('\t').then(|| tables::separated(&self.columns, name, &text).ok()).flatten();
                table.map_or_else(|| document::text::read(&text).map(entries), Ok)
            }
            Kind::Html => document::html::read(&text()?, name),
            Kind::Docx => document::docx::read(bytes).map(entries),
            Kind::Pdf => document::pdf::read(bytes).map(entries),
            Kind::Json => json::read(&text()?),
            Kind::JsonLines => match text()? {
                array if array.trim_start().starts_with('[') => json::read(&array),
                lines => Ok(jsonl::objects(&lines)
                    .map(|(n, it)| (format!("line {n}"), it.and_then(json::line)))
                    .collect()),
            },
            Kind::Zip => Err("it is a zip within a zip; unpack the outer one first".to_owned()),
        }
        .map_err(refuse)
    }

    fn keep(&mut self, entry: Entry, origin: Origin) -> Result<(), String> {
        match self.positions.get(&entry.id) {
            Some(&n) if self.entries[n] == entry => Ok(()),
            Some(&n) => {
                let first = &self.origins[n];
                self.has_clash |= first.file != origin.file;
                Err(format!("the id or question was already used, with other content, in {}", first.place))
            }
            None => {
                self.positions.insert(entry.id.clone(), self.entries.len());
                self.entries.push(entry);
                self.origins.push(origin);
                Ok(())
            }
        }
    }
}
