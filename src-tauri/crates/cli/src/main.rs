//! The `deskhand` command: flags, and the one place that turns an error into an exit code.

mod batch;
mod faq;
mod messages;
mod models;
mod terminal;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use deskhand_desk::Folders;

/// Drafts cited replies to customers from your FAQ, offline.
#[derive(Parser)]
#[command(name = "deskhand", version)]
struct Cli {
    /// Print results as JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Draft a reply to a customer's message
    Draft {
        #[command(flatten)]
        input: Input,
        /// The customer's name
        #[arg(long, conflicts_with = "batch")]
        name: Option<String>,
        /// The message is a transcript of speech
        #[arg(long, conflicts_with = "batch")]
        spoken: bool,
    },
    /// Replace personal data with placeholders
    Redact(Input),
    /// Check replies against their sources
    Check {
        /// JSON Lines of {id, reply, sources}, or - for standard input
        #[arg(long, value_name = "FILE")]
        batch: PathBuf,
    },
    /// Import, search and prune the FAQ
    #[command(subcommand)]
    Kb(Kb),
    /// Fetch and choose models
    #[command(subcommand)]
    Models(Models),
    /// Take the sample tickets through the pipeline, in a throw-away store
    Demo,
    /// Print a new key that opens the store if its passphrase or keychain entry is lost
    RecoveryKey,
    /// Fit the confidence weights to labelled sets, and print them
    Fit {
        /// Folders with queries.jsonl, and kb.jsonl or faq/
        #[arg(required = true, num_args = 2..)]
        sets: Vec<PathBuf>,
    },
}

#[derive(Args)]
struct Input {
    /// A text file; standard input if left out
    file: Option<PathBuf>,
    /// JSON Lines with one input a line, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    batch: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Kb {
    /// Add or update entries from .jsonl, .csv, .tsv and .md files, or folders of them
    Import {
        #[arg(required = true)]
        paths: Vec<PathBuf>,
    },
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
    /// Remove entries
    Remove {
        #[arg(required = true)]
        ids: Vec<String>,
    },
}

#[derive(Subcommand)]
enum Models {
    /// Download whichever models are missing or damaged
    Pull,
    /// List the models and their state
    List,
    /// Install another drafting model, and use it
    Add {
        /// A GGUF file or a Llama checkpoint's folder, or owner/model[/file.gguf] on the hub
        source: String,
    },
    /// Draft with an installed model
    Use {
        /// A name from `models list`, or "default"
        name: String,
    },
}

fn run(Cli { json, command }: Cli) -> anyhow::Result<()> {
    let folders = &Folders::from_environment()?;
    let out = terminal::Output { json };
    match command {
        Command::Draft { input: Input { batch: Some(batch), .. }, .. } => {
            messages::draft_batch(folders, &batch, out)
        }
        Command::Draft { input, name, spoken } => {
            messages::draft(folders, input.file.as_deref(), name, spoken, out)
        }
        Command::Redact(Input { batch: Some(batch), .. }) => messages::redact_batch(folders, &batch, out),
        Command::Redact(input) => messages::redact(folders, input.file.as_deref(), out),
        Command::Check { batch } => messages::check_batch(&batch, out),
        Command::Demo => messages::demo(folders, out),
        Command::Kb(Kb::Import { paths }) => faq::import(folders, &paths, out),
        Command::Kb(Kb::Search { batch: Some(batch), .. }) => faq::search_batch(folders, &batch, out),
        Command::Kb(Kb::Search { text, .. }) => faq::search(folders, &text.join(" "), out),
        Command::Kb(Kb::List) => faq::list(folders, out),
        Command::Kb(Kb::Remove { ids }) => faq::remove(folders, &ids),
        Command::Fit { sets } => faq::fit(folders, &sets, out),
        Command::Models(Models::Pull) => models::pull(folders),
        Command::Models(Models::List) => models::list(folders, out),
        Command::Models(Models::Add { source }) => models::add(folders, &source),
        Command::Models(Models::Use { name }) => folders.library().use_drafter(&name),
        Command::RecoveryKey => {
            let key = terminal::existing_desk(folders)?.new_recovery_key()?;
            out.print(&key, || key.clone())
        }
    }
}

fn main() -> ExitCode {
    deskhand_desk::start_logging();
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has had enough.
        Err(error) if error.is::<terminal::OutputClosed>() => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("deskhand: {error:#}");
            ExitCode::FAILURE
        }
    }
}
