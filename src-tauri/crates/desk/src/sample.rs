//! The sample FAQ, tickets and cases of `kb/`, which are compiled in.

use std::path::Path;

use deskhand_formats::{Cases, Faq};
use deskhand_store::{Message, Origin};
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

pub(crate) fn queue_tickets(desk: &Desk) -> Result<()> {
    tickets().iter().try_for_each(|ticket| desk.add_ticket(&ticket.customer, None, Origin::Pasted).map(drop))
}

pub(crate) fn cases() -> Cases {
    let mut cases = Cases::default();
    cases
        .add(Path::new("cases.yaml"), include_bytes!("../../../../kb/cases.yaml"))
        .expect("valid sample cases");
    cases
}
