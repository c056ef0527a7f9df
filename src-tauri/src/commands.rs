//! The window's commands. Each only translates a call to the facade.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use deskhand_desk::{
    Desk, Error, Event, Folders, Message, Overview, Proofread, Result, SourceText, Steer, Style, Ticket,
};
use tauri::State;
use tauri::ipc::Channel;

const RECENT_TICKETS: u32 = 200;

#[derive(Default)]
pub struct Shell {
    desk: OnceLock<Arc<Desk>>,
    /// Kept open, because on Linux what was copied lives only as long as its owner.
    clipboard: Mutex<Option<arboard::Clipboard>>,
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::failed)?
}

impl Shell {
    async fn with_desk<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Desk) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let desk = self.desk.get().cloned().ok_or_else(|| Error::failed("the store is not open"))?;
        blocking(move || work(&desk)).await
    }

    fn copy(&self, text: &str) -> std::result::Result<(), arboard::Error> {
        match &mut *self.clipboard.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(clipboard) => clipboard.set_text(text),
            none => none.insert(arboard::Clipboard::new()?).set_text(text),
        }
    }
}

#[tauri::command]
pub async fn open_desk(shell: State<'_, Shell>, passphrase: Option<String>) -> Result<Overview> {
    if shell.desk.get().is_none() {
        let opened =
            blocking(move || Desk::open_or_sample(&Folders::from_environment()?, passphrase.as_deref()))
                .await?;
        let desk = shell.desk.get_or_init(|| Arc::new(opened)).clone();
        // A model that fails to load here fails again in the first draft, where the agent is told.
        tokio::task::spawn_blocking(move || desk.warm_up());
    }
    shell.with_desk(Desk::overview).await
}

#[tauri::command]
pub async fn recent_tickets(shell: State<'_, Shell>) -> Result<Vec<Ticket>> {
    shell.with_desk(|desk| desk.recent_tickets(RECENT_TICKETS)).await
}

#[tauri::command]
pub async fn add_ticket(
    shell: State<'_, Shell>,
    customer: Message,
    conversation: Option<String>,
) -> Result<Ticket> {
    shell.with_desk(move |desk| desk.add_ticket(&customer, conversation.as_deref())).await
}

#[tauri::command]
pub async fn steer(shell: State<'_, Shell>, conversation: String, steer: Steer) -> Result<()> {
    shell.with_desk(move |desk| desk.steer(&conversation, steer).map(drop)).await
}

#[tauri::command]
pub async fn draft_ticket(
    shell: State<'_, Shell>,
    id: i64,
    style: Style,
    events: Channel<Event>,
) -> Result<Ticket> {
    // The draft is stored even if the page has gone.
    shell.with_desk(move |desk| desk.draft_ticket(id, style, &mut |event| drop(events.send(event)))).await
}

#[tauri::command]
pub async fn source_text(shell: State<'_, Shell>, entry: String) -> Result<Option<SourceText>> {
    shell.with_desk(move |desk| desk.source_text(&entry)).await
}

#[tauri::command]
pub async fn review(shell: State<'_, Shell>, id: i64, reply: String) -> Result<Proofread> {
    shell.with_desk(move |desk| desk.review(id, &reply)).await
}

#[tauri::command]
pub async fn save_edit(shell: State<'_, Shell>, id: i64, reply: String) -> Result<()> {
    shell.with_desk(move |desk| desk.save_edit(id, &reply)).await
}

/// Approves the reply and copies it. There is no other way to the clipboard.
#[tauri::command]
pub async fn approve(shell: State<'_, Shell>, id: i64, reply: String) -> Result<Ticket> {
    let (ticket, text) = shell.with_desk(move |desk| desk.approve(id, &reply)).await?;
    shell
        .copy(&text)
        .map_err(|error| Error::failed(format!("the reply is approved, but could not be copied: {error}")))?;
    Ok(ticket)
}
