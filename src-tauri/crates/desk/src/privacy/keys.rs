//! The ways into the store, and backups of it.

use std::path::{Path, PathBuf};

use deskhand_store::{Deed, Restored, Store};

use crate::settings::{OWN_FILES, own_files};
use crate::{Desk, Error, Folders, Result, now, passphrase_from_environment};

impl Desk {
    fn own_store(&self) -> Result<&Store> {
        let refusal = || Error::refused("there is no store yet; importing an FAQ makes one");
        Some(&*self.store).filter(|store| !store.is_in_memory()).ok_or_else(refusal)
    }

    pub fn has_recovery_key(&self) -> Result<bool> {
        Ok(self.store.has_recovery_key()?)
    }

    /// Makes a key that opens the store in place of its passphrase, and replaces any earlier one.
    pub fn new_recovery_key(&self) -> Result<String> {
        let key = deskhand_store::propose_recovery_key();
        self.set_recovery_key(&key).map(|()| key)
    }

    pub(crate) fn set_recovery_key(&self, key: &str) -> Result<()> {
        self.own_store()?.set_recovery_key(key)?;
        self.log(Deed::MadeRecoveryKey, &[])
    }

    /// The recovery key and the keychain go on opening the store.
    pub fn set_passphrase(&self, passphrase: &str) -> Result<()> {
        self.own_store()?.set_passphrase(passphrase)?;
        self.log(Deed::ChangedPassphrase, &[])
    }

    /// Writes the store and the user's settings to one new file, which only `passphrase` opens.
    pub fn back_up(&self, folders: &Folders, path: &Path, passphrase: &str) -> Result<()> {
        let store = self.own_store()?;
        self.log_export(Deed::BackedUp, &[], path)?;
        Ok(store.back_up(path, passphrase, &own_files(folders)?)?)
    }
}

/// A backup that has been checked and read, with nothing replaced yet.
pub struct Restoring(Restored);

pub fn restore(folders: &Folders, path: &Path, passphrase: &str) -> Result<Restoring> {
    let own = passphrase_from_environment();
    Ok(Restoring(Restored::read(&folders.data, path, passphrase, own.as_deref(), &OWN_FILES)?))
}

impl Restoring {
    /// Returns the restored desk, and the folder to which any earlier store has been moved.
    pub fn finish(self, folders: &Folders) -> Result<(Desk, Option<PathBuf>)> {
        let aside = self.0.install(now())?;
        let desk = Desk::open(folders, self.0.passphrase.as_deref()).map_err(|error| {
            let earlier = aside.iter().map(|path| format!("; the earlier store is in {}", path.display()));
            Error::failed(format!(
                "the backup is restored but does not open: {error}{}",
                earlier.collect::<String>()
            ))
        })?;
        desk.log(Deed::Restored, &[])?;
        Ok((desk, aside))
    }
}
