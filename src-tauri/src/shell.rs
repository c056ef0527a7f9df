//! What the commands share: the workspace, the way to the page, and the clipboard.

use std::sync::Arc;

use arboard::Clipboard;
use deskhand_desk::{Desk, Error, Folders, News, Outgoing, Result, Workspace};
use parking_lot::Mutex;
use tauri::ipc::Channel;

pub type State<'a> = tauri::State<'a, Shell>;

pub struct Shell {
    pub workspace: Arc<Workspace>,
    page: Arc<Mutex<Option<Channel<News>>>>,
    /// Kept open, because on Linux what was copied lives only as long as its owner.
    clipboard: Mutex<Option<Clipboard>>,
}

fn send(page: &Mutex<Option<Channel<News>>>, news: News) {
    // A page that has gone asks for everything afresh when it is back.
    page.lock().iter().for_each(|channel| drop(channel.send(news.clone())));
}

pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::failed)?
}

impl Shell {
    pub fn new(folders: Folders) -> Self {
        let page = Arc::<Mutex<_>>::default();
        let listener = page.clone();
        let workspace = Arc::new(Workspace::new(folders, move |news| send(&listener, news)));
        Self { workspace, page, clipboard: Mutex::default() }
    }

    pub fn listen(&self, channel: Channel<News>) {
        *self.page.lock() = Some(channel);
    }

    pub fn tell(&self, news: News) {
        send(&self.page, news);
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Workspace) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let workspace = self.workspace.clone();
        blocking(move || work(&workspace)).await
    }

    pub async fn with_desk<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Desk) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run(|workspace| work(&*workspace.desk()?)).await
    }

    pub fn copy(&self, outgoing: &Outgoing) -> Result<()> {
        self.with_clipboard(|clipboard| clipboard.set_html(&*outgoing.html(), Some(outgoing.text())))
    }

    pub fn paste(&self) -> Result<String> {
        self.with_clipboard(Clipboard::get_text)
    }

    fn with_clipboard<T>(
        &self,
        work: impl FnOnce(&mut Clipboard) -> std::result::Result<T, arboard::Error>,
    ) -> Result<T> {
        let done = match &mut *self.clipboard.lock() {
            Some(clipboard) => work(clipboard),
            none => Clipboard::new().and_then(|clipboard| work(none.insert(clipboard))),
        };
        done.map_err(|error| Error::failed(format!("the clipboard failed: {error}")))
    }
}
