//! Talking to the person at the terminal: input, passphrases, progress and results.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use deskhand_desk::{Desk, ErrorCode, Folders};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// More than any message within the limit takes up, in any encoding or with JSON's escapes.
pub const MOST_INPUT_BYTES: u64 = 8_000_000;

#[derive(Debug, thiserror::Error)]
#[error("standard output was closed")]
pub struct OutputClosed;

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints a result as one line of JSON, or else as `text`.
    pub fn print(self, value: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        let line = if self.json { serde_json::to_string(value)? } else { inert(&text()) };
        match writeln!(io::stdout(), "{line}") {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => bail!(OutputClosed),
            written => Ok(written?),
        }
    }
}

/// An escape character in a customer's message must not drive the terminal.
fn inert(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !c.is_whitespace(), "\u{fffd}")
}

/// Says something beside the result.
pub fn remark(text: &str) {
    eprintln!("{}", inert(text));
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(BufReader::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?)))
}

pub fn read_text(path: Option<&Path>) -> Result<String> {
    if path.is_none() && io::stdin().is_terminal() {
        eprintln!("Type or paste the text, then press Ctrl+D.");
    }
    let mut bytes = Vec::new();
    open(path.unwrap_or(Path::new("-")))?
        .take(MOST_INPUT_BYTES)
        .read_to_end(&mut bytes)
        .context("cannot read the input")?;
    ensure!((bytes.len() as u64) < MOST_INPUT_BYTES, "the text is over the limit of 1 MB for one message");
    Ok(deskhand_desk::decode(&bytes)
        .context("the input is not UTF-8 text; save it as UTF-8 and try again")?
        .into_owned())
}

/// The user's desk, which is created if need be.
pub fn desk(folders: &Folders) -> Result<Desk> {
    let error = match Desk::open(folders, None) {
        Err(error) if matches!(error.code, ErrorCode::NeedsPassphrase | ErrorCode::NeedsNewPassphrase) => {
            error
        }
        opened => return Ok(opened?),
    };
    ensure!(io::stderr().is_terminal(), "{error}; set DESKHAND_PASSPHRASE");
    eprintln!("deskhand: {error}");
    let passphrase =
        secret(&["DESKHAND_PASSPHRASE"], "Passphrase", error.code == ErrorCode::NeedsNewPassphrase)?;
    Ok(Desk::open(folders, Some(&passphrase))?)
}

/// A passphrase from the first of the `variables` that is set, or else from the terminal.
pub fn secret(variables: &[&str], prompt: &str, is_new: bool) -> Result<String> {
    if let Some(given) =
        variables.iter().filter_map(|name| std::env::var(name).ok()).find(|it| !it.is_empty())
    {
        return Ok(given);
    }
    let ask = |prompt: &str| {
        let typed =
            io::stderr().is_terminal().then(|| rpassword::prompt_password(format!("{prompt}: ")).ok());
        typed.flatten().with_context(|| format!("cannot ask for a passphrase; set {}", variables[0]))
    };
    let passphrase = ask(prompt)?;
    ensure!(!is_new || passphrase == ask("Once more")?, "the two passphrases differ");
    Ok(passphrase)
}

/// For a new store. A script's log must not hold the key, so it is made only for a person to read.
pub fn show_recovery_key(desk: &Desk) -> Result<()> {
    if io::stderr().is_terminal() {
        let key = desk.new_recovery_key()?;
        eprintln!("\nYour recovery key is {key}");
        eprintln!(
            "Keep it away from this computer. It opens the store if the passphrase or the keychain is lost.\n"
        );
    } else {
        eprintln!("The new store has no recovery key yet; `deskhand recovery-key` makes one.");
    }
    Ok(())
}

/// The user's desk, or an empty one if they have none: only an import creates a store.
pub fn existing_desk(folders: &Folders) -> Result<Desk> {
    if folders.has_store() { desk(folders) } else { Ok(Desk::throw_away(folders)?) }
}

pub fn progress_bar(template: &str) -> ProgressBar {
    ProgressBar::new(0).with_style(ProgressStyle::with_template(template).expect("a valid template"))
}

pub fn counter(label: &str) -> ProgressBar {
    progress_bar(&format!("{label} {{wide_bar}} {{pos}}/{{len}}, {{eta}} left"))
}

/// Runs `work`, showing how many of how many it reports done.
pub fn counting<T>(label: &str, work: impl FnOnce(&mut dyn FnMut(usize, usize)) -> T) -> T {
    let bar = counter(label);
    let result = work(&mut |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    result
}
