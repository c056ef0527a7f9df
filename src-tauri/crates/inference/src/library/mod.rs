//! The folder of installed models. A model appears in it whole, or not at all.

mod carried;
mod catalogue;
mod hub;
mod manifest;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub use catalogue::Role;
use hub::Hub;
use manifest::Depth;
pub use manifest::State;
use serde::Serialize;
use ts_rs::TS;

use crate::{convert, drafter};

/// Holds the name of the drafter in use, when that is not the catalogue's.
const CHOICE_FILE: &str = "drafter.txt";
/// Holds what has been downloaded of models that are not installed yet.
const DOWNLOADS: &str = ".downloads";
const STAGING: &str = ".staging";

pub enum Progress<'a> {
    Downloading { file: &'a str, done: u64, total: u64 },
    Note(String),
}

#[derive(Debug, thiserror::Error)]
#[error("the {role} model {name} is {state}; run {}", self.remedy())]
pub struct Unavailable {
    role: Role,
    name: String,
    state: State,
}

impl Unavailable {
    pub(crate) fn is_missing(&self) -> bool {
        self.state == State::Missing
    }

    fn can_be_pulled(&self) -> bool {
        self.name == self.role.default_model()
    }

    fn remedy(&self) -> &'static str {
        if self.can_be_pulled() {
            "`deskhand models pull`"
        } else {
            "`deskhand models add` for it again, or `deskhand models use default`"
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Listed {
    pub name: String,
    pub role: Role,
    pub path: PathBuf,
    pub state: State,
}

#[derive(Clone, Debug)]
pub struct Library {
    folder: PathBuf,
    /// A drafter to use whatever was chosen.
    drafter: Option<String>,
}

impl Library {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, drafter: None }
    }

    pub fn with_drafter(self, name: String) -> Self {
        Self { drafter: Some(name), ..self }
    }

    /// The drafter that [`Self::use_drafter`] last chose.
    pub fn chosen_drafter(&self) -> Option<String> {
        fs::read_to_string(self.folder.join(CHOICE_FILE)).ok().map(|name| name.trim().to_owned())
    }

    pub fn name(&self, role: Role) -> String {
        let choice = || self.drafter.clone().or_else(|| self.chosen_drafter());
        (role == Role::Drafter).then(choice).flatten().unwrap_or_else(|| role.default_model().to_owned())
    }

    fn listed(&self, name: String, role: Role) -> Listed {
        let folder = self.folder.join(&name);
        Listed {
            name,
            role,
            path: folder.join(role.weights_file()),
            state: manifest::state(&folder, Depth::Quick),
        }
    }

    /// The models in use, then the spare drafters.
    pub fn list(&self) -> Vec<Listed> {
        let mut models = Role::IN_USE.map(|role| self.listed(self.name(role), role)).to_vec();
        for folder in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = folder.file_name().to_string_lossy().into_owned();
            let is_drafter =
                !name.starts_with('.') && folder.path().join(Role::Spare.weights_file()).exists();
            if is_drafter && models.iter().all(|model| model.name != name) {
                models.push(self.listed(name, Role::Spare));
            }
        }
        models
    }

    /// The weights of the model in use for `role`, if they are whole.
    pub fn find(&self, role: Role) -> Result<PathBuf, Unavailable> {
        self.find_named(self.name(role), role)
    }

    pub fn find_named(&self, name: String, role: Role) -> Result<PathBuf, Unavailable> {
        let Listed { name, path, state, .. } = self.listed(name, role);
        if state == State::Ready { Ok(path) } else { Err(Unavailable { role, name, state }) }
    }

    /// Are the models there without which nothing can be drafted? With no verifier, the check is only stricter.
    pub fn require_all(&self) -> Result<(), Unavailable> {
        Role::IN_USE
            .into_iter()
            .filter(|role| *role != Role::Verifier)
            .try_for_each(|role| self.find(role).map(drop))
    }

    /// Are the models there that importing and searching need?
    pub fn can_search(&self) -> bool {
        [Role::Embedder, Role::Reranker, Role::Tagger].into_iter().all(|role| self.find(role).is_ok())
    }

    /// Installs whichever of the models in use are missing or damaged. Drafts need no verifier, so a
    /// failure to fetch that is only reported.
    pub fn pull(&self, progress: &mut dyn FnMut(Progress)) -> Result<()> {
        let _lock = self.lock(progress)?;
        for role in Role::IN_USE {
            match self.pull_one(role, progress) {
                Err(error) if role == Role::Verifier => progress(Progress::Note(format!(
                    "The verifier was not installed, so the check is stricter and own_words only quotes: {error:#}"
                ))),
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn pull_one(&self, role: Role, progress: &mut dyn FnMut(Progress)) -> Result<()> {
        let (name, model) = (self.name(role), catalogue::default_for(role));
        progress(Progress::Note(format!("Checking {name}")));
        let state = manifest::state(&self.folder.join(&name), Depth::Full);
        if state != State::Ready {
            let unavailable = Unavailable { role, name: name.clone(), state };
            ensure!(unavailable.can_be_pulled(), unavailable);
            let downloads = self.download(&name, &model.remote, progress)?;
            self.install(&name, role, &downloads, progress)?;
            progress(Progress::Note(format!("Installed the {role} {name} ({})", model.licence)));
        }
        Ok(())
    }

    /// Installs a GGUF file or a Llama checkpoint, from a path or the hub, and returns its name.
    pub fn add(&self, source: &str, progress: &mut dyn FnMut(Progress)) -> Result<String> {
        let _lock = self.lock(progress)?;
        let (name, origin) = if let Ok(path) = Path::new(source).canonicalize() {
            (self.name_for(&path)?, path)
        } else {
            let parts: Vec<&str> = source.splitn(3, '/').collect();
            let is_hub_name = parts.len() >= 2
                && parts.iter().all(|part| part.starts_with(char::is_alphanumeric))
                && !parts[1].ends_with(".gguf");
            ensure!(
                is_hub_name,
                "{source} is neither a file or folder here, nor a hub name such as owner/model"
            );
            let mut remote = Hub::from_environment().list(&parts[..2].join("/"))?;
            hub::choose_files(&mut remote, parts.get(2).copied())?;
            let name = self.name_for(Path::new(source))?;
            let downloads = self.download(&name, &remote, progress)?;
            (name, if let [gguf] = &remote.files[..] { downloads.join(gguf.name()) } else { downloads })
        };
        self.install(&name, Role::Drafter, &origin, progress)?;
        Ok(name)
    }

    /// Takes an installed drafter's name, or "default".
    pub fn use_drafter(&self, name: &str) -> Result<()> {
        let default = Role::Drafter.default_model();
        let name = if name == "default" { default } else { name };
        let is_drafter =
            |model: &Listed| model.name == name && matches!(model.role, Role::Drafter | Role::Spare);
        ensure!(
            name == default || self.list().iter().any(is_drafter),
            "no drafter is named {name}; see `deskhand models list`"
        );
        fs::create_dir_all(&self.folder)?;
        Ok(fs::write(self.folder.join(CHOICE_FILE), name)?)
    }

    fn name_for(&self, source: &Path) -> Result<String> {
        let file = source.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = file
            .trim_end_matches(".gguf")
            .trim_start_matches('.')
            .replace(|c: char| !c.is_alphanumeric() && !".-_".contains(c), "-");
        let is_taken = Role::IN_USE.iter().any(|role| *role != Role::Drafter && self.name(*role) == name)
            || ["", "default", CHOICE_FILE].contains(&&*name);
        ensure!(!is_taken, "a drafter cannot be named \"{name}\"; rename its file or folder");
        Ok(name)
    }

    /// One process at a time may change the folder.
    fn lock(&self, progress: &mut dyn FnMut(Progress)) -> Result<File> {
        let created = fs::create_dir_all(&self.folder).and_then(|()| File::create(self.folder.join(".lock")));
        let lock = created.with_context(|| format!("cannot write to {}", self.folder.display()))?;
        if lock.try_lock().is_err() {
            progress(Progress::Note("Waiting for another deskhand to finish with the models".to_owned()));
            lock.lock()?;
        }
        Ok(lock)
    }

    fn download(
        &self,
        name: &str,
        remote: &hub::Remote,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<PathBuf> {
        let folder = self.folder.join(DOWNLOADS).join(name);
        fs::create_dir_all(&folder)?;
        Hub::from_environment().download(remote, &folder, progress)?;
        Ok(folder)
    }

    fn install(
        &self,
        name: &str,
        role: Role,
        origin: &Path,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<()> {
        let installed = self.stage(name, |staging| prepare(name, role, origin, staging, progress));
        // Downloads are worth keeping only when the fault, such as a full disk, was not theirs.
        if !installed.as_ref().is_err_and(|error| error.is::<std::io::Error>()) {
            remove_folder(&self.folder.join(DOWNLOADS).join(name))?;
            // This fails, rightly, while another model's download waits to be resumed.
            fs::remove_dir(self.folder.join(DOWNLOADS)).ok();
        }
        installed.with_context(|| format!("cannot install {name}"))
    }

    /// Has `fill` make a model's folder out of sight, and only then puts it in place.
    fn stage(&self, name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let (staging, target) = (self.folder.join(STAGING), self.folder.join(name));
        remove_folder(&staging)?;
        fs::create_dir(&staging)?;
        let installed = fill(&staging).and_then(|()| {
            remove_folder(&target)?;
            Ok(fs::rename(&staging, &target)?)
        });
        remove_folder(&staging)?;
        installed
    }
}

/// Makes the files that the product loads out of those that the model's authors publish.
fn prepare(
    name: &str,
    role: Role,
    origin: &Path,
    staging: &Path,
    progress: &mut dyn FnMut(Progress),
) -> Result<()> {
    let weights = staging.join(role.weights_file());
    if role == Role::Drafter {
        if origin.is_dir() {
            progress(Progress::Note(format!("Converting and quantizing {name}, which takes a few minutes")));
            convert::llama_to_gguf(origin, &weights)?;
        } else if origin.extension().is_some_and(|extension| extension == "safetensors") {
            bail!("give the checkpoint's folder, not its weights file");
        } else {
            fs::copy(origin, &weights)?;
        }
        // The prompt's cache is written after the manifest, since a new version may replace it.
        manifest::write(staging)?;
        return drafter::try_out(&weights);
    }
    if role != Role::Embedder {
        convert::bert_to_onnx(origin, &weights)?;
    }
    for file in fs::read_dir(origin)? {
        let file = file?;
        if file.file_name() != "model.safetensors" {
            fs::copy(file.path(), staging.join(file.file_name()))?;
        }
    }
    Ok(manifest::write(staging)?)
}

fn remove_folder(folder: &Path) -> std::io::Result<()> {
    if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) }
}
