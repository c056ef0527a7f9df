//! The commands for the examples that tickets have taught.

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;
use deskhand_desk::{Folders, SafeText};
use serde_json::json;

use crate::terminal::{self, Output};

#[derive(Subcommand)]
pub enum Learned {
    /// List them, the newest first
    List,
    /// Make a ticket's question an example for the entry that answers it
    Add { ticket: i64, entry: String },
    /// Say that you have read a ticket's example and found no personal data, so that it may be exported
    Review {
        ticket: i64,
        /// Replace its words
        #[arg(long)]
        text: Option<String>,
    },
    /// Remove the examples of these tickets
    Remove {
        #[arg(required = true)]
        tickets: Vec<i64>,
    },
    /// Write the reviewed ones to a new .jsonl file of golden cases
    Export { file: PathBuf },
}

pub fn run(folders: &Folders, command: Learned, out: Output) -> Result<()> {
    let desk = terminal::existing_desk(folders)?;
    match command {
        Learned::List => desk.lessons()?.iter().try_for_each(|it| {
            let state = if it.is_reviewed { "reviewed" } else { "private" };
            out.print(it, || {
                format!(
                    "{:>5}  {state:<8}  {}  {}",
                    it.ticket,
                    it.entry,
                    it.question.as_str().replace('\n', " ")
                )
            })
        }),
        Learned::Add { ticket, entry } => Ok(desk.teach(ticket, &entry)?),
        Learned::Review { ticket, text } => Ok(desk.review_lesson(ticket, text.as_deref())?),
        Learned::Remove { tickets } => Ok(tickets.into_iter().try_for_each(|ticket| desk.unlearn(ticket))?),
        Learned::Export { file } => {
            let count = desk.export_cases(&file)?;
            out.print(&json!({"cases": count, "path": file}), || {
                format!("Wrote {count} cases to {}.", file.display())
            })
        }
    }
}
