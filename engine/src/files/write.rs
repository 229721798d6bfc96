//! Writes files that appear whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::diagnostic::{Error, Result, ensure, fault};

pub const DISK_IS_FULL: &str = "the disk is full; make room, or write to another one";

/// Writes beside `path` and renames, so that a failure leaves any older file as it was.
/// If the new file cannot take its name, it is kept under another, which the error gives.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut draft = draft(path, bytes)?;
    draft.disable_cleanup(true);
    fs::rename(&draft, path).map_err(|error| kept_elsewhere(path, error, &rescue(&draft, path)))
}

/// The same for a file that is not worth keeping under another name.
pub fn write_disposable(path: &Path, bytes: &[u8]) -> Result<()> {
    draft(path, bytes)?.persist(path).map_err(|refusal| write_error(path, refusal.error))
}

pub fn write_executable(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = draft(path, bytes)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        // Whoever may read it may run it.
        let runnable = |mode: u32| fs::Permissions::from_mode(mode | (mode & 0o444) >> 2);
        fs::metadata(&draft)
            .and_then(|file| fs::set_permissions(&draft, runnable(file.permissions().mode())))
            .map_err(|error| write_error(path, error))?;
    }
    draft.persist(path).map_err(|refusal| write_error(path, refusal.error))
}

/// Gives a file new contents and leaves its permissions. `check` runs last, and may still refuse.
pub fn replace_if(path: &Path, bytes: &[u8], check: impl FnOnce() -> Result<()>) -> Result<()> {
    let draft = draft(path, bytes)?;
    let permitted =
        fs::metadata(path).and_then(|old| fs::set_permissions(&draft, old.permissions()));
    permitted.map_err(|error| write_error(path, error))?;
    check()?;
    draft.persist(path).map_err(|refusal| write_error(path, refusal.error))
}

/// Returns false if the name is taken, and leaves that file alone.
pub fn write_if_absent(path: &Path, bytes: &[u8]) -> Result<bool> {
    match draft(path, bytes)?.persist_noclobber(path) {
        Ok(()) => Ok(true),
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

/// Fails now, and not after the work, if `path` is a folder or its folder takes no files.
pub fn check_writable(path: &Path) -> Result<()> {
    let is_folder = path.is_dir() || path.to_string_lossy().ends_with('/');
    ensure!(!is_folder && path.file_name().is_some(), "it is a folder; name a file");
    let folder = Path::new(".").join(path).with_file_name("");
    let trial = fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder));
    trial.map(drop).map_err(cause_of)
}

fn draft(path: &Path, bytes: &[u8]) -> Result<TempPath> {
    let write = || {
        let folder = path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)?;
        // Made with `File`, so that it gets the usual permissions and not a temporary file's.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.as_file_mut().write_all(bytes)?;
        sync(draft.as_file())?;
        Ok(draft.into_temp_path())
    };
    write().map_err(|error| write_error(path, error))
}

/// Fails only if data was lost. Network shares and FUSE file systems that cannot sync at all say so
/// with a variety of other errors.
pub fn sync(file: &File) -> io::Result<()> {
    const EIO: i32 = 5;
    file.sync_data().or_else(|error| {
        let is_lost = matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
            || cfg!(unix) && error.raw_os_error() == Some(EIO);
        if is_lost { Err(error) } else { Ok(()) }
    })
}

/// The first of `NAME-1.EXT`, `NAME-2.EXT` and so on that is not taken.
pub fn unused_name(path: &Path) -> PathBuf {
    let numbered = |number: u64| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    (1..).map(numbered).find(|name| name.symlink_metadata().is_err()).expect("names never run out")
}

/// Moves a draft to an unused name like `path`, if it can be moved at all. Returns where it is.
pub fn rescue(draft: &Path, path: &Path) -> PathBuf {
    let other = unused_name(path);
    fs::rename(draft, &other).map_or_else(|_| draft.into(), |()| other)
}

pub fn kept_elsewhere(path: &Path, cause: impl Display, kept: &Path) -> Error {
    // The place goes on the first line, ahead of any log that follows the cause.
    let cause = cause.to_string();
    let (cause, log) = cause.split_at(cause.find('\n').unwrap_or(cause.len()));
    cannot_write(path, format_args!("{cause}; the result is kept as '{}'{log}", kept.display()))
}

fn cause_of(error: io::Error) -> Error {
    match error.kind() {
        ErrorKind::StorageFull => fault!("{DISK_IS_FULL}"),
        _ => fault!("{error}"),
    }
}

fn write_error(path: &Path, error: io::Error) -> Error {
    cannot_write(path, cause_of(error))
}

pub fn cannot_write(path: &Path, cause: impl Display) -> Error {
    fault!("cannot write '{}': {cause}", path.display())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_synced_is_still_written() {
        let file = File::options().write(true).open("/dev/null").unwrap();
        assert!(file.sync_data().is_err());
        sync(&file).unwrap();
    }
}
