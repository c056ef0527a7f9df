//! The commands that work on the FAQ.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Subcommand;
use deskhand_desk::{
    Candidate, Columns, Desk, Error, Faq, Folders, Imported, Match, SafeText, Skipped, timestamp,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::batch;
use crate::terminal::{self, Output};

/// How many of an import's changes are listed without `--json`.
const LISTED_CHANGES: usize = 100;

#[derive(Subcommand)]
pub enum Kb {
    /// Add or update entries from tables, documents, help desk exports, or folders and zips of them
    Import {
        #[arg(required = true)]
        paths: Vec<PathBuf>,
        /// A table's column for a field, by its name or number, such as question=Topic or answer=3
        #[arg(long, value_name = "FIELD=COLUMN", value_parser = column)]
        column: Vec<(String, String)>,
        /// The table's first row is an entry
        #[arg(long, requires = "column")]
        no_header: bool,
    },
    /// Keep the FAQ as a folder has it; with no folder, take in its changes now
    Watch {
        folder: Option<PathBuf>,
        /// Stop watching, and keep the entries
        #[arg(long, conflicts_with = "folder")]
        stop: bool,
    },
    /// Write every entry as a Markdown file, into a new or empty folder
    Export { folder: PathBuf },
    /// Show the five entries most likely to answer a message
    Search {
        #[arg(required_unless_present = "batch")]
        text: Vec<String>,
        /// JSON Lines of {id, message}, or - for standard input
        #[arg(long, value_name = "FILE", conflicts_with = "text")]
        batch: Option<PathBuf>,
    },
    /// List the entries
    List,
    /// Show an entry's versions, the newest first
    History { id: String },
    /// List the entries that say nearly the same
    Duplicates,
    /// List what customers ask and the FAQ does not answer, the most often asked first
    Gaps,
    /// Remove entries
    Remove {
        #[arg(required = true)]
        ids: Vec<String>,
    },
}

fn column(text: &str) -> Result<(String, String)> {
    let (field, column) = text.split_once('=').context("give it as FIELD=COLUMN")?;
    Ok((field.trim().to_owned(), column.trim().to_owned()))
}

pub fn run(folders: &Folders, command: Kb, out: Output) -> Result<()> {
    let desk = || terminal::existing_desk(folders);
    match command {
        Kb::Import { paths, column, no_header } => {
            let faq =
                read(&paths, Columns { fields: column.into_iter().collect(), has_no_header: no_header })?;
            let (desk, known) = (own_desk(folders)?, faq.skipped.len());
            let done = terminal::counting("Indexing", |progress| desk.import(faq, progress))?;
            name_skipped(&done.skipped[known..]);
            report(&done, out)
        }
        Kb::Watch { stop: true, .. } => Ok(desk()?.stop_watching()?),
        Kb::Watch { folder, .. } => watch(folders, folder, out),
        Kb::Export { folder } => {
            let count = desk()?.export(&folder)?;
            out.print(&json!({"entries": count, "path": folder}), || {
                format!("Wrote {count} entries to {}.", folder.display())
            })
        }
        Kb::Search { batch: Some(batch), .. } => search_batch(&desk()?, &batch, out),
        Kb::Search { text, .. } => {
            let found = Found { candidates: desk()?.search(&text.join(" "))? };
            out.print(&found, || describe(&found))
        }
        Kb::List => desk()?
            .entries()?
            .iter()
            .try_for_each(|it| out.print(it, || label(&it.id, &it.question, it.internal))),
        Kb::History { id } => history(&desk()?, &id, out),
        Kb::Duplicates => desk()?.duplicates()?.iter().try_for_each(|pair| {
            let [one, other] = pair.entries.each_ref().map(|it| label(&it.id, &it.title, it.internal));
            out.print(pair, || format!("{:.2}  {one}\n      {other}", pair.likeness))
        }),
        Kb::Gaps => desk()?.gaps()?.iter().try_for_each(|gap| {
            out.print(gap, || {
                format!("{:>4}  {}", gap.tickets.len(), gap.questions[0].as_str().replace('\n', " "))
            })
        }),
        Kb::Remove { ids } => {
            let desk = desk()?;
            Ok(ids.iter().try_for_each(|id| desk.remove_entry(id))?)
        }
    }
}

fn name_skipped(skipped: &[Skipped]) {
    skipped.iter().for_each(|it| terminal::remark(&format!("Skipped {}: {}", it.place, it.reason)));
}

pub fn read(paths: &[PathBuf], columns: Columns) -> Result<Faq> {
    let faq = match Faq::read_with(paths, columns).map_err(Error::from) {
        Err(Error { message, table: Some(table), .. }) => {
            for row in &table.rows {
                let cells = (1..).zip(row).map(|(n, cell)| format!("{n}: {:.28}", cell.replace('\n', " ")));
                terminal::remark(&cells.collect::<Vec<_>>().join(" | "));
            }
            bail!(
                "{message}; name them as in `--column question=1 --column answer=2`, with --no-header if there is none"
            );
        }
        read => read?,
    };
    name_skipped(&faq.skipped);
    ensure!(!faq.entries.is_empty(), "no entries were found, so nothing was imported");
    Ok(faq)
}

/// The user's desk, which gets a recovery key if it is new.
fn own_desk(folders: &Folders) -> Result<Desk> {
    let is_new = !folders.has_store();
    let desk = terminal::desk(folders)?;
    if is_new {
        terminal::show_recovery_key(&desk)?;
    }
    Ok(desk)
}

fn report(done: &Imported, out: Output) -> Result<()> {
    let Imported { added, changed, unchanged, removed, changes, skipped } = done;
    out.print(done, || {
        for change in changes.iter().take(LISTED_CHANGES) {
            terminal::remark(&format!("{:?} {}: {}", change.kind, change.place, change.title));
        }
        if changes.len() > LISTED_CHANGES {
            terminal::remark("… and more, which --json lists");
        }
        let removed = if *removed > 0 { format!(", {removed} removed") } else { String::new() };
        format!("{added} added, {changed} changed, {unchanged} unchanged{removed}, {} skipped", skipped.len())
    })
}

fn watch(folders: &Folders, folder: Option<PathBuf>, out: Output) -> Result<()> {
    let desk = if folder.as_deref().is_some_and(Path::is_dir) {
        own_desk(folders)?
    } else {
        terminal::existing_desk(folders)?
    };
    let folder = folder
        .or(desk.watching()?.map(|watching| watching.folder.into()))
        .context("no folder is watched; name one")?;
    let done = terminal::counting("Indexing", |progress| desk.watch(&folder, progress))?;
    terminal::remark(&format!("Watching {}", folder.display()));
    name_skipped(&done.skipped);
    report(&done, out)
}

fn history(desk: &Desk, id: &str, out: Output) -> Result<()> {
    desk.sync(&mut |_, _| {})?;
    desk.detail(id)?.versions.iter().try_for_each(|it| {
        let (since, until) =
            (it.since.map_or("earlier".to_owned(), timestamp), it.until.map_or("now".to_owned(), timestamp));
        out.print(it, || {
            format!("== From {since} until {until}\n{}\n\n{}\n", it.entry.question, it.entry.answer)
        })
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

fn search_batch(desk: &Desk, path: &Path, out: Output) -> Result<()> {
    #[derive(Deserialize)]
    struct Line {
        message: String,
    }
    batch::run(path, out, |line: Line| Ok(Found { candidates: desk.search(&line.message)? }), describe)
}
