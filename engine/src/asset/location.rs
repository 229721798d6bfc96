//! Where a URI's bytes are. Never on a network.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Result, fault};
use crate::watch::Watch;

pub enum Location {
    Inline(Vec<u8>),
    File {
        path: PathBuf,
        name: String,
    },
    /// With the cause.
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
        // Exporters leave paths from their authors' machines.
        let mut guesses = [local, local.rsplit('/').next().unwrap_or(local)].into_iter();
        let exact = guesses.clone().map(|guess| folder.join(guess)).find(|path| watch.note(path));
        match exact.or_else(|| guesses.find_map(|guess| in_any_case(folder, guess))) {
            Some(path) => Self::File { path, name },
            None => Self::Nowhere(format!("'{name}': no such file; put it beside the model")),
        }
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

/// The file that a relative path would name on Windows.
fn in_any_case(folder: &Path, relative: &str) -> Option<PathBuf> {
    relative.split('/').try_fold(Path::new(".").join(folder), |folder, part| {
        let (exact, wanted) = (folder.join(part), part.to_lowercase());
        if exact.exists() {
            return Some(exact);
        }
        let entries = folder.read_dir().ok()?.flatten();
        let alike =
            entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase() == wanted);
        alike.map(|entry| entry.path()).min()
    })
}
