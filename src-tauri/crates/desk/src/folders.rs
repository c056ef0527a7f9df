//! Where Deskhand keeps things, as the user's environment says.

use std::path::{Path, PathBuf};

use deskhand_inference::Library;
use deskhand_store::{Store, files};

use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Folders {
    pub data: PathBuf,
    pub models: PathBuf,
}

impl Folders {
    pub fn from_environment() -> Result<Self> {
        let folder = |variable: &str, name: &str| {
            let chosen = std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
            let default = || dirs::data_local_dir().map(|base| base.join("deskhand").join(name));
            chosen
                .or_else(default)
                .ok_or_else(|| Error::failed(format!("there is no home folder; set {variable}")))
        };
        Ok(Self {
            data: folder("DESKHAND_DATA_DIR", "data")?,
            models: folder("DESKHAND_MODELS_DIR", "models")?,
        })
    }

    pub fn has_store(&self) -> bool {
        Store::exists(&self.data)
    }

    /// The models as they were installed and chosen, whatever a policy says.
    pub fn library(&self) -> Library {
        Library::at(self.models.clone())
    }

    /// The computer's policy file, if it has one, and otherwise the data folder's.
    pub(crate) fn policy(&self) -> PathBuf {
        let system = match std::env::consts::OS {
            "windows" => r"C:\ProgramData\Deskhand",
            "macos" => "/Library/Application Support/Deskhand",
            _ => "/etc/deskhand",
        };
        let file = |folder: &Path| folder.join("policy.toml");
        Some(file(Path::new(system))).filter(|path| path.exists()).unwrap_or_else(|| file(&self.data))
    }

    /// Replaces a file of the data folder whole or not at all, and returns its path.
    pub(crate) fn replace(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.data.join(name);
        files::create_folder(&self.data)?;
        files::replace(&path, text.as_bytes())?;
        Ok(path)
    }
}
