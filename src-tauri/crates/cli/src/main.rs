//! The `deskhand` command: from flags to the work, and the one place that turns an error into an exit code.

mod batch;
mod evaluate;
mod faq;
mod flags;
mod learned;
mod messages;
mod models;
mod privacy;
mod terminal;
mod tickets;

use std::process::ExitCode;

use clap::Parser;
use deskhand_desk::{Folders, Message};
use flags::{Cli, Command, Customer, Input, Models};

fn run(Cli { json, command }: Cli) -> anyhow::Result<()> {
    let folders = &Folders::from_environment()?;
    let out = terminal::Output { json };
    match command {
        Command::Draft { input: Input { batch: Some(batch), .. }, style, .. } => {
            messages::draft_batch(folders, &batch, &style.into(), out)
        }
        Command::Draft { input, name, spoken, conversation, style } => {
            let customer = Message { message: terminal::read_text(input.file.as_deref())?, name, spoken };
            messages::draft(folders, &customer, conversation.as_deref(), &style.into(), out)
        }
        Command::Redraft { ticket, style } => messages::redraft(folders, ticket, &style.into(), out),
        Command::Tickets { last } => tickets::list(folders, last, out),
        Command::Conversation { action, key } => tickets::steer(folders, &key, action.into(), out),
        Command::Trace { ticket, all } => tickets::trace(folders, ticket, all, out),
        Command::Replay { tickets, last } => tickets::replay(folders, tickets, last, out),
        Command::Eval { cases, learned, faq, report, max_wrong } => {
            evaluate::evaluate(folders, &cases, learned, &faq, report.as_deref(), max_wrong, out)
        }
        Command::Calibrate { cases, target } => evaluate::calibrate(folders, &cases, target, out),
        Command::Redact(Input { batch: Some(batch), .. }) => messages::redact_batch(folders, &batch, out),
        Command::Redact(input) => messages::redact(folders, input.file.as_deref(), out),
        Command::Check { batch } => messages::check_batch(folders, &batch, out),
        Command::Demo => messages::demo(folders, out),
        Command::Kb(command) => faq::run(folders, command, out),
        Command::Learned(command) => learned::run(folders, command, out),
        Command::Fit { sets, rank_only } => evaluate::fit(folders, &sets, &rank_only, out),
        Command::Models(Models::Pull { from }) => models::pull(folders, from.as_deref()),
        Command::Models(Models::List) => models::list(folders, out),
        Command::Models(Models::Add { source, spare }) => models::add(folders, &source, spare),
        Command::Models(Models::Use { name }) => Ok(deskhand_desk::use_drafter(folders, &name)?),
        Command::Customer(Customer::Find { who }) => privacy::find(folders, &who, out),
        Command::Customer(Customer::Export { who, to }) => privacy::export(folders, &who, &to, out),
        Command::Customer(Customer::Erase { who, yes }) => privacy::erase(folders, &who, yes, out),
        Command::Audit { last, export } => privacy::audit(folders, last, export.as_deref(), out),
        Command::Passphrase => privacy::change_passphrase(folders),
        Command::Backup { file } => privacy::back_up(folders, &file, out),
        Command::Restore { file, replace } => privacy::restore(folders, &file, replace, out),
        Command::RecoveryKey => {
            let key = terminal::existing_desk(folders)?.new_recovery_key()?;
            out.print(&key, || key.clone())
        }
    }
}

fn main() -> ExitCode {
    deskhand_desk::forbid_core_dumps();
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
