//! What was installed, so that a missing or damaged file is noticed before it is loaded.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead};
use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

const FILE: &str = "installed.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ModelState")]
pub enum State {
    Ready,
    Missing,
    Damaged,
}

impl std::fmt::Display for State {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Serialize, Deserialize)]
struct Installed {
    size: u64,
    modified: SystemTime,
    sha256: String,
}

/// Whether to read every file, or only those that were touched since they were last read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Quick,
    Full,
}

pub(super) fn sha256(path: &Path) -> io::Result<String> {
    let mut reader = io::BufReader::with_capacity(1 << 20, File::open(path)?);
    let mut hasher = Sha256::new();
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hasher.update(chunk);
        let read = chunk.len();
        reader.consume(read);
    }
    Ok(hex::encode(hasher.finalize()))
}

pub(super) fn write(folder: &Path) -> io::Result<()> {
    let mut files = BTreeMap::new();
    for file in fs::read_dir(folder)? {
        let (file, metadata) = file.and_then(|file| file.metadata().map(|metadata| (file, metadata)))?;
        File::options().append(true).open(file.path())?.sync_all()?;
        let installed =
            Installed { size: metadata.len(), modified: metadata.modified()?, sha256: sha256(&file.path())? };
        files.insert(file.file_name().to_string_lossy().into_owned(), installed);
    }
    save(folder, &files)
}

fn save(folder: &Path, files: &BTreeMap<String, Installed>) -> io::Result<()> {
    let staged = folder.join(format!("{FILE}.{}", std::process::id()));
    fs::write(&staged, serde_json::to_vec_pretty(files)?)?;
    fs::rename(staged, folder.join(FILE))
}

pub(super) fn state(folder: &Path, depth: Depth) -> State {
    match is_whole(folder, depth) {
        Ok(true) => State::Ready,
        _ if folder.exists() => State::Damaged,
        _ => State::Missing,
    }
}

fn is_whole(folder: &Path, depth: Depth) -> io::Result<bool> {
    let mut files: BTreeMap<String, Installed> = serde_json::from_slice(&fs::read(folder.join(FILE))?)?;
    let mut any_touched = false;
    for (name, installed) in &mut files {
        let path = folder.join(name);
        let metadata = path.metadata()?;
        let touched = std::mem::replace(&mut installed.modified, metadata.modified()?) != installed.modified;
        if metadata.len() != installed.size
            || (touched || depth == Depth::Full) && sha256(&path)? != installed.sha256
        {
            return Ok(false);
        }
        any_touched |= touched;
    }
    // After a copy the files are read once. In a read-only folder they are read at every start.
    if any_touched && let Err(error) = save(folder, &files) {
        tracing::debug!(%error, "cannot update a model's manifest");
    }
    Ok(true)
}
