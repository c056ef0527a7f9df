//! Makes `models/judge.toml` from labelled sets.

use std::path::{Path, PathBuf};

use deskhand_formats::Faq;
use deskhand_rules::fit::{self, Example, Outcome};
use serde::Deserialize;

use crate::{Desk, Error, Folders, Result, settings};

/// Every third entry is left out, so that the judge meets near misses that have no right answer.
const LEFT_OUT: usize = 3;
/// No set may outweigh the others.
const MOST_QUESTIONS: usize = 250;

#[derive(Deserialize)]
struct Labelled {
    message: String,
    relevant: Vec<String>,
}

pub struct Fitted {
    /// The weights, as TOML.
    pub weights: String,
    /// For each set, how weights that were fitted on the others alone do on it.
    pub held_out: Vec<Outcome>,
}

/// Each set is a folder with `queries.jsonl`, and its FAQ in `kb.jsonl` or `faq/`.
pub fn fit(folders: &Folders, paths: &[PathBuf], progress: &mut dyn FnMut(usize, usize)) -> Result<Fitted> {
    let sets = paths.iter().map(|set| examples(folders, set, progress)).collect::<Result<Vec<_>>>()?;
    let ready = settings::thresholds(folders)?.ready;
    let held_out = (0..sets.len()).map(|n| {
        let others = sets[..n].iter().chain(&sets[n + 1..]).flatten();
        fit::test(&fit::fit(others), &sets[n], ready)
    });
    let names: Vec<_> = paths.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy())).collect();
    let table = toml::to_string(&fit::fit(sets.iter().flatten())).map_err(Error::failed)?;
    let weights = format!("# Made by `deskhand fit` from these sets: {}.\n{table}", names.join(", "));
    Ok(Fitted { weights, held_out: held_out.collect() })
}

fn examples(folders: &Folders, set: &Path, progress: &mut dyn FnMut(usize, usize)) -> Result<Vec<Example>> {
    let path = set.join("queries.jsonl");
    let refuse = |problem: &dyn std::fmt::Display| Error::refused(format!("{}: {problem}", path.display()));
    let text = std::fs::read_to_string(&path).map_err(|error| refuse(&error))?;
    let all = serde_json::Deserializer::from_str(&text)
        .into_iter()
        .collect::<serde_json::Result<Vec<Labelled>>>()
        .map_err(|error| refuse(&error))?;
    let questions: Vec<_> = all.iter().step_by(all.len().div_ceil(MOST_QUESTIONS).max(1)).collect();

    let mut faq =
        Faq::read(&[if set.join("faq").is_dir() { set.join("faq") } else { set.join("kb.jsonl") }])?;
    faq.entries = (1..)
        .zip(std::mem::take(&mut faq.entries))
        .filter(|(n, _)| n % LEFT_OUT != 0)
        .map(|(_, entry)| entry)
        .collect();
    let desk = Desk::throw_away(folders)?;
    desk.import(faq, progress)?;

    let example = |(n, question): (usize, &&Labelled)| {
        progress(n + 1, questions.len());
        let matches = desk.search(&question.message)?.into_iter();
        let (candidates, answers) =
            matches.map(|found| (found.signals, question.relevant.contains(&found.candidate.entry))).unzip();
        Ok(Example { candidates, answers })
    };
    questions.iter().enumerate().map(example).collect()
}
