//! The sample FAQ and tickets of `kb/`, which are compiled in.

use deskhand_formats::Faq;
use deskhand_store::Message;
use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::{Desk, Folders, Lane, Result};

static FAQ: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../kb/faq");

#[derive(Deserialize)]
pub struct SampleTicket {
    pub id: String,
    #[serde(flatten)]
    pub customer: Message,
    /// The lane that it was written to reach.
    pub lane: Lane,
}

pub fn tickets() -> Vec<SampleTicket> {
    let lines = include_str!("../../../../kb/tickets.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).expect("a valid sample ticket")).collect()
}

/// A throw-away desk that holds the sample FAQ.
pub fn desk(folders: &Folders) -> Result<Desk> {
    let mut faq = Faq::default();
    FAQ.files().try_for_each(|file| faq.add(file.path(), file.contents()))?;
    let desk = Desk::throw_away(folders)?;
    desk.import(faq, &mut |_, _| {})?;
    Ok(desk)
}
