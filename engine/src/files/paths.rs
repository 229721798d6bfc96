//! What a path's text says, whatever is on the disk.

use std::path::Path;

/// Whether a file has one of the extensions, in any case.
pub fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    let ending = path.extension().unwrap_or_default();
    extensions.iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// A path from a folder that encloses it, with forward slashes, as an archive names its members.
pub fn member_name(folder: &Path, path: &Path) -> Option<String> {
    let parts = path.strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy());
    Some(Vec::from_iter(parts).join("/"))
}
