//! The one facade under the window and the command line, and the pipeline behind it.

mod asked;
mod error;
mod evaluate;
mod fit;
mod folders;
mod history;
mod insights;
mod knowledge;
mod logging;
mod opened;
mod pipeline;
mod privacy;
mod reply;
pub mod sample;
mod search;
mod settings;
mod tickets;
mod workspace;

use std::sync::{Arc, OnceLock};
use std::time::{SystemTime, UNIX_EPOCH};

pub use deskhand_formats::{Cases, Columns, Faq, Preview, Skipped, decode, report_page};
use deskhand_inference::{Drafter, Encoders, LlamaDrafter};
pub use deskhand_inference::{Library, Progress};
pub use deskhand_rules::article::plain_text;
pub use deskhand_rules::check::Review;
pub use deskhand_rules::conversation::{Conversation, Steer};
pub use deskhand_rules::decision::{Candidate, Decision, Lane, Trace, Verdict};
pub use deskhand_rules::draft::{Style, Voice};
pub use deskhand_rules::entry::Entry;
pub use deskhand_rules::evaluation::{Case, Grade, Report};
pub use deskhand_rules::text::SafeText;
use deskhand_store::Store;
pub use deskhand_store::files::replace as replace_file;
pub use deskhand_store::{
    Held, Lesson, Listing, Logged, Message, Order, Origin, Queue, Shelved, Ticket, Traced, Version,
};
pub use error::{Error, ErrorCode, Result};
pub use evaluate::Calibration;
pub use fit::{Fitted, fit};
pub use folders::Folders;
pub use history::{Gist, Replayed};
pub use insights::Insights;
pub use knowledge::{Change, Cluster, Detail, Duplicate, Imported, Proposal, SourceText, Watching};
use logging::remark;
pub use logging::start_logging;
pub use opened::{Opened, Shown};
use parking_lot::{FairMutex, Mutex};
pub use pipeline::{Event, Watch};
pub use privacy::{Restoring, forbid_core_dumps, keep_files_private, restore, timestamp};
pub use reply::{Outgoing, Proofread};
pub use search::{Found, Match};
use settings::Settings;
pub use settings::{Form, Preferences, Theme, use_drafter};
pub use tickets::Action;
pub use workspace::{News, Status, View, Workspace};

/// Unix seconds.
fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64)
}

fn passphrase_from_environment() -> Option<String> {
    std::env::var("DESKHAND_PASSPHRASE").ok().filter(|passphrase| !passphrase.is_empty())
}

/// A store, the models and the settings. The settings never change, so one draft sees one set of them.
pub struct Desk {
    store: Arc<Store>,
    library: Library,
    encoders: Arc<Encoders>,
    drafter: Arc<dyn Drafter>,
    larger: Option<Arc<dyn Drafter>>,
    /// Held while a message is decided, since two models that share cores both crawl.
    turn: Arc<FairMutex<()>>,
    /// Held while the watched folder is read.
    syncing: Arc<Mutex<()>>,
    settings: Settings,
    /// The vectors of triage's example sentences.
    triage_examples: OnceLock<Vec<Vec<f32>>>,
}

impl Desk {
    /// Opens the user's store, creating it if there is none. Without a passphrase,
    /// `DESKHAND_PASSPHRASE` or the system keychain is used.
    pub fn open(folders: &Folders, passphrase: Option<&str>) -> Result<Self> {
        let (settings, from_environment) = (Settings::read(folders)?, passphrase_from_environment());
        let store = Store::open(&folders.data, passphrase.or(from_environment.as_deref()))?;
        let desk = Self::over(Arc::new(store), folders, settings);
        // A full disk must not lock the user out.
        desk.expire().map_err(|error| remark!("{}", error).warn()).ok();
        desk.add_missing_rosters()?;
        Ok(desk)
    }

    /// An empty desk whose store is in memory alone.
    pub fn throw_away(folders: &Folders) -> Result<Self> {
        Ok(Self::over(Arc::new(Store::in_memory()?), folders, Settings::read(folders)?))
    }

    /// The same, without the team's settings.
    pub fn as_shipped(folders: &Folders) -> Result<Self> {
        Ok(Self::over(Arc::new(Store::in_memory()?), folders, Settings::as_shipped(folders)?))
    }

    fn over(store: Arc<Store>, folders: &Folders, settings: Settings) -> Self {
        let library = settings.values.library(folders);
        let larger = Some(settings.values.drafting.larger_model.clone()).filter(|name| !name.is_empty());
        Self {
            store,
            encoders: Arc::new(Encoders::new(library.clone())),
            drafter: Arc::new(LlamaDrafter::new(library.clone())),
            larger: larger.map(|name| Arc::new(LlamaDrafter::spare(library.clone(), name)) as _),
            turn: Arc::default(),
            syncing: Arc::default(),
            library,
            settings,
            triage_examples: OnceLock::new(),
        }
    }

    /// The same store under the settings as the files now have them.
    fn reconfigured(&self, folders: &Folders) -> Result<Self> {
        Ok(Self::over(self.store.clone(), folders, Settings::read(folders)?))
    }

    /// Takes over whichever models an `earlier` desk has loaded and this one uses too.
    fn with_models_of(mut self, earlier: &Self) -> Self {
        (self.encoders, self.turn) = (earlier.encoders.clone(), earlier.turn.clone());
        self.syncing = earlier.syncing.clone();
        if self.drafter.name() == earlier.drafter.name() {
            self.drafter = earlier.drafter.clone();
        }
        self
    }

    pub fn with_drafter(self, drafter: impl Drafter + 'static) -> Self {
        Self { drafter: Arc::new(drafter), ..self }
    }

    pub fn with_larger(self, drafter: impl Drafter + 'static) -> Self {
        Self { larger: Some(Arc::new(drafter)), ..self }
    }

    /// Loads the models that every draft needs, or says which is missing. Otherwise each loads when
    /// it is first needed.
    pub fn warm_up(&self) -> Result<()> {
        self.warm_up_for(&Style::default())
    }

    pub fn warm_up_for(&self, style: &Style) -> Result<()> {
        self.library.require_all().map_err(anyhow::Error::from)?;
        self.drafter_for(style)?.warm_up();
        self.encoders.load_all()?;
        self.triage_examples()?;
        Ok(())
    }
}
