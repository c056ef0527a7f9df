//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use deskhand_desk::{Steer, Style, Voice};

use crate::evaluate;
use crate::faq::Kb;
use crate::learned::Learned;

/// Drafts cited replies to customers from your FAQ, offline.
#[derive(Parser)]
#[command(name = "deskhand", version)]
pub struct Cli {
    /// Print results as JSON
    #[arg(long, global = true)]
    pub json: bool,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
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
        /// Continue the conversation of this key, or start it
        #[arg(long, value_name = "KEY", conflicts_with = "batch")]
        conversation: Option<String>,
        #[command(flatten)]
        style: StyleFlags,
    },
    /// Draft a stored ticket again
    Redraft {
        ticket: i64,
        #[command(flatten)]
        style: StyleFlags,
    },
    /// List the stored tickets, the newest first
    Tickets {
        /// How many
        #[arg(long, value_name = "N", default_value_t = 50)]
        last: u32,
    },
    /// Escalate a conversation or hand it back, and put it on hold or release it
    Conversation { action: Action, key: String },
    /// Show how a ticket was decided, step by step
    Trace {
        /// The latest if left out
        ticket: Option<i64>,
        /// Show its earlier decisions too
        #[arg(long)]
        all: bool,
    },
    /// Run stored tickets against today's FAQ, model and settings, and list what changed
    Replay {
        /// All of them if left out
        tickets: Vec<i64>,
        /// Only the latest N
        #[arg(long, value_name = "N", conflicts_with = "tickets", value_parser = clap::value_parser!(u32).range(1..))]
        last: Option<u32>,
    },
    /// Measure how often a ready reply is wrong, on golden cases
    Eval {
        /// .yaml, .csv, .tsv or .jsonl files
        #[arg(required_unless_present = "learned")]
        cases: Vec<PathBuf>,
        /// Run the cases that were learned from tickets, after any from files
        #[arg(long, conflicts_with = "faq")]
        learned: bool,
        /// Use this FAQ file or folder in place of the stored FAQ
        #[arg(long, value_name = "PATH")]
        faq: Vec<PathBuf>,
        /// Write a report with the trade-off curve
        #[arg(long, value_name = "FILE.html")]
        report: Option<PathBuf>,
        /// Exit with status 1 if more of the ready replies are wrong, or any case is a fault
        #[arg(long, value_name = "PERCENT", value_parser = evaluate::percent)]
        max_wrong: Option<f64>,
    },
    /// Fit the confidence and the thresholds to golden cases, and save them
    Calibrate {
        /// .yaml, .csv, .tsv or .jsonl files
        #[arg(required = true)]
        cases: Vec<PathBuf>,
        /// The highest share of ready replies that may be wrong
        #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = evaluate::percent)]
        target: f64,
    },
    /// Replace personal data with placeholders
    Redact(Input),
    /// Check replies against their sources
    Check {
        /// JSON Lines of {id, reply, sources}, or - for standard input
        #[arg(long, value_name = "FILE")]
        batch: PathBuf,
    },
    /// Import, watch, search and export the FAQ
    #[command(subcommand)]
    Kb(Kb),
    /// List, review and export the examples that tickets have taught
    #[command(subcommand)]
    Learned(Learned),
    /// Fetch and choose models
    #[command(subcommand)]
    Models(Models),
    /// Take the sample tickets through the pipeline, in a throw-away store
    Demo,
    /// Print a new key that opens the store if its passphrase or keychain entry is lost
    RecoveryKey,
    /// Change the store's passphrase
    Passphrase,
    /// Write the store and the settings to one encrypted file
    Backup { file: PathBuf },
    /// Make the store from a backup
    Restore {
        file: PathBuf,
        /// Move a store that is already there aside
        #[arg(long)]
        replace: bool,
    },
    /// Find, export or erase all that is held on a customer
    #[command(subcommand)]
    Customer(Customer),
    /// Show who approved, overrode, revealed, exported and erased what, the newest first
    Audit {
        /// How many lines
        #[arg(long, value_name = "N", default_value_t = 50)]
        last: u32,
        /// Write all of it to a new CSV file instead
        #[arg(long, value_name = "FILE", conflicts_with = "last")]
        export: Option<PathBuf>,
    },
    /// Fit the confidence weights to labelled sets, and print them
    Fit {
        /// Folders with queries.jsonl, and kb.jsonl or faq/
        #[arg(required = true, num_args = 2..)]
        sets: Vec<PathBuf>,
        /// A further set, whose labels are good enough to rank by but not to judge by
        #[arg(long, value_name = "SET")]
        rank_only: Vec<PathBuf>,
    },
}

#[derive(Args)]
pub struct Input {
    /// A text file; standard input if left out
    pub file: Option<PathBuf>,
    /// JSON Lines with one input a line, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    pub batch: Option<PathBuf>,
}

#[derive(Args)]
pub struct StyleFlags {
    /// Quote the FAQ or reword it, whatever the settings say
    #[arg(long, value_parser = ["quote", "own_words"])]
    voice: Option<String>,
    /// Write with the larger model that the settings name
    #[arg(long)]
    larger: bool,
}

impl From<StyleFlags> for Style {
    fn from(StyleFlags { voice, larger }: StyleFlags) -> Self {
        Self {
            voice: voice.map(|name| if name == "quote" { Voice::Quote } else { Voice::OwnWords }),
            larger,
            source: None,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Action {
    Escalate,
    HandBack,
    Hold,
    Release,
}

impl From<Action> for Steer {
    fn from(action: Action) -> Self {
        match action {
            Action::Escalate => Self::Escalate,
            Action::HandBack => Self::HandBack,
            Action::Hold => Self::Hold,
            Action::Release => Self::Release,
        }
    }
}

#[derive(Subcommand)]
pub enum Models {
    /// Download whichever models are missing or damaged
    Pull {
        /// Copy them from another Deskhand's models folder instead
        #[arg(long, value_name = "FOLDER")]
        from: Option<PathBuf>,
    },
    /// List the models and their state
    List,
    /// Install another drafting model, and use it
    Add {
        /// A GGUF file or a Llama checkpoint's folder, or owner/model[/file.gguf] on the hub
        source: String,
        /// Install it without switching to it, as for a larger model to redraft with
        #[arg(long)]
        spare: bool,
    },
    /// Draft with an installed model
    Use {
        /// A name from `models list`, or "default"
        name: String,
    },
}

#[derive(Subcommand)]
pub enum Customer {
    /// List their conversations, and those that mention them
    Find {
        /// A name in quotes, an e-mail address, a phone number, a conversation's key or a ticket's '#number'
        who: String,
    },
    /// Write their conversations to a new JSON file, unmasked
    Export {
        /// As for `find`; give several for one customer's different names or addresses
        #[arg(required = true)]
        who: Vec<String>,
        #[arg(long, value_name = "FILE")]
        to: PathBuf,
    },
    /// Erase their conversations for good
    Erase {
        /// As for `export`
        #[arg(required = true)]
        who: Vec<String>,
        /// Without this, they are only listed
        #[arg(long)]
        yes: bool,
    },
}
