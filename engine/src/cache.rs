//! The disk cache for compiled shaders and pipelines. Losing it costs only time.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Once;

use crate::files;

/// The version of the entry format, which is a BLAKE3 checksum followed by the data.
const VERSION: &str = "v1";
/// The cache's size is limited, because every edit to a shader adds an entry.
const MAX_BYTES: u64 = 256 << 20;
/// An entry's size is limited, because every run reads the driver's whole pipeline cache from one.
const MAX_ENTRY: usize = 32 << 20;

fn folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("inkpop").join(VERSION))
}

/// Loads an entry if its checksum matches, because a damaged one could crash the driver.
pub fn load(key: &str) -> Option<Vec<u8>> {
    let stored = files::read(&folder()?.join(key)).ok()?;
    let (checksum, bytes) = stored.split_at_checked(blake3::OUT_LEN)?;
    (blake3::hash(bytes) == *checksum).then(|| bytes.to_vec())
}

/// Stores an entry. Failures are ignored, because a read-only or full cache should not stop
/// rendering.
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
    entries.sort_by_key(|(metadata, _)| Reverse(metadata.modified().ok()));
    let mut bytes = 0;
    for (metadata, path) in entries {
        bytes += metadata.len();
        if bytes > MAX_BYTES {
            fs::remove_file(path).ok();
        }
    }
}
