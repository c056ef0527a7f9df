//! What is learned from tickets. A redacted question is a lesson if an entry answers it, and otherwise a gap.

use deskhand_rules::text::{Redacted, SafeText};
use rusqlite::{Row, params};
use serde::Serialize;
use ts_rs::TS;

use crate::{Result, Store, blob, from_json, to_json, vector};

/// An example question for an entry, and a golden case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Lesson {
    pub ticket: i64,
    pub question: Redacted,
    pub entry: String,
    /// It is `None` while the FAQ has no such entry, or has it as an internal one.
    pub title: Option<String>,
    /// Someone has read it for personal data, so it may be exported.
    pub is_reviewed: bool,
}

impl Lesson {
    pub fn case_id(ticket: i64) -> String {
        format!("learned-{ticket}")
    }

    pub fn is_case_id(id: &str) -> bool {
        id.starts_with("learned-")
    }
}

pub struct Gap {
    pub ticket: i64,
    pub question: Redacted,
    pub vector: Vec<f32>,
    /// No entry up to this version answers it.
    pub checked_up_to: i64,
}

fn question(row: &Row) -> rusqlite::Result<(i64, Redacted)> {
    Ok((row.get(0)?, from_json(row, 1)?))
}

impl Store {
    /// Replaces what the ticket taught before. The same lesson stays as it is, reviewed or not.
    pub fn learn(&self, ticket: i64, question: &Redacted, entry: &str) -> Result<()> {
        let replace = "REPLACE INTO questions (ticket, question, entry) SELECT ?1, ?2, ?3
                       WHERE NOT EXISTS (SELECT 1 FROM questions WHERE ticket = ?1 AND entry = ?3)";
        self.update(replace, params![ticket, question.as_str(), entry])
    }

    /// Removes the ticket's lesson, unless it is for one of the `kept` entries. Says whether one went.
    pub fn unlearn(&self, ticket: i64, kept: &[&str]) -> Result<bool> {
        let delete = "DELETE FROM questions WHERE ticket = ? AND entry NOTNULL AND entry NOT IN (SELECT value FROM json_each(?))";
        Ok(self.connection().execute(delete, params![ticket, to_json(&kept)])? > 0)
    }

    pub fn review_lesson(&self, ticket: i64, question: &Redacted) -> Result<()> {
        let update = "UPDATE questions SET is_reviewed = 1, question = ?1, indexed_with = iif(question = ?1, indexed_with, '')
                      WHERE ticket = ?2 AND entry NOTNULL";
        self.update(update, params![question.as_str(), ticket])
    }

    /// All of them, or an entry's. The newest come first.
    pub fn lessons(&self, entry: Option<&str>) -> Result<Vec<Lesson>> {
        let select = "SELECT ticket, json_quote(questions.question), entry, entries.question, is_reviewed
                      FROM questions LEFT JOIN entries ON id = entry AND NOT internal
                      WHERE entry = coalesce(?, entry) ORDER BY ticket DESC";
        self.select(select, [entry], |row| {
            let (ticket, question) = question(row)?;
            Ok(Lesson { ticket, question, entry: row.get(2)?, title: row.get(3)?, is_reviewed: row.get(4)? })
        })
    }

    /// The ticket's lesson or gap.
    pub fn question_of(&self, ticket: i64) -> Result<Option<Redacted>> {
        let select = "SELECT ticket, json_quote(question) FROM questions WHERE ticket = ?";
        Ok(self.select(select, [ticket], question)?.pop().map(|(_, question)| question))
    }

    /// Records what the ticket's latest draft left unanswered. A lesson stays.
    pub fn set_gap(&self, ticket: i64, question: Option<&Redacted>) -> Result<()> {
        let values = params![ticket, question.map(SafeText::as_str)];
        self.transact(|db| {
            db.execute(
                "DELETE FROM questions WHERE ticket = ? AND entry ISNULL AND question IS NOT ?",
                values,
            )?;
            db.execute("INSERT OR IGNORE INTO questions (ticket, question, checked_up_to) SELECT ?, ?, coalesce(max(version), 0) FROM entries", values).map(drop)
        })
    }

    pub fn dismiss_gaps(&self, tickets: &[i64]) -> Result<()> {
        let update = "UPDATE questions SET is_reviewed = 1 WHERE entry ISNULL AND ticket IN (SELECT value FROM json_each(?))";
        self.update(update, [to_json(&tickets)])
    }

    /// The latest `limit`, the newest first. One that is not indexed by this recipe has an empty vector.
    pub fn gaps(&self, recipe: &str, limit: u32) -> Result<Vec<Gap>> {
        let select = "SELECT ticket, json_quote(question), iif(indexed_with = ?, vector, x''), checked_up_to FROM questions JOIN tickets ON id = ticket
                      WHERE entry ISNULL AND NOT is_reviewed AND NOT folded ORDER BY ticket DESC LIMIT ?";
        self.select(select, params![recipe, limit], |row| {
            let (ticket, question) = question(row)?;
            Ok(Gap { ticket, question, vector: vector(row, 2)?, checked_up_to: row.get(3)? })
        })
    }

    /// The version and the vector of each title and example of the public entries that are newer than `version`.
    pub fn titles_since(&self, version: i64) -> Result<Vec<(i64, Vec<f32>)>> {
        let select = "SELECT version, vector FROM entries JOIN vectors ON entry = version
                      WHERE version > ? AND NOT internal AND NOT is_passage ORDER BY version";
        self.select(select, [version], |row| Ok((row.get(0)?, vector(row, 1)?)))
    }

    pub fn mark_gaps_checked(&self, version: i64) -> Result<()> {
        self.update("UPDATE questions SET checked_up_to = ?1 WHERE entry ISNULL AND checked_up_to < ?1 AND vector NOTNULL", [version])
    }

    pub fn lessons_not_indexed_with(&self, recipe: &str) -> Result<Vec<(i64, Redacted)>> {
        let select = "SELECT ticket, json_quote(question) FROM questions INDEXED BY questions_by_recipe
                      WHERE indexed_with <> ? AND entry NOTNULL";
        self.select(select, [recipe], question)
    }

    /// Stores the vector of each question that still has these words.
    pub fn index_questions(&self, indexed: &[(i64, Redacted, Vec<f32>)], recipe: &str) -> Result<()> {
        let update = "UPDATE questions SET vector = ?, indexed_with = ? WHERE ticket = ? AND question = ?";
        self.transact(|db| {
            indexed.iter().try_for_each(|(ticket, question, vector)| {
                db.prepare_cached(update)?
                    .execute(params![blob(vector), recipe, ticket, question.as_str()])
                    .map(drop)
            })
        })
    }
}
