//! The audit log. A [`Deed`] has no field for free text, so no customer's data can enter it.

use deskhand_rules::decision::Lane;
use deskhand_rules::redact::Mask;
use rusqlite::{Connection, params};
use serde::Serialize;
use ts_rs::TS;

use crate::{Result, Store, from_json, to_json};

#[derive(Clone, Copy, Debug)]
pub enum Deed {
    Approved,
    /// A reply was approved in a lane that did not offer it for sending.
    OverrodeLane(Lane),
    /// A reply was approved with this many sentences that the check had marked.
    OverrodeCheck(usize),
    HandedBack,
    Revealed(Mask),
    Unmasked(Mask),
    Masked(Mask),
    ExportedHandoff,
    ExportedCustomer,
    ExportedLog,
    ReviewedExample,
    ExportedExamples,
    BackedUp,
    Restored,
    Erased,
    Expired {
        days: u16,
    },
    ChangedPassphrase,
    MadeRecoveryKey,
    ChangedPrivacy,
}

impl Deed {
    fn action_and_detail(self) -> (&'static str, String) {
        let fixed = |action, detail: &str| (action, detail.to_owned());
        match self {
            Self::Approved => fixed("approved", "the reply"),
            Self::OverrodeLane(lane) => ("overrode", format!("the lane {lane}")),
            Self::OverrodeCheck(count) => ("overrode", format!("the check, on {count} of the sentences")),
            Self::HandedBack => fixed("overrode", "an escalation, by handing it back"),
            Self::Revealed(mask) => ("revealed", mask.to_string()),
            Self::Unmasked(mask) => ("unmasked", mask.to_string()),
            Self::Masked(mask) => ("masked", mask.to_string()),
            Self::ExportedHandoff => fixed("exported", "the hand-off note"),
            Self::ExportedCustomer => fixed("exported", "a customer's data"),
            Self::ExportedLog => fixed("exported", "the audit log"),
            Self::ReviewedExample => fixed("approved", "a learned example for export"),
            Self::ExportedExamples => fixed("exported", "learned examples"),
            Self::BackedUp => fixed("exported", "a backup"),
            Self::Restored => fixed("restored", "a backup"),
            Self::Erased => fixed("erased", "a customer's data"),
            Self::Expired { days } => ("erased", format!("what had been idle for {days} days")),
            Self::ChangedPassphrase => fixed("changed", "the passphrase"),
            Self::MadeRecoveryKey => fixed("changed", "the recovery key"),
            Self::ChangedPrivacy => fixed("changed", "the privacy settings"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Logged {
    /// Unix seconds.
    pub at: i64,
    /// The account on this computer.
    pub who: String,
    pub action: String,
    pub detail: String,
    pub tickets: Vec<i64>,
}

pub(crate) fn log(db: &Connection, deed: Deed, tickets: &[i64], now: i64) -> rusqlite::Result<()> {
    let ((action, detail), who) = (deed.action_and_detail(), whoami::username().unwrap_or_default());
    db.prepare_cached("INSERT INTO audit (at, who, action, detail, tickets) VALUES (?, ?, ?, ?, ?)")?
        .execute(params![now, who, action, detail, to_json(&tickets)])
        .map(drop)
}

impl Store {
    pub fn log(&self, deeds: &[Deed], tickets: &[i64], now: i64) -> Result<()> {
        self.transact(|db| deeds.iter().try_for_each(|deed| log(db, *deed, tickets, now)))
    }

    /// The newest first.
    pub fn audit_log(&self, limit: u32) -> Result<Vec<Logged>> {
        self.select(
            "SELECT at, who, action, detail, tickets FROM audit ORDER BY id DESC LIMIT ?",
            [limit],
            |row| {
                Ok(Logged {
                    at: row.get(0)?,
                    who: row.get(1)?,
                    action: row.get(2)?,
                    detail: row.get(3)?,
                    tickets: from_json(row, 4)?,
                })
            },
        )
    }
}
