//! The disk cache for compiled shaders and pipelines. Losing it costs only time.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Once;

use crate::files;

/// Names the format: a BLAKE3 checksum, then the bytes that it covers.
const VERSION: &str = "v1";
/// Every edit to a shader adds to the cache.
const MAX_BYTES: u64 = 256 << 20;
/// A driver keeps all its pipelines in one entry, which each run reads whole.
const MAX_ENTRY: usize = 32 << 20;

fn folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("inkpop").join(VERSION))
}

/// What was stored under `key`, if it is whole: drivers do not survive damaged input.
pub fn load(key: &str) -> Option<Vec<u8>> {
    let stored = files::read(&folder()?.join(key)).ok()?;
    let (checksum, bytes) = stored.split_at_checked(blake3::OUT_LEN)?;
    (blake3::hash(bytes) == *checksum).then(|| bytes.to_vec())
}

/// A read-only or full cache is no reason to stop drawing, so failures pass in silence.
pub fn store(key: &str, bytes: &[u8]) {
    static PRUNED: Once = Once::new();
    let Some(folder) = folder() else { return };
    PRUNED.call_once(|| prune(&folder));
    if bytes.len() > MAX_ENTRY {
        fs::remove_file(folder.join(key)).ok();
    } else {
        let entry = [blake3::hash(bytes).as_bytes(), bytes].concat();
        files::write_disposable(&folder.join(key), &entry).ok();
    }
}

/// Keeps the newest entries that fit.
fn prune(folder: &Path) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut entries: Vec<_> =
        entries.filter_map(|entry| Some((entry.metadata().ok()?, entry.path()))).collect();
    entries.sort_by_key(|(about, _)| Reverse(about.modified().ok()));
    let mut bytes = 0;
    for (about, path) in entries {
        bytes += about.len();
        if bytes > MAX_BYTES {
            fs::remove_file(path).ok();
        }
    }
}
