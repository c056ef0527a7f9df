//! Models that were carried over from another computer, in place of a download.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::manifest::{self, Depth};
use super::{Library, Progress, Role, State};

impl Library {
    /// Copies whichever of the models in use are missing or damaged here out of `folder`, which is
    /// another Deskhand's folder of models. With no drafter here, that one's choice is taken too.
    pub fn take_from(&self, folder: &Path, progress: &mut dyn FnMut(Progress)) -> Result<()> {
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        let _lock = self.lock(progress)?;
        let theirs = Self::at(folder.to_owned());
        for role in Role::IN_USE.into_iter().filter(|role| self.find(*role).is_err()) {
            let names = [self.name(role), theirs.name(role)];
            let is_there = |name: &&String| {
                Path::new(name).file_name().is_some_and(|file| file == name.as_str())
                    && folder.join(name).is_dir()
            };
            let Some(name) = names.iter().find(is_there) else {
                ensure!(
                    role == Role::Verifier,
                    "{} does not hold the {role} model {}; choose the models folder of a Deskhand that is set up",
                    folder.display(),
                    names[0]
                );
                continue;
            };
            progress(Progress::Note(format!("Copying {name}")));
            self.stage(name, |staging| copy_whole(&folder.join(name), staging))
                .with_context(|| format!("cannot take {name} from {}", folder.display()))?;
            if *name != names[0] {
                self.use_drafter(name)?;
            }
        }
        Ok(())
    }
}

fn copy_whole(origin: &Path, staging: &Path) -> Result<()> {
    for file in fs::read_dir(origin)? {
        let file = file?;
        // Unlike `fs::copy`, this does not bring along a read-only medium's permissions.
        let mut copy = fs::File::create(staging.join(file.file_name()))?;
        std::io::copy(&mut fs::File::open(file.path())?, &mut copy)?;
        copy.sync_all()?;
    }
    ensure!(
        manifest::state(staging, Depth::Full) == State::Ready,
        "it is damaged, or Deskhand did not install it"
    );
    Ok(())
}
