//! What the insights are counted from: each ticket's fate, and the latest evaluation.

use deskhand_rules::decision::Lane;
use deskhand_rules::evaluation::Report;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Lesson, Origin, Result, Store, from_json, to_json};

/// What became of a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Unchanged,
    Edited,
    /// The customer was asked what they meant instead.
    Asked,
    /// The ticket was closed, or the reply draws on none of the draft's sources.
    Dropped,
}

/// One ticket, with no personal data.
pub struct Fate {
    pub received_at: i64,
    /// The lane and the first reason's code of Deskhand's own first decision, faults aside.
    pub lane: Option<Lane>,
    pub reason: Option<String>,
    pub had_fault: bool,
    pub outcome: Option<Outcome>,
    /// A quick draft has none, since its message waited somewhere else.
    pub seconds_to_reply: Option<i64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Evaluated {
    /// Unix seconds.
    pub made_at: i64,
    pub report: Report,
}

/// Drops the latest evaluation if one of its cases was learned from any of these tickets.
pub(crate) fn drop_report_on(db: &Connection, tickets: &[i64]) -> rusqlite::Result<()> {
    let delete = "DELETE FROM report WHERE EXISTS (SELECT 1 FROM json_each(report, '$.results')
                      WHERE value ->> 'id' IN (SELECT value FROM json_each(?)))";
    db.execute(delete, [to_json(&Vec::from_iter(tickets.iter().copied().map(Lesson::case_id)))]).map(drop)
}

impl Store {
    /// The oldest first.
    pub fn fates(&self, since: i64) -> Result<Vec<Fate>> {
        let select = "SELECT received_at, trace -> 'lane', trace ->> '$.reasons[0].code',
                             traces.id IS NOT (SELECT min(id) FROM traces WHERE ticket = tickets.id),
                             outcome, iif(origin = ?2, NULL, approved_at - coalesce(waiting_since, received_at))
                      FROM tickets LEFT JOIN traces ON traces.id =
                          (SELECT id FROM traces WHERE ticket = tickets.id AND trace ->> 'lane' <> 'fault' ORDER BY id)
                      WHERE received_at >= ?1 ORDER BY received_at";
        self.select(select, params![since, to_json(&Origin::Quick)], |row| {
            Ok(Fate {
                received_at: row.get(0)?,
                lane: from_json(row, 1)?,
                reason: row.get(2)?,
                had_fault: row.get(3)?,
                outcome: from_json(row, 4)?,
                seconds_to_reply: row.get(5)?,
            })
        })
    }

    pub fn save_report(&self, report: &Report, now: i64) -> Result<()> {
        self.update("REPLACE INTO report VALUES (1, ?, ?)", params![now, to_json(report)])
    }

    pub fn report(&self) -> Result<Option<Evaluated>> {
        let evaluated =
            |row: &rusqlite::Row| Ok(Evaluated { made_at: row.get(0)?, report: from_json(row, 1)? });
        Ok(self.select("SELECT made_at, report FROM report", [], evaluated)?.pop())
    }
}
