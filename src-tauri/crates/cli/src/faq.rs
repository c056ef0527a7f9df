//! The commands that work on the FAQ.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use deskhand_desk::{Candidate, Faq, Folders, Match};
use serde::{Deserialize, Serialize};

use crate::batch;
use crate::terminal::{self, Output};

pub fn read(paths: &[PathBuf]) -> Result<Faq> {
    let faq = Faq::read(paths)?;
    for skipped in &faq.skipped {
        eprintln!("Skipped {}: {}", skipped.place, skipped.reason);
    }
    ensure!(!faq.entries.is_empty(), "no entries were found, so nothing was imported");
    Ok(faq)
}

pub fn import(folders: &Folders, paths: &[PathBuf], out: Output) -> Result<()> {
    let faq = read(paths)?;
    let is_new = !folders.has_store();
    let desk = terminal::desk(folders)?;
    if is_new {
        terminal::show_recovery_key(&desk)?;
    }
    let done = terminal::counting("Indexing", |progress| desk.import(faq, progress))?;
    out.print(&done, || {
        format!(
            "{} added, {} changed, {} unchanged, {} skipped",
            done.added,
            done.changed,
            done.unchanged,
            done.skipped.len()
        )
    })
}

#[derive(Serialize)]
struct Found {
    candidates: Vec<Match>,
}

fn label(id: &str, title: &str, internal: bool) -> String {
    format!("{id}  {title}{}", if internal { " (internal)" } else { "" })
}

pub fn candidate_line(candidate: &Candidate) -> String {
    format!("{:.2}  {}", candidate.score, label(&candidate.entry, &candidate.title, candidate.internal))
}

fn describe(found: &Found) -> String {
    let lines: Vec<String> = found.candidates.iter().map(|found| candidate_line(&found.candidate)).collect();
    if lines.is_empty() {
        "Nothing was found. Add entries with `deskhand kb import`.".to_owned()
    } else {
        lines.join("\n")
    }
}

pub fn search(folders: &Folders, text: &str, out: Output) -> Result<()> {
    let found = Found { candidates: terminal::existing_desk(folders)?.search(text)? };
    out.print(&found, || describe(&found))
}

pub fn search_batch(folders: &Folders, path: &Path, out: Output) -> Result<()> {
    #[derive(Deserialize)]
    struct Line {
        message: String,
    }
    let desk = terminal::existing_desk(folders)?;
    batch::run(path, out, |line: Line| Ok(Found { candidates: desk.search(&line.message)? }), describe)
}

pub fn list(folders: &Folders, out: Output) -> Result<()> {
    let entries = terminal::existing_desk(folders)?.entries()?;
    entries
        .iter()
        .try_for_each(|entry| out.print(entry, || label(&entry.id, &entry.question, entry.internal)))
}

pub fn remove(folders: &Folders, ids: &[String]) -> Result<()> {
    let desk = terminal::existing_desk(folders)?;
    Ok(ids.iter().try_for_each(|id| desk.remove_entry(id))?)
}
