//! Files and folders that are written whole or not at all, and but for the FAQ's for their owner alone.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::{Error, Result};

pub(crate) fn failed(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::File(path.to_owned(), error)
}

pub fn create_folder(path: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(failed(path))
}

/// Creates the file if there is none.
pub(crate) fn touch(path: &Path) -> Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).read(true).append(true).open(path).map_err(failed(path))
}

/// Each program that has the store open shares a lock on this file, which a restore needs for itself.
pub(crate) fn lock(folder: &Path) -> Result<File> {
    touch(&folder.join("deskhand.lock"))
}

/// Writes beside `path`, ready to be moved there.
pub(crate) fn stage(path: &Path, bytes: &[u8]) -> Result<NamedTempFile> {
    let write = || {
        let whole = std::path::absolute(path)?;
        let folder = whole.parent().filter(|folder| folder.is_dir());
        let mut staged = NamedTempFile::new_in(folder.ok_or(io::Error::other("there is no such folder"))?)?;
        staged.write_all(bytes)?;
        staged.as_file().sync_all()?;
        Ok(staged)
    };
    write().map_err(failed(path))
}

pub(crate) fn keep_new(staged: NamedTempFile, path: &Path) -> Result<()> {
    staged.persist_noclobber(path).map(drop).map_err(|refusal| match refusal.error.kind() {
        io::ErrorKind::AlreadyExists => Error::Exists(path.to_owned()),
        _ => failed(path)(refusal.error),
    })
}

/// Refuses to replace a file.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    keep_new(stage(path, bytes)?, path)
}

pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    stage(path, bytes)?.persist(path).map(drop).map_err(|refusal| failed(path)(refusal.error))
}

/// Could a new file be written there?
pub fn check_new(path: &Path) -> Result<()> {
    if path.exists() { Err(Error::Exists(path.to_owned())) } else { stage(path, b"").map(drop) }
}

/// Writes a file of the FAQ, which is open to whoever its folder is open to. One that is there keeps its permissions.
pub fn share(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let folder = path.parent().ok_or(io::Error::other("there is no such folder"))?;
        let mut staged = NamedTempFile::new_in(folder)?;
        staged.write_all(bytes)?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let mode = path.metadata().or_else(|_| folder.metadata())?.permissions().mode() & 0o666;
            // A shared drive may have no permissions to set.
            staged.as_file().set_permissions(std::fs::Permissions::from_mode(mode)).ok();
        }
        if path.exists() {
            staged.as_file().sync_all()?;
        }
        staged.persist(path).map(drop).map_err(|refusal| refusal.error)
    };
    write().map_err(failed(path))
}
