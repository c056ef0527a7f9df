//! The commands for a customer's data, the audit log, keys and backups.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use deskhand_desk::{Desk, Folders, Held, Logged, timestamp};
use serde_json::json;

use crate::terminal::{self, Output};

const BACKUP_PASSPHRASE: &[&str] = &["DESKHAND_BACKUP_PASSPHRASE", "DESKHAND_PASSPHRASE"];

fn numbers(tickets: &[i64]) -> String {
    tickets.iter().map(|id| format!("#{id}")).collect::<Vec<_>>().join(" ")
}

fn describe(held: &Held) -> String {
    let (name, role) =
        (held.name.as_deref().unwrap_or("-"), if held.is_theirs { "theirs" } else { "unclear" });
    format!(
        "{role:<8} {:<16}  {}  {name}  {}",
        held.conversation,
        timestamp(held.last_at),
        numbers(&held.tickets)
    )
}

pub fn find(folders: &Folders, who: &str, out: Output) -> Result<()> {
    let found = terminal::existing_desk(folders)?.held_on(who)?;
    if found.is_empty() {
        eprintln!("Nothing is held on {who}.");
    }
    found.iter().try_for_each(|held| out.print(held, || describe(held)))
}

/// The keys of the customer's own conversations, which are listed with those that mention them.
fn conversations(desk: &Desk, whom: &[String]) -> Result<Vec<String>> {
    let mut keys = BTreeSet::new();
    for who in whom {
        let found = desk.held_on(who)?;
        found.iter().for_each(|held| terminal::remark(&describe(held)));
        let theirs: Vec<String> =
            found.into_iter().filter(|held| held.is_theirs).map(|held| held.conversation).collect();
        ensure!(
            !theirs.is_empty(),
            "no conversation is clearly {who}'s; give the keys of those that you mean"
        );
        keys.extend(theirs);
    }
    Ok(keys.into_iter().collect())
}

pub fn export(folders: &Folders, whom: &[String], path: &Path, out: Output) -> Result<()> {
    let desk = terminal::existing_desk(folders)?;
    let keys = conversations(&desk, whom)?;
    desk.export_customer(&keys, path)?;
    out.print(&json!({"conversations": keys, "path": path}), || {
        format!("Wrote those marked \"theirs\" to {}, unmasked and with private notes.", path.display())
    })
}

pub fn erase(folders: &Folders, whom: &[String], is_sure: bool, out: Output) -> Result<()> {
    let desk = terminal::existing_desk(folders)?;
    let keys = conversations(&desk, whom)?;
    ensure!(is_sure, "nothing was erased; add --yes to erase those marked \"theirs\" for good");
    let erased = desk.erase(&keys)?;
    out.print(&json!({"erased": erased}), || {
        format!(
            "Erased {}. Backups, exports and any store that a restore has set aside keep their copies.",
            numbers(&erased)
        )
    })
}

pub fn audit(folders: &Folders, last: u32, export: Option<&Path>, out: Output) -> Result<()> {
    let desk = terminal::existing_desk(folders)?;
    if let Some(path) = export {
        desk.export_audit_log(path)?;
        return out.print(&json!({"path": path}), || format!("Wrote the audit log to {}.", path.display()));
    }
    for logged @ Logged { at, who, action, detail, tickets } in &desk.audit_log(last)? {
        out.print(logged, || format!("{}  {who} {action} {detail}  {}", timestamp(*at), numbers(tickets)))?;
    }
    Ok(())
}

pub fn change_passphrase(folders: &Folders) -> Result<()> {
    let desk = terminal::existing_desk(folders)?;
    desk.set_passphrase(&terminal::secret(&["DESKHAND_NEW_PASSPHRASE"], "New passphrase", true)?)?;
    eprintln!("The passphrase is changed.");
    Ok(())
}

pub fn back_up(folders: &Folders, path: &Path, out: Output) -> Result<()> {
    let desk = terminal::existing_desk(folders)?;
    desk.back_up(folders, path, &terminal::secret(BACKUP_PASSPHRASE, "A passphrase for the backup", true)?)?;
    out.print(&json!({"path": path}), || format!("Wrote and checked {}.", path.display()))
}

pub fn restore(folders: &Folders, path: &Path, replaces: bool, out: Output) -> Result<()> {
    ensure!(replaces || !folders.has_store(), "there is a store already; add --replace to move it aside");
    let passphrase = terminal::secret(BACKUP_PASSPHRASE, "The backup's passphrase", false)?;
    let (desk, aside) = deskhand_desk::restore(folders, path, &passphrase)?.finish(folders)?;
    terminal::show_recovery_key(&desk)?;
    out.print(&json!({"replaced": aside}), || match &aside {
        Some(aside) => {
            format!("Restored. What was there is in {}; delete that once you are sure.", aside.display())
        }
        None => "Restored.".to_owned(),
    })
}
