//! Where a URI's bytes are. Never on a network.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use codepage_437::{CP437_CONTROL, ToCp437};
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Result, fault};
use crate::files::{self, CODE_PAGES};
use crate::watch::Watch;

/// The longest path that Linux opens.
const MAX_PATH_BYTES: usize = 4096;
const MAX_TAIL_PARTS: usize = 4;

pub enum Location {
    Inline(Vec<u8>),
    File {
        path: PathBuf,
        name: String,
    },
    /// The file was not found, for this reason.
    Nowhere(String),
}

impl Location {
    /// `folder` holds the model.
    pub fn find(uri: &str, folder: &Path, watch: &Watch) -> Result<Self> {
        if let Ok(url) = data_url::DataUrl::process(uri) {
            let damaged = |error| fault!("its data URI is damaged ({error}); export it again");
            return Ok(Self::Inline(url.decode_to_vec().map_err(damaged)?.0));
        }
        let decoded = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        // Exporters forget to escape names.
        Ok(match Self::of_path(&decoded, folder, watch) {
            missing @ Self::Nowhere(_) if uri != decoded => match Self::of_path(uri, folder, watch)
            {
                Self::Nowhere(_) => missing,
                found => found,
            },
            other => other,
        })
    }

    /// A path as it was written on any system.
    pub fn of_path(written: &str, folder: &Path, watch: &Watch) -> Self {
        let written = written.replace('\\', "/");
        let name = written.escape_debug().to_string();
        let local = written.strip_prefix("file://").unwrap_or(&written);
        if local.contains("://") || local.starts_with("//") {
            return Self::Nowhere(format!("'{name}' is on a network; save it beside the model"));
        }
        if local.len() > MAX_PATH_BYTES {
            return Self::Nowhere(format!(
                "'{name:.60}...' is too long for a path; export it again"
            ));
        }
        // Exporters leave paths from their authors' machines, so ever shorter tails are tried as well.
        let tails = Vec::from_iter(
            local.rmatch_indices('/').take(MAX_TAIL_PARTS).map(|(at, _)| &local[at + 1..]),
        );
        let mut guesses = [local].into_iter().chain(tails.into_iter().rev());
        let find = |path: PathBuf| watch.find(&path).ok().flatten();
        let exact = guesses.clone().find_map(|guess| find(folder.join(guess)));
        let other_case = || guesses.find_map(|guess| find(in_any_case(folder, guess, watch)?));
        if let Some(path) = exact.or_else(other_case) {
            return Self::File { path, name };
        }
        Self::Nowhere(match watch.resolve(&folder.join(local)) {
            Ok(_) => format!("'{name}': no such file; put it beside the model"),
            Err(refusal) => format!("'{name}' is not beside the model, and {refusal}"),
        })
    }

    pub fn read(self, watch: &Watch) -> Result<Vec<u8>> {
        match self {
            Self::Inline(bytes) => Ok(bytes),
            Self::File { path, name } => {
                watch.read(&path).map_err(|error| error.within(format_args!("'{name}'")))
            }
            Self::Nowhere(cause) => Err(fault!("{cause}")),
        }
    }
}

/// Whether a name on the disk is what an archiver has made of `wanted`. It may have kept the bytes of
/// the author's code page, read them in another one, or decomposed the letters.
fn is_same_name(stored: &OsStr, wanted: &str) -> bool {
    let is_wanted = |name: &str| {
        name.nfc().flat_map(char::to_lowercase).eq(wanted.nfc().flat_map(char::to_lowercase))
    };
    let is_encoded = |bytes: &[u8]| {
        let pages = CODE_PAGES.into_iter().chain([encoding_rs::UTF_8]);
        pages
            .filter_map(|page| page.decode_without_bom_handling_and_without_replacement(bytes))
            .any(|name| is_wanted(&name))
    };
    let misread = stored.to_str().and_then(|name| name.to_cp437(&CP437_CONTROL).ok());
    let is_in_wrong_page =
        |name: &str| CODE_PAGES.iter().any(|page| is_encoded(&page.encode(name).0));
    is_encoded(stored.as_encoded_bytes())
        || misread.is_some_and(|bytes| is_encoded(&bytes))
        || stored.to_str().is_some_and(|name| !name.is_ascii() && is_in_wrong_page(name))
}

/// The file that a relative path would name on its author's machine.
fn in_any_case(folder: &Path, relative: &str, watch: &Watch) -> Option<PathBuf> {
    let scope = &watch.access().scope;
    relative.split('/').try_fold(Path::new(".").join(folder), |folder, part| {
        let exact = folder.join(part);
        // A name out of scope is taken as written, since the path may lead back in.
        if scope.resolve(&exact).map_or(true, |resolved| files::exists(&resolved)) {
            return Some(exact);
        }
        let alike = scope.entries(&folder).into_iter().find(|name| is_same_name(name, part));
        alike.map(|name| folder.join(name))
    })
}
