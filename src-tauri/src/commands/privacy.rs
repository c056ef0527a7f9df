//! Commands for masks, a customer's data, the audit log, keys and backups.

use std::path::PathBuf;

use deskhand_desk::{Held, Logged, Result, Workspace};

use crate::shell::State;

#[tauri::command]
pub async fn reveal(shell: State<'_>, id: i64, mask: usize) -> Result<String> {
    shell.with_desk(move |desk| desk.reveal(id, mask)).await
}

#[tauri::command]
pub async fn held_on(shell: State<'_>, who: String) -> Result<Vec<Held>> {
    shell.with_desk(move |desk| desk.held_on(&who)).await
}

#[tauri::command]
pub async fn export_customer(shell: State<'_>, conversations: Vec<String>, path: PathBuf) -> Result<()> {
    shell.with_desk(move |desk| desk.export_customer(&conversations, &path)).await
}

#[tauri::command]
pub async fn erase(shell: State<'_>, conversations: Vec<String>) -> Result<usize> {
    shell.run(move |workspace| workspace.erase(&conversations)).await
}

#[tauri::command]
pub async fn audit_log(shell: State<'_>, limit: u32) -> Result<Vec<Logged>> {
    shell.with_desk(move |desk| desk.audit_log(limit)).await
}

#[tauri::command]
pub async fn export_audit_log(shell: State<'_>, path: PathBuf) -> Result<()> {
    shell.with_desk(move |desk| desk.export_audit_log(&path)).await
}

#[tauri::command]
pub fn propose_recovery_key(shell: State<'_>) -> String {
    shell.workspace.propose_recovery_key()
}

#[tauri::command]
pub async fn keep_recovery_key(shell: State<'_>) -> Result<()> {
    shell.run(Workspace::keep_recovery_key).await
}

#[tauri::command]
pub async fn set_passphrase(shell: State<'_>, passphrase: String) -> Result<()> {
    shell.with_desk(move |desk| desk.set_passphrase(&passphrase)).await
}

#[tauri::command]
pub async fn back_up(shell: State<'_>, path: PathBuf, passphrase: String) -> Result<()> {
    shell.run(move |workspace| workspace.desk()?.back_up(workspace.folders(), &path, &passphrase)).await
}

#[tauri::command]
pub async fn restore(shell: State<'_>, path: PathBuf, passphrase: String) -> Result<Option<PathBuf>> {
    shell.run(move |workspace| workspace.restore(&path, &passphrase)).await
}
