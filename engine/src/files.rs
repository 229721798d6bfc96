//! Reading files that may be anything, and writing files that appear whole or not at all.

use std::fmt::Display;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::budget::Charge;
use crate::diagnostic::{Error, Result, ensure, fault};

pub const DISK_IS_FULL: &str = "the disk is full; make room, or write to another one";

/// Reads an ordinary file. Errors give the cause alone: the caller knows what the file was for.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    if let Some(bytes) = crate::embedded::get(path) {
        return Ok(bytes.into());
    }
    let metadata = fs::metadata(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => fault!("no such file"),
        _ => fault!("{error}"),
    })?;
    // A pipe or a device may never end.
    ensure!(metadata.is_file(), "it is a folder or a device, not a file");
    ensure!(metadata.len() > 0, "the file is empty");
    let _fits = Charge::new(metadata.len() as usize)?;
    fs::read(path).map_err(|error| fault!("{error}"))
}

pub fn read_text(path: &Path) -> Result<String> {
    if fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0) {
        return Ok(String::new());
    }
    Ok(encoding_rs::UTF_8.decode(&read(path)?).0.into_owned())
}

/// Writes beside `path` and renames, so that a failure leaves any older file as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = draft(path, bytes).and_then(|draft| Ok(draft.persist(path)?));
    written.map(drop).map_err(|error| write_error(path, error))
}

/// The same, but false if the name is taken, and what has it is left alone.
pub fn write_if_absent(path: &Path, bytes: &[u8]) -> Result<bool> {
    let draft = draft(path, bytes).map_err(|error| write_error(path, error))?;
    match draft.persist_noclobber(path) {
        Ok(_) => Ok(true),
        Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(refusal) => Err(write_error(path, refusal.error)),
    }
}

/// For a copy that is to be edited, and that may have been already.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    ensure!(
        write_if_absent(path, bytes)?,
        "'{}' exists already; move it away to take a new copy",
        path.display()
    );
    Ok(())
}

fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    // Made with `File`, so that it gets the usual permissions and not a temporary file's.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_data()?;
    Ok(draft)
}

fn write_error(path: &Path, error: io::Error) -> Error {
    match error.kind() {
        ErrorKind::StorageFull => cannot_write(path, DISK_IS_FULL),
        _ => cannot_write(path, error),
    }
}

pub fn cannot_write(path: &Path, cause: impl Display) -> Error {
    fault!("cannot write '{}': {cause}", path.display())
}
