//! The store: one SQLCipher file, with full-text and vector search.

mod audit;
mod backup;
mod browse;
mod customers;
mod entries;
mod figures;
pub mod files;
mod history;
mod keys;
mod notes;
mod questions;
mod queue;
mod rosters;
mod search;
#[cfg(test)]
mod tests;
mod tickets;
mod versions;
mod watched;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

pub use audit::{Deed, Logged};
pub use backup::{Enclosed, Restored};
pub use browse::{Order, Shelved};
pub use customers::Held;
pub use entries::{Indexed, Revision};
pub use figures::{Evaluated, Fate, Outcome};
pub use history::{Memory, Traced, Turn};
use keys::Keys;
pub use keys::propose_recovery_key;
pub use notes::Note;
pub use questions::{Gap, Lesson};
pub use queue::{Listing, Place, Queue, Queued};
use rusqlite::{Connection, Params, Row};
use rusqlite_migration::{M, Migrations};
pub use search::Unseen;
pub use tickets::{Message, NewTicket, Origin, Ticket};
pub use versions::{Moment, Version};
pub use watched::{Filed, Reading, Watched};

const DATABASE: &str = "deskhand.db";
const KEYS: &str = "deskhand.keys";
const MIGRATIONS: &[M] = &[
    M::up(include_str!("../migrations/0001_entries_and_tickets.sql")),
    M::up(include_str!("../migrations/0002_conversations_and_traces.sql")),
    M::up(include_str!("../migrations/0003_queue_notes_and_reports.sql")),
    M::up(include_str!("../migrations/0004_rosters_and_audit.sql")),
    M::up(include_str!("../migrations/0005_versions_and_learning.sql")),
];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no system keychain is available, so the new store needs a passphrase")]
    NeedsNewPassphrase,
    #[error("the store is locked, and needs its passphrase or its recovery key")]
    NeedsPassphrase,
    #[error("that is not the store's passphrase or recovery key")]
    WrongPassphrase,
    #[error("{0} is missing or damaged, and the store cannot be opened without it; restore it from a backup")]
    KeysLost(PathBuf),
    #[error("{0} is damaged, or does not belong with the key file beside it; restore both from a backup")]
    Damaged(PathBuf),
    #[error("the store was written by a newer Deskhand; upgrade to open it")]
    TooNew,
    #[error("a passphrase cannot be empty")]
    EmptyPassphrase,
    #[error("{0} does not open with that passphrase, or is not a whole Deskhand backup; nothing was changed")]
    NotABackup(PathBuf),
    #[error("the backup {0} is damaged; nothing was changed")]
    BackupDamaged(PathBuf),
    #[error("another Deskhand has the store open; close it and try again")]
    InUse,
    #[error(
        "the tickets are erased, but the store's file could not be rewritten ({0}); the next start tries again"
    )]
    NotScrubbed(String),
    #[error("{0} already exists; choose another name")]
    Exists(PathBuf),
    #[error("there is no ticket {0}")]
    NoTicket(i64),
    #[error("cannot use {0}: {1}")]
    File(PathBuf, std::io::Error),
    #[error("the store failed: {0}")]
    Sqlite(#[from] rusqlite::Error),
    #[error("the store could not be upgraded: {0}")]
    Migration(#[from] rusqlite_migration::Error),
}

pub type Result<T> = std::result::Result<T, Error>;

pub struct Store {
    connection: Mutex<Connection>,
    keys: Option<Keys>,
    /// Dropped last.
    _lock: Option<std::fs::File>,
}

impl Store {
    pub fn exists(folder: &Path) -> bool {
        folder.join(DATABASE).exists() || folder.join(KEYS).exists()
    }

    /// Opens the store in `folder`, creating it if there is none. Without a passphrase, the system
    /// keychain is used.
    pub fn open(folder: &Path, passphrase: Option<&str>) -> Result<Self> {
        let (key_file, passphrase) = (folder.join(KEYS), passphrase.filter(|it| !it.is_empty()));
        let keys = if Self::exists(folder) {
            Keys::unlock(&key_file, passphrase)?
        } else {
            Keys::create(&key_file, passphrase)?
        };
        let lock = files::lock(folder)?;
        lock.lock_shared().map_err(files::failed(folder))?;
        let connection = open_encrypted(&folder.join(DATABASE), &keys)?;
        Ok(Self { _lock: Some(lock), ..Self::prepare(connection, Some(keys))? })
    }

    /// A store that leaves nothing behind.
    pub fn in_memory() -> Result<Self> {
        Self::prepare(connect(Path::new(":memory:"))?, None)
    }

    pub fn is_in_memory(&self) -> bool {
        self.keys.is_none()
    }

    pub fn has_recovery_key(&self) -> Result<bool> {
        self.keys.as_ref().map_or(Ok(false), Keys::has_recovery_key)
    }

    /// Replaces any earlier one. A store in memory has no keys, and ignores it.
    pub fn set_recovery_key(&self, key: &str) -> Result<()> {
        self.keys.iter().try_for_each(|keys| keys.set_recovery_key(key))
    }

    /// The same for the passphrase.
    pub fn set_passphrase(&self, passphrase: &str) -> Result<()> {
        self.keys.iter().try_for_each(|keys| keys.set_passphrase(passphrase))
    }

    fn prepare(mut connection: Connection, keys: Option<Keys>) -> Result<Self> {
        // The cache is large enough to keep the vectors of some 20,000 entries decrypted.
        connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -200000;")?;
        connection.set_transaction_behavior(rusqlite::TransactionBehavior::Immediate);
        let migrations = Migrations::from_slice(MIGRATIONS);
        if migrations.pending_migrations(&connection)? < 0 {
            return Err(Error::TooNew);
        }
        migrations.to_latest(&mut connection)?;
        Ok(Self { connection: Mutex::new(connection), keys, _lock: None })
    }

    /// Changes whenever another program has written to the store.
    pub fn outside_version(&self) -> Result<i64> {
        Ok(self.connection().pragma_query_value(None, "data_version", |row| row.get(0))?)
    }

    fn select<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self
            .connection()
            .prepare_cached(sql)?
            .query_map(values, read)?
            .collect::<rusqlite::Result<_>>()?)
    }

    fn update(&self, sql: &str, values: impl Params) -> Result<()> {
        Ok(self.connection().prepare_cached(sql)?.execute(values).map(drop)?)
    }

    fn transact<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        let mut connection = self.connection();
        let transaction = connection.transaction()?;
        let result = work(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        // A transaction that a panic interrupted has been rolled back.
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn open_encrypted(database: &Path, keys: &Keys) -> Result<Connection> {
    // SQLite gives its journal the permissions of the database. Closing a file that is already open
    // here would release SQLite's locks on it.
    if !database.exists() {
        files::touch(database)?;
    }
    let connection = connect(database)?;
    connection.pragma_update(None, "key", &*keys.sqlcipher_key())?;
    match connection.pragma_update(None, "journal_mode", "WAL") {
        Err(error) if error.sqlite_error_code() == Some(rusqlite::ErrorCode::NotADatabase) => {
            Err(Error::Damaged(database.to_owned()))
        }
        other => Ok(other.map(|()| connection)?),
    }
}

#[allow(unsafe_code)]
fn connect(path: &Path) -> Result<Connection> {
    static SQLITE_VEC: Once = Once::new();
    SQLITE_VEC.call_once(|| {
        use rusqlite::auto_extension::RawAutoExtension;
        // SAFETY: this is an SQLite extension's entry point, which its crate declares without arguments.
        unsafe {
            let init =
                std::mem::transmute::<*const (), RawAutoExtension>(sqlite_vec::sqlite3_vec_init as *const ());
            rusqlite::ffi::sqlite3_auto_extension(Some(init));
        }
    });
    let connection = Connection::open(path)?;
    connection.pragma_update(None, "cipher_log_level", "NONE")?;
    connection.busy_timeout(Duration::from_secs(30))?;
    Ok(connection)
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data")
}

fn vector(row: &Row, column: usize) -> rusqlite::Result<Vec<f32>> {
    Ok(bytemuck::pod_collect_to_vec(row.get_ref(column)?.as_blob()?))
}

fn blob(vector: &[f32]) -> &[u8] {
    bytemuck::cast_slice(vector)
}

/// Reads a column of JSON, in which SQL's null is JSON's.
fn from_json<T: serde::de::DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get::<_, Option<String>>(column)?.as_deref().unwrap_or("null")).map_err(
        |error| rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into()),
    )
}
