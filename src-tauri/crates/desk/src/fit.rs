//! Makes the weights in `models/judge` from labelled sets.

use std::path::{Path, PathBuf};

use deskhand_formats::{Cases, Faq};
use deskhand_rules::evaluation::Case;
use deskhand_rules::judge::fit::{self, Example, Outcome};
use deskhand_rules::route::Thresholds;
use deskhand_rules::text::Redacted;

use crate::{Desk, Error, Folders, Result};

/// One of this many parts of the FAQ is left out at a time, so that the judge meets near misses.
const PARTS: usize = 4;
const MOST_QUESTIONS: usize = 400;
/// A set of more questions than this weighs no more.
const FULL_WEIGHT: f32 = 200.0;

pub struct Fitted {
    /// The weights, as TOML.
    pub weights: String,
    /// For each set, how weights that were fitted on the others alone do on it.
    pub held_out: Vec<Outcome>,
}

/// Each set is a folder with `queries.jsonl`, and its FAQ in `kb.jsonl` or `faq/`. Those in
/// `ranking_paths` teach only the ranking.
pub fn fit(
    folders: &Folders,
    paths: &[PathBuf],
    ranking_paths: &[PathBuf],
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Fitted> {
    let mut sets = Vec::new();
    for path in paths.iter().chain(ranking_paths) {
        sets.push(examples(folders, path, !paths.contains(path), progress)?);
    }
    let held_out = (0..sets.len()).map(|n| {
        let others: Vec<_> = sets[..n].iter().chain(&sets[n + 1..]).flatten().collect();
        fit::test(&fit::fit(&others), &sets[n], Thresholds::default().ready)
    });
    let names =
        paths.iter().chain(ranking_paths).filter_map(|path| Some(path.file_name()?.to_string_lossy()));
    let table =
        toml::to_string(&fit::fit(&sets.iter().flatten().collect::<Vec<_>>())).map_err(Error::failed)?;
    let weights =
        format!("# Made by `deskhand fit` from: {}.\n{table}", names.collect::<Vec<_>>().join(", "));
    Ok(Fitted { weights, held_out: held_out.collect() })
}

/// Each question is asked twice: without the part that holds its answer, and without another part.
fn examples(
    folders: &Folders,
    set: &Path,
    ranks_only: bool,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Vec<Example>> {
    let all = Cases::read(&[set.join("queries.jsonl")])?.cases;
    let cases: Vec<&Case> = all.iter().step_by(all.len().div_ceil(MOST_QUESTIONS)).collect();
    let entries =
        Faq::read(&[if set.join("faq").is_dir() { set.join("faq") } else { set.join("kb.jsonl") }])?.entries;
    let desk = Desk::as_shipped(folders)?;
    desk.put(entries.clone(), progress)?;
    let questions = cases.iter().map(|case| desk.query(&case.message)).collect::<Result<Vec<Redacted>>>()?;

    let part_of = |n: usize| {
        let answer = entries.iter().position(|entry| cases[n].entries().any(|id| *id == entry.id));
        answer.unwrap_or(n) % PARTS
    };
    let weight = (FULL_WEIGHT / cases.len() as f32).min(1.0) / PARTS as f32;
    let mut examples = Vec::new();
    for part in 0..PARTS {
        let left_out: Vec<_> =
            entries.iter().skip(part).step_by(PARTS).filter(|_| !ranks_only).cloned().collect();
        left_out.iter().try_for_each(|entry| desk.remove_entry(&entry.id))?;
        for (n, (case, question)) in cases.iter().zip(&questions).enumerate() {
            progress(part * cases.len() + n, PARTS * cases.len());
            // The second asking stands for every part that keeps the answer.
            let askings = match (part_of(n) + PARTS - part) % PARTS {
                0 if ranks_only => PARTS,
                0 => 1,
                1 if !ranks_only => PARTS - 1,
                _ => continue,
            };
            let hits = desk.retrieve(question, &Default::default())?.hits;
            examples.push(Example {
                candidates: hits.iter().map(|hit| hit.signals).collect(),
                answers: hits.iter().map(|hit| case.entries().any(|id| *id == hit.source.entry.id)).collect(),
                is_answerable: case.entries().any(|id| left_out.iter().all(|entry| entry.id != *id)),
                weight: weight * askings as f32,
                ranks_only,
            });
        }
        desk.put(left_out, &mut |_, _| {})?;
    }
    Ok(examples)
}
