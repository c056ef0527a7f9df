//! The one facade under the window and the command line, and the pipeline behind it.

mod error;
mod faq;
mod fit;
mod pipeline;
pub mod sample;
mod search;
mod settings;
mod tickets;

use std::sync::OnceLock;

pub use deskhand_formats::{Faq, decode};
use deskhand_inference::{Drafter, Encoders, LlamaDrafter};
pub use deskhand_inference::{Library, Progress};
pub use deskhand_rules::check::Review;
pub use deskhand_rules::conversation::Conversation;
pub use deskhand_rules::decision::{Decision, Lane};
use deskhand_rules::judge::Weights;
use deskhand_rules::route::Thresholds;
pub use deskhand_rules::text::SafeText;
use deskhand_store::Store;
pub use deskhand_store::{Message, Ticket};
pub use error::{Error, ErrorCode, Result};
pub use faq::{Imported, SourceText};
pub use fit::{Fitted, fit};
pub use pipeline::Event;
pub use search::{Match, check};
use serde::Serialize;
pub use settings::{Folders, start_logging};
pub use tickets::Proofread;
use ts_rs::TS;

/// What the window shows before any ticket.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Overview {
    pub entries: usize,
    /// Messages to try. Only the sample desk, which keeps nothing, has any.
    pub samples: Vec<Message>,
}

pub struct Desk {
    store: Store,
    library: Library,
    encoders: Encoders,
    drafter: Box<dyn Drafter>,
    thresholds: Thresholds,
    weights: Weights,
    /// The vectors of triage's example sentences.
    triage_examples: OnceLock<Vec<Vec<f32>>>,
}

impl Desk {
    /// Opens the user's store, creating it if there is none. Without a passphrase,
    /// `DESKHAND_PASSPHRASE` or the system keychain is used.
    pub fn open(folders: &Folders, passphrase: Option<&str>) -> Result<Self> {
        let from_environment = std::env::var("DESKHAND_PASSPHRASE").ok();
        let desk =
            Self::over(Store::open(&folders.data, passphrase.or(from_environment.as_deref()))?, folders)?;
        desk.refresh_index()?;
        Ok(desk)
    }

    /// The user's desk, or the sample one until they have imported an FAQ of their own.
    pub fn open_or_sample(folders: &Folders, passphrase: Option<&str>) -> Result<Self> {
        if folders.has_store() { Self::open(folders, passphrase) } else { sample::desk(folders) }
    }

    /// An empty desk whose store is in memory alone.
    pub fn throw_away(folders: &Folders) -> Result<Self> {
        Self::over(Store::in_memory()?, folders)
    }

    fn over(store: Store, folders: &Folders) -> Result<Self> {
        let library = folders.library();
        Ok(Self {
            store,
            encoders: Encoders::new(library.clone()),
            drafter: Box::new(LlamaDrafter::new(library.clone())),
            library,
            thresholds: settings::thresholds(folders)?,
            weights: toml::from_str(include_str!("../../../../models/judge.toml")).expect("valid weights"),
            triage_examples: OnceLock::new(),
        })
    }

    pub fn with_drafter(self, drafter: impl Drafter + 'static) -> Self {
        Self { drafter: Box::new(drafter), ..self }
    }

    pub fn overview(&self) -> Result<Overview> {
        let samples =
            sample::tickets().into_iter().filter(|_| self.store.is_in_memory()).map(|ticket| ticket.customer);
        Ok(Overview { entries: self.store.entry_count()?, samples: samples.collect() })
    }

    /// Loads every model, or says which is missing. Otherwise each loads when it is first needed.
    pub fn warm_up(&self) -> Result<()> {
        self.library.require_all().map_err(anyhow::Error::from)?;
        self.drafter.warm_up();
        self.encoders.load_all()?;
        self.triage_examples()?;
        Ok(())
    }

    /// Makes a key that opens the store in place of its passphrase, and replaces any earlier one.
    pub fn new_recovery_key(&self) -> Result<String> {
        self.store
            .new_recovery_key()?
            .ok_or_else(|| Error::refused("there is no store yet; `deskhand kb import` makes one"))
    }
}
