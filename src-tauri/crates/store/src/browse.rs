//! The entries as a list to browse and compare.

use deskhand_rules::words;
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Result, Store, to_json, vector};

const SHELVED: &str =
    "SELECT id, question, internal, (SELECT count(*) FROM citations WHERE entry = id) AS uses FROM entries";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Shelved {
    pub id: String,
    pub title: String,
    pub internal: bool,
    /// How many approved replies draw on it.
    pub uses: u32,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Title,
    MostUsed,
    LeastUsed,
    Latest,
}

fn shelved(row: &Row) -> rusqlite::Result<Shelved> {
    Ok(Shelved { id: row.get(0)?, title: row.get(1)?, internal: row.get(2)?, uses: row.get(3)? })
}

impl Store {
    /// The first `limit` entries that have every word of `search`.
    pub fn browse(&self, search: &str, order: Order, limit: u32) -> Result<Vec<Shelved>> {
        let order = match order {
            Order::Title => "question COLLATE NOCASE",
            Order::MostUsed => "uses DESC",
            Order::LeastUsed => "uses",
            Order::Latest => "version DESC",
        };
        let select = format!(
            "{SHELVED} WHERE NOT EXISTS (SELECT 1 FROM json_each(?)
                WHERE NOT instr(lower(concat_ws(' ', entries.id, question, answer, examples, tags, iif(internal, 'internal', ''))), lower(value)))
             ORDER BY {order}, question COLLATE NOCASE LIMIT ?"
        );
        let search = words::collapse_spaces(search);
        self.select(&select, params![to_json(&Vec::from_iter(search.split_whitespace())), limit], shelved)
    }

    pub fn shelved(&self, id: &str) -> Result<Option<Shelved>> {
        Ok(self.select(&format!("{SHELVED} WHERE id = ?"), [id], shelved)?.pop())
    }

    /// Each entry's id, and the sum of its passages' vectors.
    pub fn entry_vectors(&self) -> Result<Vec<(String, Vec<f32>)>> {
        let select = "SELECT entries.id, vector FROM entries JOIN vectors ON entry = version WHERE is_passage ORDER BY version";
        let mut all = self.select(select, [], |row| Ok((row.get::<_, String>(0)?, vector(row, 1)?)))?;
        all.dedup_by(|(id, next), (kept, sum)| {
            sum.iter_mut().zip(next).filter(|_| id == kept).for_each(|(sum, part)| *sum += *part);
            id == kept
        });
        Ok(all)
    }
}
