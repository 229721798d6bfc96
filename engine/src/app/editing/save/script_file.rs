//! Replaces the text of a user's Lua file, and nothing else about it.

use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::diagnostic::{Result, ensure};
use crate::files;

pub struct Replacement {
    /// Past any link, so that the link stays one.
    path: PathBuf,
    old: Vec<u8>,
    new: Vec<u8>,
}

impl Replacement {
    /// Fails unless the file still holds `old`, and may be written.
    pub fn prepare(path: &Path, old: &str, new: &str) -> Result<Self> {
        let cannot = |cause| files::cannot_write(path, cause);
        let real = fs::canonicalize(path).map_err(cannot)?;
        let bytes = fs::read(&real).map_err(cannot)?;
        let is_read_only = fs::metadata(&real).map_err(cannot)?.permissions().readonly();
        ensure!(
            !is_read_only,
            "cannot write '{}': it is read-only; make it writable, or use Copy as Lua",
            path.display()
        );
        let replacement =
            Self { path: real, old: encoded_like(&bytes, old), new: encoded_like(&bytes, new) };
        replacement.check().map(|()| replacement)
    }

    fn check(&self) -> Result<()> {
        ensure!(
            fs::read(&self.path).is_ok_and(|bytes| bytes == self.old),
            "'{}' has changed since it last ran, so it was left alone; save again once it has reloaded",
            self.path.display()
        );
        Ok(())
    }

    pub fn write(&self) -> Result<()> {
        files::replace_if(&self.path, &self.new, || self.check())
    }
}

/// A text with the encoding and the byte-order mark that a file has.
fn encoded_like(file: &[u8], text: &str) -> Vec<u8> {
    let Some((encoding, mark)) = Encoding::for_bom(file) else { return text.into() };
    let mut bytes = file[..mark].to_vec();
    match encoding {
        _ if encoding == UTF_16LE => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        _ if encoding == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => bytes.extend(text.bytes()),
    }
    bytes
}
