//! Reading and writing files, and the rules on which ones a run may touch.

mod archive;
mod digest;
mod guard;
mod package;
mod paths;
mod read;
mod scope;
mod write;

use std::sync::Arc;

pub use self::archive::{Archive, CODE_PAGES, split_at_archive};
pub use self::digest::InputDigest;
pub use self::guard::{OutputGuard, ensure_distinct};
pub use self::package::{Manifest, Package, is_package};
pub use self::paths::{ends_in, member_name};
pub use self::read::{
    NOT_UTF8, decode_text, decode_text_lossy, exists, is_file, non_empty, read, read_or_empty,
};
pub use self::scope::{PROJECT_MARKER, ReadScope, folder_of, real_path};
pub use self::write::{
    DISK_IS_FULL, cannot_write, check_writable, kept_elsewhere, replace_if, rescue, sync,
    unused_name, write_disposable, write_executable, write_if_absent, write_new, write_whole,
};

/// What every read of a scene's file is checked against and reported to.
#[derive(Clone, Default)]
pub struct FileAccess {
    pub scope: Arc<ReadScope>,
    pub guard: Arc<OutputGuard>,
    pub digest: Option<Arc<InputDigest>>,
}

impl From<ReadScope> for FileAccess {
    fn from(scope: ReadScope) -> Self {
        Self { scope: scope.into(), ..Self::default() }
    }
}
