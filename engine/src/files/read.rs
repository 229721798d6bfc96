//! Reads files that may be anything. Errors give the cause alone, since the caller knows what the
//! file was for.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use encoding_rs::{DecoderResult, UTF_8};

use super::archive::{Archive, member_of};
use crate::budget::Reservation;
use crate::diagnostic::{Result, ensure, fault};

pub const NOT_UTF8: &str = "this line is not UTF-8 text; save the file with the encoding UTF-8";

/// Whether a path names an ordinary file, on the disk or in an archive.
pub fn is_file(path: &Path) -> bool {
    match member_of(path) {
        // Reading the file says what is wrong with a damaged archive.
        Some((archive, name)) => Archive::open(archive).map_or(true, |zip| zip.has_file(&name)),
        None => path.is_file(),
    }
}

/// Whether a path names anything, on the disk or in an archive.
pub fn exists(path: &Path) -> bool {
    let is_folder = |(archive, name): (&Path, String)| {
        Archive::open(archive).is_ok_and(|zip| !zip.entries(&name).is_empty())
    };
    path.exists() || is_file(path) || member_of(path).is_some_and(is_folder)
}

/// Reads an ordinary file that is not empty.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    non_empty(read_or_empty(path)?)
}

pub fn non_empty(bytes: Vec<u8>) -> Result<Vec<u8>> {
    ensure!(!bytes.is_empty(), "the file is empty");
    Ok(bytes)
}

pub fn read_or_empty(path: &Path) -> Result<Vec<u8>> {
    if let Some(bytes) = crate::embedded::get(path) {
        return Ok(bytes.into());
    }
    if let Some((archive, name)) = member_of(path) {
        return Archive::open(archive)?.read(&name);
    }
    let metadata = fs::metadata(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => fault!("no such file"),
        _ => fault!("{error}"),
    })?;
    // A pipe or a device may never end.
    ensure!(metadata.is_file(), "it is a folder or a device, not a file");
    let _fits = Reservation::new(metadata.len() as usize)?;
    fs::read(path).map_err(|error| fault!("{error}"))
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark. An error names the first line that is neither,
/// in the file called `name`.
pub fn decode_text(name: &str, bytes: &[u8]) -> Result<String> {
    let mut decoder = UTF_8.new_decoder();
    let capacity = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(capacity.unwrap_or_default());
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    ensure!(
        result == DecoderResult::InputEmpty,
        "{name}:{}: {NOT_UTF8}",
        text.matches('\n').count() + 1
    );
    text.shrink_to_fit();
    Ok(text)
}

/// The same with U+FFFD for each bad byte, for formats in which only comments hold free text.
pub fn decode_text_lossy(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.into_owned()
}
