//! The commands that fetch and list models.

use std::path::Path;

use anyhow::Result;
use deskhand_desk::{Folders, Preferences, Progress, use_drafter};

use crate::terminal::{self, Output};

/// Shows a bar on a terminal, and in a log a line for each quarter of a large download.
fn with_progress<T>(work: impl FnOnce(&mut dyn FnMut(Progress)) -> T) -> T {
    let bar = terminal::progress_bar("{msg} {wide_bar} {decimal_bytes}/{decimal_total_bytes}, {eta} left");
    let mut logged = String::new();
    let result = work(&mut |progress| match progress {
        Progress::Downloading { file, done, total } => {
            if bar.is_finished() {
                bar.reset();
            }
            bar.set_message(file.to_owned());
            bar.set_length(total);
            bar.set_position(done);
            let line = format!("Downloading {file}: {}% of {} MB", done * 4 / total * 25, total / 1_000_000);
            if bar.is_hidden() && total > 10_000_000 && line != logged {
                eprintln!("{line}");
                logged = line;
            }
        }
        Progress::Note(note) => {
            bar.finish_and_clear();
            eprintln!("{note}");
        }
    });
    bar.finish_and_clear();
    result
}

pub fn pull(folders: &Folders, from: Option<&Path>) -> Result<()> {
    let library = Preferences::read(folders)?.library(folders);
    with_progress(|progress| match from {
        Some(folder) => library.take_from(folder, progress),
        None => library.pull(progress),
    })?;
    eprintln!("The models are ready, in {}", folders.models.display());
    Ok(())
}

pub fn add(folders: &Folders, source: &str, is_spare: bool) -> Result<()> {
    let name = with_progress(|progress| folders.library().add(source, progress))?;
    if is_spare {
        eprintln!(
            "Installed {name}. To redraft with it, set larger_model = \"{name}\" under [drafting] in settings.toml."
        );
    } else {
        use_drafter(folders, &name)?;
        eprintln!("Drafts are now written with {name}. `deskhand models use default` goes back.");
    }
    Ok(())
}

pub fn list(folders: &Folders, out: Output) -> Result<()> {
    let models = Preferences::read(folders)?.library(folders).list();
    out.print(&models, || {
        let lines = models.iter().map(|model| {
            format!("{:<9} {:<8} {:<24} {}", model.role, model.state, model.name, model.path.display())
        });
        lines.collect::<Vec<_>>().join("\n")
    })
}
