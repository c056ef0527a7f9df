//! Erasing, restoring and the recovery key, while drafts go on in the background.

use std::path::{Path, PathBuf};

use super::{News, Workspace};
use crate::{Error, Result, privacy};

impl Workspace {
    pub fn erase(&self, conversations: &[String]) -> Result<usize> {
        let (background, desk) = (self.background()?, self.desk()?);
        for key in conversations {
            background.cancel(desk.store.place(key)?.map(|place| place.latest));
        }
        let erased = desk.erase(conversations);
        (self.tell)(News::Changed { ticket: None });
        Ok(erased?.len())
    }

    /// Returns the folder to which any earlier store has been moved. The open desk stays open until the
    /// backup has been read.
    pub fn restore(&self, path: &Path, passphrase: &str) -> Result<Option<PathBuf>> {
        let restoring = privacy::restore(&self.folders, path, passphrase)?;
        self.shut_down();
        let (desk, aside) = restoring.finish(&self.folders)?;
        self.work_on(desk);
        Ok(aside)
    }

    /// A key to show. It opens nothing, and replaces nothing, until the user has saved it.
    pub fn propose_recovery_key(&self) -> String {
        self.proposed_key.lock().insert(deskhand_store::propose_recovery_key()).clone()
    }

    pub fn keep_recovery_key(&self) -> Result<()> {
        let key = self.proposed_key.lock().clone().ok_or_else(|| Error::failed("no key was shown"))?;
        self.desk()?.set_recovery_key(&key)?;
        *self.proposed_key.lock() = None;
        (self.tell)(News::Status);
        Ok(())
    }
}
