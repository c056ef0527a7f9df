//! Commands for the FAQ, and for what is learned from tickets.

use std::path::PathBuf;

use deskhand_desk::{
    Cluster, Columns, Decision, Desk, Detail, Duplicate, Entry, Imported, Lesson, Message, Order, Proposal,
    Result, Shelved, Style,
};

use crate::shell::State;

#[tauri::command]
pub async fn import_faq(
    shell: State<'_>,
    paths: Vec<PathBuf>,
    columns: Columns,
    passphrase: Option<String>,
) -> Result<Imported> {
    shell.run(move |workspace| workspace.import(&paths, columns, passphrase.as_deref())).await
}

#[tauri::command]
pub async fn watch_folder(shell: State<'_>, folder: PathBuf, passphrase: Option<String>) -> Result<Imported> {
    shell.run(move |workspace| workspace.watch(&folder, passphrase.as_deref())).await
}

#[tauri::command]
pub async fn stop_watching(shell: State<'_>) -> Result<()> {
    shell.with_desk(Desk::stop_watching).await
}

#[tauri::command]
pub async fn export_faq(shell: State<'_>, folder: PathBuf) -> Result<usize> {
    shell.with_desk(move |desk| desk.export(&folder)).await
}

#[tauri::command]
pub async fn browse(shell: State<'_>, search: String, order: Order, limit: u32) -> Result<Vec<Shelved>> {
    shell.with_desk(move |desk| desk.browse(&search, order, limit)).await
}

#[tauri::command]
pub async fn entry_detail(shell: State<'_>, id: String) -> Result<Detail> {
    shell.with_desk(move |desk| desk.detail(&id)).await
}

#[tauri::command]
pub async fn preview(markdown: String) -> String {
    deskhand_desk::plain_text(&markdown)
}

#[tauri::command]
pub async fn save_entry(
    shell: State<'_>,
    entry: Entry,
    version: Option<i64>,
    tickets: Vec<i64>,
) -> Result<String> {
    shell.with_desk(move |desk| desk.save_entry(&entry, version, &tickets)).await
}

#[tauri::command]
pub async fn remove_entry(shell: State<'_>, id: String) -> Result<()> {
    shell.with_desk(move |desk| desk.remove_entry(&id)).await
}

#[tauri::command]
pub async fn duplicates(shell: State<'_>) -> Result<Vec<Duplicate>> {
    shell.with_desk(Desk::duplicates).await
}

#[tauri::command]
pub async fn try_question(shell: State<'_>, message: String) -> Result<Decision> {
    let customer = Message { message, ..Message::default() };
    shell
        .with_desk(move |desk| {
            desk.decide(&customer, &mut Default::default(), &Style::default(), &mut |_| {})
        })
        .await
}

#[tauri::command]
pub async fn gaps(shell: State<'_>) -> Result<Vec<Cluster>> {
    shell.with_desk(Desk::gaps).await
}

#[tauri::command]
pub async fn dismiss_gap(shell: State<'_>, tickets: Vec<i64>) -> Result<()> {
    shell.with_desk(move |desk| desk.dismiss_gap(&tickets)).await
}

#[tauri::command]
pub async fn propose(shell: State<'_>, tickets: Vec<i64>) -> Result<Proposal> {
    shell.with_desk(move |desk| desk.propose(&tickets)).await
}

#[tauri::command]
pub async fn lessons(shell: State<'_>) -> Result<Vec<Lesson>> {
    shell.with_desk(Desk::lessons).await
}

#[tauri::command]
pub async fn review_lesson(shell: State<'_>, ticket: i64, text: String) -> Result<()> {
    shell.with_desk(move |desk| desk.review_lesson(ticket, Some(&text))).await
}

#[tauri::command]
pub async fn unlearn(shell: State<'_>, ticket: i64) -> Result<()> {
    shell.with_desk(move |desk| desk.unlearn(ticket)).await
}

#[tauri::command]
pub async fn export_cases(shell: State<'_>, path: PathBuf) -> Result<usize> {
    shell.with_desk(move |desk| desk.export_cases(&path)).await
}
