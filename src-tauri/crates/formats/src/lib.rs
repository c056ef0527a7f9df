//! Files: FAQs and golden cases in and out, and reports and replies out.

mod archive;
mod cases;
mod faq;
mod jsonl;
mod record;
mod report;
mod rich;
mod sheets;
mod table;

use std::path::{Path, PathBuf};

pub use cases::Cases;
pub use faq::{Faq, Origin, Skipped, file_name, folder_files, tidy, to_markdown};
pub use report::report_page;
pub use rich::rich_text;
pub use table::{Columns, Preview, to_csv};

const MOST_BYTES: u64 = 200_000_000;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {0}: {1}")]
    Unreadable(PathBuf, std::io::Error),
    #[error("{0} is over the limit of 200 MB for one file")]
    TooLarge(PathBuf),
    #[error("{0} is not UTF-8 text; save it as UTF-8 and try again")]
    NotText(PathBuf),
    #[error("{0} is not a kind of file that can be read here; use {1}")]
    UnknownKind(PathBuf, &'static str),
    #[error("{0}: {1}")]
    Layout(PathBuf, String),
    #[error("{}: no header row names the columns question and answer", .0.file)]
    Columns(Preview),
}

impl Error {
    /// The message for a list that names the file itself.
    fn cause(&self) -> String {
        match self {
            Self::Layout(_, problem) => problem.clone(),
            Self::UnknownKind(..) => "it is not a kind of file that can be read".to_owned(),
            other => other.to_string(),
        }
    }
}

/// The line on which a row starts, and what it holds or what is wrong with it.
type Row<T> = (u64, Result<T, String>);

/// UTF-8, or what a byte order mark declares.
pub fn decode(bytes: &[u8]) -> Option<std::borrow::Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (!malformed).then_some(text)
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let unreadable = |error| Error::Unreadable(path.to_owned(), error);
    if path.metadata().map_err(unreadable)?.len() > MOST_BYTES {
        return Err(Error::TooLarge(path.to_owned()));
    }
    std::fs::read(path).map_err(unreadable)
}

/// A file's text, with every line ending in a line feed.
fn text(name: &Path, bytes: &[u8]) -> Result<String, Error> {
    let text = decode(bytes).ok_or_else(|| Error::NotText(name.to_owned()))?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn yaml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_saphyr::from_str(text)
        .map_err(|error| format!("not valid YAML: {}", error.to_string().lines().next().unwrap_or_default()))
}

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
