//! From a first start to a desk: the models, the sample or an FAQ of one's own, and the settings.

use std::path::{Path, PathBuf};

use deskhand_inference::Listed;
use deskhand_store::Deed;
use serde::Serialize;
use ts_rs::TS;

use super::{Job, News, Workspace};
use crate::settings::WindowSettings;
use crate::{Columns, Desk, Error, Faq, Imported, Preferences, Progress, Result, Watching, sample};

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Installing {
    /// The latest step, in words.
    pub note: String,
    /// How much of the file that is downloading has come, from 0 to 100.
    pub percent: Option<u64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Overview {
    pub entries: usize,
    /// The sample desk is in memory alone.
    pub is_sample: bool,
    pub has_recovery_key: bool,
    pub watching: Option<Watching>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Status {
    pub models: Vec<Listed>,
    pub can_search: bool,
    pub can_draft: bool,
    pub has_larger_model: bool,
    pub installing: Option<Installing>,
    pub has_store: bool,
    /// The desk that is open.
    pub desk: Option<Overview>,
    pub window: WindowSettings,
    /// The settings that the policy locks.
    pub locked: Vec<String>,
}

impl Workspace {
    pub fn status(&self) -> Result<Status> {
        let (values, locked) = Preferences::read_with_locks(&self.folders)?;
        let library = values.library(&self.folders);
        let overview = |desk: std::sync::Arc<Desk>| {
            Ok::<_, Error>(Overview {
                entries: desk.store.entry_count()?,
                is_sample: desk.store.is_in_memory(),
                has_recovery_key: desk.has_recovery_key()?,
                watching: desk.watching()?,
            })
        };
        Ok(Status {
            models: library.list(),
            can_search: library.can_search(),
            can_draft: library.require_all().is_ok(),
            has_larger_model: !values.drafting.larger_model.is_empty(),
            installing: self.installing.lock().clone(),
            has_store: self.folders.has_store(),
            desk: self.desk().ok().map(overview).transpose()?,
            window: values.window,
            locked,
        })
    }

    /// Downloads the missing models, or copies them from another Deskhand's `folder`. All else works
    /// in the meantime, as far as the models that have come allow.
    pub fn install_models(&self, folder: Option<&Path>) -> Result<()> {
        let library = Preferences::read(&self.folders)?.library(&self.folders);
        if self.installing.lock().replace(Installing::default()).is_some() {
            return Err(Error::refused("the models are already being installed"));
        }
        let mut progress = |progress: Progress| {
            let installing = match progress {
                Progress::Note(note) => Installing { note, percent: None },
                Progress::Downloading { file, done, total } => Installing {
                    note: format!("Downloading {file}, {} MB", total.div_ceil(1_000_000)),
                    percent: Some(done * 100 / total.max(1)),
                },
            };
            if self.installing.lock().replace(installing.clone()).as_ref() != Some(&installing) {
                (self.tell)(if installing.percent.is_some() {
                    News::Installing { installing }
                } else {
                    News::Status
                });
            }
        };
        let installed = match folder {
            Some(folder) => library.take_from(folder, &mut progress),
            None => library.pull(&mut progress),
        };
        *self.installing.lock() = None;
        // The folder may have brought another drafter.
        self.reconfigure()?;
        Ok(installed?)
    }

    /// Opens the user's own store, creating it if there is none.
    pub fn open_store(&self, passphrase: Option<&str>) -> Result<()> {
        self.work_on(Desk::open(&self.folders, passphrase)?);
        Ok(())
    }

    /// Opens a desk in memory, with the sample FAQ and its tickets waiting.
    pub fn open_sample(&self) -> Result<()> {
        let desk = sample::desk(&self.folders)?;
        sample::queue_tickets(&desk)?;
        self.work_on(desk);
        Ok(())
    }

    pub fn import(&self, paths: &[PathBuf], columns: Columns, passphrase: Option<&str>) -> Result<Imported> {
        let faq = Faq::read_with(paths, columns)?;
        if faq.entries.is_empty() {
            let cause = faq.skipped.first().map(|it| format!(" ({}: {})", it.place, it.reason));
            return Err(Error::refused(format!("no entries were found{}", cause.unwrap_or_default())));
        }
        self.on_own_store(passphrase, |desk| desk.import(faq, &mut self.counter(Job::Import)))
    }

    pub fn watch(&self, folder: &Path, passphrase: Option<&str>) -> Result<Imported> {
        self.on_own_store(passphrase, |desk| desk.watch(folder, &mut self.counter(Job::Import)))
    }

    /// An FAQ goes into the user's own store, never the sample, and that store is worked on from then on.
    fn on_own_store(
        &self,
        passphrase: Option<&str>,
        work: impl FnOnce(&Desk) -> Result<Imported>,
    ) -> Result<Imported> {
        if let Some(desk) = self.desk().ok().filter(|desk| !desk.store.is_in_memory()) {
            return work(&desk);
        }
        let desk = Desk::open(&self.folders, passphrase)?;
        let imported = work(&desk)?;
        self.work_on(desk);
        Ok(imported)
    }

    /// Saves settings, which hold for every draft from now on.
    pub fn save_settings(&self, values: &Preferences) -> Result<()> {
        let before = Preferences::read(&self.folders)?;
        values.save(&self.folders)?;
        if let Some(desk) = self.desk().ok().filter(|_| before.privacy != values.privacy) {
            desk.log(Deed::ChangedPrivacy, &[])?;
        }
        self.reconfigure()
    }

    /// Takes up the settings as their files now have them.
    pub fn reconfigure(&self) -> Result<()> {
        if let Ok(background) = self.background() {
            let desk = background.desk();
            background.reconfigure(desk.reconfigured(&self.folders)?.with_models_of(&desk));
        }
        (self.tell)(News::Status);
        Ok(())
    }
}
