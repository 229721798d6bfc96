//! The disk cache for compiled shaders and pipelines. Losing it costs only time.

use std::path::PathBuf;

use crate::files;

/// Names the format: a BLAKE3 checksum, then the bytes that it covers.
const VERSION: &str = "v1";

fn path(key: &str) -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("inkpop").join(VERSION).join(key))
}

/// What was stored under `key`, if it is whole: drivers do not survive damaged input.
pub fn load(key: &str) -> Option<Vec<u8>> {
    let stored = files::read(&path(key)?).ok()?;
    let (checksum, bytes) = stored.split_at_checked(blake3::OUT_LEN)?;
    (blake3::hash(bytes) == *checksum).then(|| bytes.to_vec())
}

pub fn store(key: &str, bytes: &[u8]) {
    if let Some(path) = path(key) {
        // A read-only or full cache is no reason to stop drawing.
        files::write_whole(&path, &[blake3::hash(bytes).as_bytes(), bytes].concat()).ok();
    }
}
