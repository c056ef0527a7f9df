//! Hybrid search: sqlite-vec's cosines and FTS5's BM25.

use std::collections::BTreeMap;

use deskhand_rules::entry::Source;
use deskhand_rules::judge::Signals;
use deskhand_rules::text::{FaqText, Redacted, SafeText};
use deskhand_rules::words;
use rusqlite::{OptionalExtension, TransactionBehavior};

use crate::{Result, Store, entries};

pub struct Hit {
    pub source: Source,
    /// The entry's nearest passage.
    pub passage: FaqText,
    /// All but the reranker's.
    pub signals: Signals,
}

impl Store {
    /// The best `limit` entries for a question and its `vector`, by [`Signals::hybrid`].
    pub fn search(&self, question: &Redacted, vector: &[f32], limit: usize) -> Result<Vec<Hit>> {
        let rarity = self.rarity(question)?;
        let mut connection = self.connection();
        // One snapshot, though another process may be importing.
        let snapshot = connection.transaction_with_behavior(TransactionBehavior::Deferred)?;

        let mut found = BTreeMap::<i64, (Signals, i64)>::new();
        let mut nearest = snapshot.prepare_cached(
            "SELECT entry, is_passage, id, 1 - min(vec_distance_cosine(vector, ?)) FROM vectors GROUP BY entry, is_passage",
        )?;
        let mut rows = nearest.query([bytemuck::cast_slice::<f32, u8>(vector)])?;
        while let Some(row) = rows.next()? {
            let (signals, passage) = found.entry(row.get(0)?).or_default();
            if row.get(1)? {
                (*passage, signals.passage) = (row.get(2)?, row.get(3)?);
            } else {
                signals.title = row.get(3)?;
            }
        }

        if !rarity.is_empty() {
            // Terms hold only letters and digits, and the quotes keep "not" or "near" from being an operator.
            let quoted: Vec<String> = rarity.iter().map(|(term, _)| format!("\"{term}\"")).collect();
            let mut matching = snapshot.prepare_cached(
                "SELECT entry, min(rank) AS score
                 FROM (SELECT rowid AS id, rank FROM terms WHERE terms MATCH ? ORDER BY rank LIMIT 500)
                 JOIN vectors USING (id) GROUP BY entry ORDER BY score",
            )?;
            let mut best = None;
            for row in
                matching.query_map([quoted.join(" OR ")], |row| Ok((row.get(0)?, row.get::<_, f32>(1)?)))?
            {
                let (version, score) = row?;
                found.entry(version).or_default().0.keywords = score / *best.get_or_insert(score);
            }
        }

        let mut ranked: Vec<_> = found.into_iter().collect();
        ranked.sort_by(|(_, (a, _)), (_, (b, _))| b.hybrid().total_cmp(&a.hybrid()));
        let hit = |(version, (mut signals, passage)): (i64, (Signals, i64))| {
            let source = entries::by_version(&snapshot, version)?;
            let text =
                snapshot.query_row("SELECT text FROM vectors WHERE id = ?", [passage], |row| row.get(0))?;
            signals.compare_words(&rarity, &source.entry.full_text());
            Ok(Hit { source, passage: FaqText::from_store(text), signals })
        };
        ranked.into_iter().take(limit).map(hit).collect()
    }

    /// Does any entry use this word?
    pub fn has_word(&self, word: &str) -> Result<bool> {
        words::terms(word).first().map_or(Ok(false), |term| Ok(self.passages_with(term)? > 0))
    }

    /// Each term of the question, with its inverse document frequency.
    fn rarity(&self, question: &Redacted) -> Result<Vec<(String, f32)>> {
        let passages: u32 =
            self.connection()
                .query_row("SELECT count(*) FROM vectors WHERE is_passage", [], |row| row.get(0))?;
        let weigh = |term: String| {
            let weight = ((passages as f32 + 1.0) / (self.passages_with(&term)? as f32 + 0.5)).ln();
            Ok((term, weight))
        };
        words::term_set(question.as_str()).into_iter().map(weigh).collect()
    }

    fn passages_with(&self, term: &str) -> Result<u32> {
        let connection = self.connection();
        let mut count = connection.prepare_cached("SELECT doc FROM term_counts WHERE term = ?")?;
        Ok(count.query_row([term], |row| row.get(0)).optional()?.unwrap_or(0))
    }
}
