//! The one facade under the window and the command line, and the pipeline behind it.

mod error;
mod evaluate;
mod faq;
mod fit;
mod history;
mod pipeline;
pub mod sample;
mod search;
mod settings;
mod tickets;

use std::path::Path;
use std::sync::OnceLock;

pub use deskhand_formats::{Cases, Faq, decode, report_page};
use deskhand_inference::{Drafter, Encoders, LlamaDrafter};
pub use deskhand_inference::{Library, Progress};
pub use deskhand_rules::check::Review;
pub use deskhand_rules::conversation::{Conversation, Steer};
pub use deskhand_rules::decision::{Candidate, Decision, Lane, Trace, Verdict};
pub use deskhand_rules::draft::Voice;
pub use deskhand_rules::evaluation::{Case, Grade, Report};
pub use deskhand_rules::text::SafeText;
use deskhand_store::Store;
pub use deskhand_store::{Message, Ticket, Traced};
pub use error::{Error, ErrorCode, Result};
pub use evaluate::Calibration;
pub use faq::{Imported, SourceText};
pub use fit::{Fitted, fit};
pub use history::{Gist, Replayed};
pub use pipeline::{Event, Style};
pub use search::Match;
use serde::Serialize;
use settings::Settings;
pub use settings::{Folders, start_logging};
pub use tickets::Proofread;
use ts_rs::TS;

/// What the window shows before any ticket.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Overview {
    pub entries: usize,
    /// Messages to try. Only the sample desk, which keeps nothing, has any.
    pub samples: Vec<Message>,
    pub has_larger_model: bool,
}

pub struct Desk {
    store: Store,
    library: Library,
    encoders: Encoders,
    drafter: Box<dyn Drafter>,
    larger: Option<Box<dyn Drafter>>,
    settings: Settings,
    /// The vectors of triage's example sentences.
    triage_examples: OnceLock<Vec<Vec<f32>>>,
}

impl Desk {
    /// Opens the user's store, creating it if there is none. Without a passphrase,
    /// `DESKHAND_PASSPHRASE` or the system keychain is used.
    pub fn open(folders: &Folders, passphrase: Option<&str>) -> Result<Self> {
        let from_environment = std::env::var("DESKHAND_PASSPHRASE").ok();
        let store = Store::open(&folders.data, passphrase.or(from_environment.as_deref()))?;
        let desk = Self::over(store, folders.library(), Some(&folders.data))?;
        desk.refresh_index()?;
        Ok(desk)
    }

    /// The user's desk, or the sample one until they have imported an FAQ of their own.
    pub fn open_or_sample(folders: &Folders, passphrase: Option<&str>) -> Result<Self> {
        if folders.has_store() { Self::open(folders, passphrase) } else { sample::desk(folders) }
    }

    /// An empty desk whose store is in memory alone.
    pub fn throw_away(folders: &Folders) -> Result<Self> {
        Self::over(Store::in_memory()?, folders.library(), Some(&folders.data))
    }

    /// The same, without the team's settings.
    pub fn as_shipped(folders: &Folders) -> Result<Self> {
        Self::over(Store::in_memory()?, folders.library(), None)
    }

    fn over(store: Store, library: Library, settings_folder: Option<&Path>) -> Result<Self> {
        let settings = Settings::read(settings_folder, &library)?;
        let larger = settings.drafting.larger_model.clone();
        Ok(Self {
            store,
            encoders: Encoders::new(library.clone()),
            drafter: Box::new(LlamaDrafter::new(library.clone())),
            larger: larger.map(|name| Box::new(LlamaDrafter::spare(library.clone(), name)) as _),
            library,
            settings,
            triage_examples: OnceLock::new(),
        })
    }

    pub fn with_drafter(self, drafter: impl Drafter + 'static) -> Self {
        Self { drafter: Box::new(drafter), ..self }
    }

    pub fn with_larger(self, drafter: impl Drafter + 'static) -> Self {
        Self { larger: Some(Box::new(drafter)), ..self }
    }

    pub fn overview(&self) -> Result<Overview> {
        let samples =
            sample::tickets().into_iter().filter(|_| self.store.is_in_memory()).map(|ticket| ticket.customer);
        Ok(Overview {
            entries: self.store.entry_count()?,
            samples: samples.collect(),
            has_larger_model: self.larger.is_some(),
        })
    }

    /// Loads the models that every draft needs, or says which is missing. Otherwise each loads when
    /// it is first needed.
    pub fn warm_up(&self) -> Result<()> {
        self.warm_up_for(Style::default())
    }

    pub fn warm_up_for(&self, style: Style) -> Result<()> {
        self.library.require_all().map_err(anyhow::Error::from)?;
        self.drafter_for(style)?.warm_up();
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
