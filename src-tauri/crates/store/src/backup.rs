//! A backup: the whole store as one SQLCipher file, under a passphrase of its own.

use std::path::{Path, PathBuf};

use rusqlite::Connection;

use crate::keys::Keys;
use crate::{DATABASE, Error, KEYS, MIGRATIONS, Result, Store, connect, files, open_encrypted};

/// "DHBK", which tells a backup from any other database under the same passphrase.
const APPLICATION_ID: i32 = 0x4448_424b;

/// A file of settings that travels with the store: its name, and its text.
pub type Enclosed = (String, String);

/// A backup that has been read whole into a new store, which is not yet in its place.
pub struct Restored {
    staging: tempfile::TempDir,
    folder: PathBuf,
    enclosed: Vec<String>,
    /// What opens the new store, unless the keychain does.
    pub passphrase: Option<String>,
}

fn attach(db: &Connection, path: &Path, passphrase: &str) -> rusqlite::Result<()> {
    db.execute("ATTACH ? AS backup KEY ?", [&*path.to_string_lossy(), passphrase]).map(drop)
}

fn pragma(db: &Connection, schema: &str, name: &str) -> rusqlite::Result<i32> {
    db.pragma_query_value(Some(schema), name, |row| row.get(0))
}

/// SQLCipher's export leaves out the number of the format.
fn copy(db: &Connection, to: &str, from: &str) -> rusqlite::Result<()> {
    db.query_row("SELECT sqlcipher_export(?, ?)", [to, from], |_| Ok(()))?;
    db.pragma_update(Some(to), "user_version", pragma(db, from, "user_version")?)
}

/// Reads every page, each of which carries its own authentication code.
fn verify(path: &Path, passphrase: &str) -> Result<()> {
    std::fs::File::open(path).map_err(files::failed(path))?;
    let db = connect(Path::new(":memory:"))?;
    let opened = attach(&db, path, passphrase).and_then(|()| pragma(&db, "backup", "application_id"));
    let check = || db.query_row("PRAGMA backup.integrity_check", [], |row| row.get::<_, String>(0));
    if passphrase.is_empty() || opened != Ok(APPLICATION_ID) {
        Err(Error::NotABackup(path.to_owned()))
    } else if pragma(&db, "backup", "user_version")? as usize > MIGRATIONS.len() {
        Err(Error::TooNew)
    } else if check().as_deref() != Ok("ok") {
        Err(Error::BackupDamaged(path.to_owned()))
    } else {
        Ok(())
    }
}

impl Store {
    /// Writes a backup, reads it back, and only then gives it its name. No file is replaced.
    pub fn back_up(&self, path: &Path, passphrase: &str, enclosed: &[Enclosed]) -> Result<()> {
        // With an empty key, SQLCipher would write a plain database.
        if passphrase.is_empty() {
            return Err(Error::EmptyPassphrase);
        }
        let staged = files::stage(path, b"")?;
        let mut db = self.connection();
        attach(&db, staged.path(), passphrase)?;
        let written = db.transaction().and_then(|snapshot| {
            copy(&snapshot, "backup", "main")?;
            snapshot.pragma_update(Some("backup"), "application_id", APPLICATION_ID)?;
            snapshot.execute("CREATE TABLE backup.enclosed (name TEXT, text TEXT)", [])?;
            for (name, text) in enclosed {
                snapshot.execute("INSERT INTO backup.enclosed VALUES (?, ?)", [name, text])?;
            }
            snapshot.commit()
        });
        db.execute_batch("DETACH backup")?;
        drop(db);
        written?;
        verify(staged.path(), passphrase)?;
        files::keep_new(staged, path)
    }
}

impl Restored {
    /// Reads a backup into a new store that is locked as any new one is: by `own_passphrase`, or else
    /// by the keychain, or else by the backup's `passphrase`. Of its settings, only files of the given
    /// `names` are taken. Nothing in `folder` changes.
    pub fn read(
        folder: &Path,
        path: &Path,
        passphrase: &str,
        own_passphrase: Option<&str>,
        names: &[&str],
    ) -> Result<Self> {
        let path = &std::path::absolute(path).map_err(files::failed(path))?;
        verify(path, passphrase)?;
        files::create_folder(folder)?;
        let staging =
            tempfile::TempDir::with_prefix_in(".restoring-", folder).map_err(files::failed(folder))?;
        let key_file = staging.path().join(KEYS);
        let (keys, own) = match Keys::create(&key_file, own_passphrase) {
            Err(Error::NeedsNewPassphrase) => (Keys::create(&key_file, Some(passphrase))?, Some(passphrase)),
            created => (created?, own_passphrase),
        };
        let db = open_encrypted(&staging.path().join(DATABASE), &keys)?;
        attach(&db, path, passphrase)?;
        copy(&db, "main", "backup")?;
        let mut enclosed = Vec::new();
        for row in db.prepare("SELECT name, text FROM main.enclosed")?.query_map([], |row| row.try_into())? {
            let (name, text): Enclosed = row?;
            if names.contains(&name.as_str()) {
                files::replace(&staging.path().join(&name), text.as_bytes())?;
                enclosed.push(name);
            }
        }
        db.execute_batch("DETACH backup; DROP TABLE enclosed;")?;
        db.close().map_err(|(_, error)| error)?;
        Ok(Self { staging, folder: folder.to_owned(), enclosed, passphrase: own.map(str::to_owned) })
    }

    /// Moves the new store into its place. Whatever was there goes to a folder beside it, which is returned.
    pub fn install(&self, now: i64) -> Result<Option<PathBuf>> {
        let lock = files::lock(&self.folder)?;
        lock.try_lock().map_err(|_| Error::InUse)?;
        let names = || self.enclosed.iter().map(String::as_str).chain([DATABASE, KEYS]);
        let journals = ["-wal", "-shm"].map(|ending| format!("{DATABASE}{ending}"));
        // The keys leave first and come last, so that a move that stops halfway is never taken for an empty store.
        let mut old: Vec<&str> = names().rev().chain(journals.iter().map(String::as_str)).collect();
        old.retain(|name| self.folder.join(name).exists());
        let aside = (now..).map(|n| self.folder.join(format!("replaced-{n}"))).find(|path| !path.exists());
        let aside = aside.filter(|_| !old.is_empty());
        let shift = |name: &str, from: &Path, to: &Path| {
            std::fs::rename(from.join(name), to.join(name)).map_err(files::failed(to))
        };
        if let Some(aside) = &aside {
            files::create_folder(aside)?;
            old.into_iter().try_for_each(|name| shift(name, &self.folder, aside))?;
        }
        names().try_for_each(|name| shift(name, self.staging.path(), &self.folder))?;
        Ok(aside)
    }
}
