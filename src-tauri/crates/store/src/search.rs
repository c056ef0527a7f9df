//! Hybrid search: sqlite-vec's cosines and FTS5's BM25.

use std::collections::BTreeMap;

use deskhand_rules::entry::Embedded;
use deskhand_rules::judge::{self, Shortlist, Shortlisted};
use deskhand_rules::text::{FaqText, Redacted, SafeText};
use deskhand_rules::words;
use rusqlite::{Connection, OptionalExtension, Row, TransactionBehavior, named_params, params};

use crate::{Result, Store, blob, entries, to_json, vector as read_vector};

/// Of an entry with more passages and example questions than this, the nearest are returned.
const MOST_TEXTS: u32 = 48;

/// Texts that are no further apart than this are one question.
const SAME: f32 = 0.02;

/// The examples that a search goes without, since they are the very question that is asked.
#[derive(Clone, Debug, Default)]
pub struct Unseen {
    /// The one that was learned from this ticket.
    pub ticket: Option<i64>,
    /// Any with the text, or nearly the vector, of this golden case.
    pub case: Option<(String, Vec<f32>)>,
}

/// Takes a case's own examples out of the entries, in a transaction that is never committed.
fn hide_examples(db: &Connection, text: &str, vector: &[f32]) -> rusqlite::Result<()> {
    let delete = "DELETE FROM vectors WHERE NOT is_passage AND (text = ? OR vec_distance_cosine(vector, ?) <= ?)
                  AND id > (SELECT min(id) FROM vectors AS title WHERE title.entry = vectors.entry) RETURNING entry, text";
    let mut delete = db.prepare_cached(delete)?;
    let hidden = delete.query_map(params![text, blob(vector), SAME], |row| row.try_into())?;
    for (version, example) in hidden.collect::<rusqlite::Result<Vec<(i64, String)>>>()? {
        let mut entry = entries::by_version(db, version)?.entry;
        entry.examples.retain(|other| *other != example);
        db.execute(
            "UPDATE entries SET examples = ? WHERE version = ?",
            params![to_json(&entry.examples), version],
        )?;
        let update = "UPDATE terms SET questions = ? WHERE rowid IN (SELECT id FROM vectors WHERE entry = ?)";
        db.execute(update, params![entries::question_terms(&entry), version])?;
    }
    Ok(())
}

/// The learned examples of each entry's version, the nearest first.
fn learned(
    db: &Connection,
    vector: &[u8],
    unseen: &Unseen,
) -> rusqlite::Result<BTreeMap<i64, Vec<(i64, f32)>>> {
    let select = "SELECT version, ticket, 1 - vec_distance_cosine(vector, :vector) AS cosine
        FROM questions CROSS JOIN entries ON id = entry AND entries.indexed_with = questions.indexed_with
        WHERE ticket IS NOT :ticket AND questions.question IS NOT :text
            AND iif(:case ISNULL, 1, vec_distance_cosine(vector, :case) > :same) ORDER BY cosine DESC";
    let (text, case) = unseen.case.as_ref().map(|(text, vector)| (text, blob(vector))).unzip();
    let values = named_params! {":vector": vector, ":ticket": unseen.ticket, ":text": text, ":case": case, ":same": SAME};
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for row in db.prepare_cached(select)?.query_map(values, |row| row.try_into())? {
        let (version, ticket, cosine) = row?;
        all.entry(version).or_default().push((ticket, cosine));
    }
    Ok(all)
}

#[derive(Clone, Copy, Default)]
struct Scores {
    title: f32,
    passage: f32,
    keywords: f32,
}

impl Store {
    /// The best `limit` entries for a question and its `vector`, by [`judge::hybrid`].
    pub fn search(
        &self,
        question: &Redacted,
        vector: &[f32],
        limit: usize,
        unseen: &Unseen,
    ) -> Result<Shortlist> {
        let weights = self.weights(question)?;
        let vector = blob(vector);
        let mut connection = self.connection();
        // One snapshot, though another process may be importing.
        let behaviour = if unseen.case.is_some() {
            TransactionBehavior::Immediate
        } else {
            TransactionBehavior::Deferred
        };
        let snapshot = connection.transaction_with_behavior(behaviour)?;
        unseen.case.iter().try_for_each(|(text, vector)| hide_examples(&snapshot, text, vector))?;

        let mut found = BTreeMap::<i64, Scores>::new();
        let mut nearest = snapshot.prepare_cached(
            "SELECT entry, is_passage, 1 - min(vec_distance_cosine(vector, ?)) FROM vectors GROUP BY entry, is_passage",
        )?;
        let mut rows = nearest.query([vector])?;
        while let Some(row) = rows.next()? {
            let scores = found.entry(row.get(0)?).or_default();
            *(if row.get(1)? { &mut scores.passage } else { &mut scores.title }) = row.get(2)?;
        }

        let lessons = learned(&snapshot, vector, unseen)?;
        for (version, nearest) in &lessons {
            found.entry(*version).and_modify(|scores| scores.title = scores.title.max(nearest[0].1));
        }

        if !weights.is_empty() {
            // Terms hold only letters and digits, and the quotes keep "not" or "near" from being an operator.
            let quoted: Vec<String> = weights.keys().map(|term| format!("\"{term}\"")).collect();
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
                found.entry(version).or_default().keywords = score / *best.get_or_insert(score);
            }
        }

        let mut ranked: Vec<_> = found.into_iter().collect();
        let hybrid = |scores: &Scores| judge::hybrid(scores.title, scores.passage, scores.keywords);
        ranked.sort_by(|(_, a), (_, b)| hybrid(b).total_cmp(&hybrid(a)));
        let mut select = snapshot.prepare_cached(
            "SELECT text, vector FROM vectors WHERE entry = ? AND is_passage = ?
             ORDER BY vec_distance_cosine(vector, ?) LIMIT ?",
        )?;
        let mut entries = Vec::new();
        for (version, Scores { keywords, .. }) in ranked.into_iter().take(limit) {
            let (mut texts, mut learned) = (Vec::new(), Vec::new());
            let embedded = |row: &Row, is_passage| {
                Ok(Embedded {
                    text: FaqText::from_store(row.get(0)?),
                    is_passage,
                    vector: read_vector(row, 1)?,
                })
            };
            for is_passage in [false, true] {
                let values = params![version, is_passage, vector, MOST_TEXTS];
                for text in select.query_map(values, |row| embedded(row, is_passage))? {
                    texts.push(text?);
                }
            }
            for (ticket, _) in lessons.get(&version).into_iter().flatten().take(MOST_TEXTS as usize) {
                let mut select =
                    snapshot.prepare_cached("SELECT question, vector FROM questions WHERE ticket = ?")?;
                learned.push(select.query_row([ticket], |row| embedded(row, false))?);
            }
            entries.push(Shortlisted {
                source: entries::by_version(&snapshot, version)?,
                keywords,
                texts,
                learned,
            });
        }
        Ok(Shortlist { entries, weights })
    }

    /// Does any entry use this word?
    pub fn has_word(&self, word: &str) -> Result<bool> {
        words::terms(word).first().map_or(Ok(false), |term| Ok(self.passages_with(term)? > 0))
    }

    /// The text of a few entries that have the phrase's stems in a row.
    pub fn texts_with(&self, phrase: &str) -> Result<Vec<String>> {
        let select = "SELECT concat_ws(char(10), question, examples, answer) FROM entries WHERE version IN
            (SELECT DISTINCT entry FROM terms JOIN vectors ON id = terms.rowid WHERE terms MATCH ? LIMIT 6)";
        let terms = words::terms(&phrase.replace('-', " ")).join(" ");
        self.select(select, [format!("\"{terms}\"")], |row| row.get(0))
    }

    /// The stems of the FAQ's words that start with a letter.
    pub fn terms_starting(&self, letter: char) -> Result<Vec<String>> {
        let select = "SELECT term FROM term_counts WHERE term >= ?1 AND term < char(unicode(?1) + 1)";
        self.select(select, [letter.to_string()], |row| row.get(0))
    }

    /// Does a public entry have these very characters, in any letter case?
    pub fn publishes(&self, text: &str) -> Result<bool> {
        let select = "SELECT 1 FROM entries WHERE NOT internal AND instr(lower(answer), lower(?)) LIMIT 1";
        Ok(!self.select(select, [text], |_| Ok(()))?.is_empty())
    }

    /// Each term of the question, with its inverse document frequency.
    fn weights(&self, question: &Redacted) -> Result<BTreeMap<String, f32>> {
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
