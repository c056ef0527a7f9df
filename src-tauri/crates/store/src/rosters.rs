//! Each conversation's roster of masked values, and the index of them.

use std::collections::BTreeMap;

use deskhand_rules::redact::Roster;
use rusqlite::{Connection, OptionalExtension, params};
use serde_json::Value;

use crate::{Message, Result, Store, figures, from_json, to_json};

/// The fields of a trace, a decision and a memory that hold a customer's redacted words.
const REDACTED_FIELDS: [&str; 6] = ["message", "verdict", "detail", "handoff", "subject", "question"];

fn read(db: &Connection, conversation: &str) -> rusqlite::Result<Option<Roster>> {
    let mut select = db.prepare_cached("SELECT roster FROM rosters WHERE conversation = ?")?;
    select.query_row([conversation], |row| from_json(row, 0)).optional()
}

/// A conversation that has been erased in the meantime gets none.
fn write(db: &Connection, conversation: &str, roster: &Roster) -> rusqlite::Result<()> {
    db.prepare_cached("DELETE FROM rosters WHERE conversation = ?")?.execute([conversation])?;
    let insert = "INSERT INTO rosters SELECT conversation, ?, ? FROM queue WHERE conversation = ?";
    if db.prepare_cached(insert)?.execute(params![roster.customer(), to_json(roster), conversation])? > 0 {
        db.prepare_cached("INSERT INTO fingerprints SELECT key, ?, value FROM json_each(?)")?
            .execute([conversation, &to_json(&roster.fingerprints())])?;
    }
    Ok(())
}

fn rewrite(json: &mut Value, is_redacted: bool, mask: &dyn Fn(&str) -> String) {
    match json {
        Value::String(text) if is_redacted => *text = mask(text),
        Value::Array(items) => items.iter_mut().for_each(|item| rewrite(item, false, mask)),
        Value::Object(fields) => {
            fields
                .iter_mut()
                .for_each(|(name, it)| rewrite(it, REDACTED_FIELDS.contains(&name.as_str()), mask));
        }
        _ => {}
    }
}

impl Store {
    pub fn roster(&self, conversation: &str) -> Result<Roster> {
        Ok(read(&self.connection(), conversation)?.unwrap_or_default())
    }

    /// Saves the `new` roster, and says so, unless the stored one is no longer `old`.
    pub fn swap_roster(&self, conversation: &str, old: &Roster, new: &Roster) -> Result<bool> {
        self.transact(|db| {
            let is_current = read(db, conversation)?.unwrap_or_default() == *old;
            if is_current { write(db, conversation, new).map(|()| true) } else { Ok(false) }
        })
    }

    /// The messages of the conversations that have no roster, as in a store of an earlier format.
    pub fn without_roster(&self) -> Result<BTreeMap<String, Vec<Message>>> {
        let select = "SELECT conversation, name, message FROM tickets WHERE conversation IN
                      (SELECT conversation FROM queue EXCEPT SELECT conversation FROM rosters) ORDER BY id";
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for (key, name, message) in self.select(select, [], |row| row.try_into())? {
            all.entry(key).or_default().push(Message { name, message, spoken: false });
        }
        Ok(all)
    }

    /// Leaves any roster that there already is.
    pub fn add_rosters(&self, rosters: &[(String, Roster)]) -> Result<()> {
        self.transact(|db| {
            rosters.iter().try_for_each(|(key, roster)| {
                read(db, key)?.map_or_else(|| write(db, key, roster), |_| Ok(()))
            })
        })
    }

    /// Those of the fingerprints that only other customers have. Two conversations are one customer's
    /// if they have the same name and a fingerprint in common, which a full name is by itself.
    pub fn of_others(&self, conversation: &str, prints: &[&str]) -> Result<Vec<String>> {
        let select = "SELECT fingerprint FROM fingerprints AS found JOIN rosters USING (conversation)
            WHERE fingerprint IN (SELECT value FROM json_each(?2)) GROUP BY fingerprint
            HAVING NOT max(conversation = ?1 OR coalesce(customer = (SELECT customer FROM rosters WHERE conversation = ?1), 0)
                AND EXISTS (SELECT 1 FROM fingerprints AS ours JOIN fingerprints AS theirs USING (fingerprint)
                            WHERE ours.conversation = ?1 AND theirs.conversation = found.conversation))";
        self.select(select, [conversation, &to_json(&prints)], |row| row.get(0))
    }

    /// Applies a new `mask` to the redacted text that a conversation's traces, decisions and questions already hold.
    pub fn mask_records(&self, conversation: &str, mask: &dyn Fn(&str) -> String) -> Result<()> {
        self.transact(|db| {
            for (table, column, ticket) in
                [("traces", "trace", "ticket"), ("tickets", "decision", "id"), ("tickets", "memory", "id")]
            {
                let select = format!(
                    "SELECT id, {column} FROM {table} WHERE {column} NOTNULL
                     AND {ticket} IN (SELECT id FROM tickets WHERE conversation = ?)"
                );
                let mut select = db.prepare(&select)?;
                let rows = select.query_map([conversation], |row| Ok((row.get(0)?, from_json(row, 1)?)))?;
                for (id, mut json) in rows.collect::<rusqlite::Result<Vec<(i64, Value)>>>()? {
                    rewrite(&mut json, false, mask);
                    db.execute(
                        &format!("UPDATE {table} SET {column} = ? WHERE id = ?"),
                        params![to_json(&json), id],
                    )?;
                }
            }
            let select = "SELECT ticket, question FROM questions JOIN tickets ON id = ticket WHERE conversation = ?";
            let mut select = db.prepare(select)?;
            let questions = select.query_map([conversation], |row| row.try_into())?;
            for (ticket, question) in questions.collect::<rusqlite::Result<Vec<(i64, String)>>>()? {
                let update = "UPDATE questions SET question = ?1, indexed_with = '', vector = NULL WHERE ticket = ?2 AND question <> ?1";
                if db.execute(update, params![mask(&question), ticket])? > 0 {
                    figures::drop_report_on(db, &[ticket])?;
                }
            }
            Ok(())
        })
    }
}
