//! What a team does about personal data: masks, a customer's rights, the audit log, keys and backups.

mod customers;
mod keys;
mod masks;
mod process;

use std::path::Path;

use deskhand_store::{Deed, Logged, files};
pub use keys::{Restoring, restore};
pub use process::{forbid_core_dumps, keep_files_private};

use crate::{Desk, Result, now};

impl Desk {
    /// A deed is logged before it is done, so that none is ever missing.
    pub(crate) fn log(&self, deed: Deed, tickets: &[i64]) -> Result<()> {
        Ok(self.store.log(&[deed], tickets, now())?)
    }

    /// The newest first.
    pub fn audit_log(&self, limit: u32) -> Result<Vec<Logged>> {
        Ok(self.store.audit_log(limit)?)
    }

    /// Writes the whole log as CSV, the oldest first.
    pub fn export_audit_log(&self, path: &Path) -> Result<()> {
        self.log_export(Deed::ExportedLog, &[], path)?;
        let rows = self.audit_log(u32::MAX)?.into_iter().rev().map(|it| {
            let tickets = it.tickets.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
            [timestamp(it.at), it.who, it.action, it.detail, tickets]
        });
        let csv = deskhand_formats::to_csv(["time", "who", "action", "detail", "tickets"], rows);
        Ok(files::create(path, &csv)?)
    }

    fn log_export(&self, deed: Deed, tickets: &[i64], path: &Path) -> Result<()> {
        files::check_new(path)?;
        self.log(deed, tickets)
    }
}

/// Unix seconds in RFC 3339, in UTC.
pub fn timestamp(at: i64) -> String {
    let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(at.max(0) as u64);
    humantime::format_rfc3339_seconds(time).to_string()
}
