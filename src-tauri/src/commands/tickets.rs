//! Commands for the queues and for one ticket.

use deskhand_desk::{
    Action, Error, Found, Listing, Message, Origin, Proofread, Queue, Result, Shown, SourceText, Style,
    Traced, View,
};

use crate::shell::State;

#[tauri::command]
pub async fn listing(shell: State<'_>, queue: Queue, search: String, limit: u32) -> Result<Listing> {
    shell.with_desk(move |desk| desk.listing(queue, &search, limit)).await
}

#[tauri::command]
pub async fn view(shell: State<'_>, conversation: String) -> Result<View> {
    shell.run(move |workspace| workspace.view(&conversation)).await
}

#[tauri::command]
pub async fn add_message(
    shell: State<'_>,
    customer: Message,
    conversation: Option<String>,
    origin: Origin,
) -> Result<String> {
    shell.run(move |workspace| workspace.add(&customer, conversation.as_deref(), origin)).await
}

#[tauri::command]
pub async fn act(shell: State<'_>, id: i64, action: Action) -> Result<()> {
    shell.run(move |workspace| workspace.act(id, &action)).await
}

#[tauri::command]
pub async fn redraft(shell: State<'_>, id: i64, style: Style) -> Result<()> {
    shell.run(move |workspace| workspace.redraft(id, style)).await
}

#[tauri::command]
pub async fn traces(shell: State<'_>, id: i64) -> Result<Vec<Traced>> {
    shell.with_desk(move |desk| desk.traces(id)).await
}

#[tauri::command]
pub async fn source_text(shell: State<'_>, id: i64, entry: String) -> Result<Option<SourceText>> {
    shell.with_desk(move |desk| desk.source_text(id, &entry)).await
}

#[tauri::command]
pub async fn look_up(shell: State<'_>, text: String) -> Result<Vec<Found>> {
    shell.with_desk(move |desk| desk.look_up(&text)).await
}

#[tauri::command]
pub async fn review(shell: State<'_>, id: i64, reply: String) -> Result<Proofread> {
    shell.with_desk(move |desk| desk.review(id, &reply)).await
}

#[tauri::command]
pub async fn save_edit(shell: State<'_>, id: i64, reply: String) -> Result<()> {
    shell.with_desk(move |desk| desk.save_edit(id, &reply)).await
}

/// Approves the reply and copies it.
#[tauri::command]
pub async fn approve(shell: State<'_>, id: i64, reply: String) -> Result<()> {
    let outgoing = shell.run(move |workspace| workspace.approve(id, &reply)).await?;
    let not_copied = |error| Error::failed(format!("the reply is approved but not copied, because {error}"));
    shell.copy(&outgoing).map_err(not_copied)
}

#[tauri::command]
pub async fn handoff(shell: State<'_>, id: i64) -> Result<String> {
    shell.with_desk(move |desk| desk.handoff(id)).await
}

#[tauri::command]
pub async fn copy_handoff(shell: State<'_>, id: i64) -> Result<()> {
    shell.copy(&shell.with_desk(move |desk| desk.export_handoff(id)).await?)
}

#[tauri::command]
pub async fn whole_thread(shell: State<'_>, conversation: String) -> Result<Vec<Shown>> {
    shell.with_desk(move |desk| desk.whole_thread(&conversation)).await
}
