//! Zip archives, which DOCX and XLSX files are too.

use std::io::{Cursor, Read};
use std::path::PathBuf;

use crate::MOST_BYTES;

const TOO_LARGE: &str = "unpacked, it is over the limit of 200 MB for one file";

/// Each file's name and bytes, in the order of their names.
pub(crate) fn unpack(bytes: &[u8]) -> Result<Vec<(PathBuf, Vec<u8>)>, String> {
    let damaged = |error: &dyn std::fmt::Display| {
        format!("it is damaged, has a password, or is not what its name says ({error})")
    };
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    if archive.decompressed_size().is_some_and(|size| size > MOST_BYTES.into()) {
        return Err(TOO_LARGE.to_owned());
    }
    let (mut files, mut left) = (Vec::new(), MOST_BYTES);
    for n in 0..archive.len() {
        let file = archive.by_index(n).map_err(|error| damaged(&error))?;
        let Some(name) = file.enclosed_name().filter(|_| file.is_file()) else { continue };
        // The sizes that an archive declares need not be true.
        let mut unpacked = Vec::new();
        file.take(left + 1).read_to_end(&mut unpacked).map_err(|error| damaged(&error))?;
        left = left.checked_sub(unpacked.len() as u64).ok_or(TOO_LARGE)?;
        files.push((name, unpacked));
    }
    files.sort();
    Ok(files)
}
