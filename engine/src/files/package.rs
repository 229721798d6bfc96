//! A packed executable: inkpop itself, followed by a zip archive of a scene's files. The running
//! one opens as a folder, as any other archive does.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::archive::{MAX_MEMBER_GIB, MAX_MEMBERS};
use super::{ends_in, real_path};
use crate::diagnostic::{Result, ensure, fault};

/// The archive's comment, and so the executable's last bytes.
const SIGNATURE: &str = "This is an inkpop package.";
const VERSION: u32 = 1;
const MANIFEST: &str = "package.json";
const FILES: &str = "files";

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    version: u32,
    /// The window's title, unless the script sets one.
    pub name: String,
    /// Keeps its saved data apart from that of another package with the same name.
    pub id: String,
    /// The scene's path among the files.
    scene: String,
}

impl Manifest {
    pub fn new(name: String, id: String, scene: String) -> Self {
        Self { version: VERSION, name, id, scene }
    }
}

pub struct Package {
    pub manifest: Manifest,
    pub scene: PathBuf,
}

static EXECUTABLE: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    std::env::current_exe().ok().map(|path| real_path(&path)).filter(|path| is_package(path))
});

pub fn is_package(path: &Path) -> bool {
    let mut end = [0; SIGNATURE.len()];
    let mut read = || {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::End(-(end.len() as i64)))?;
        file.read_exact(&mut end)
    };
    path.is_file() && read().is_ok() && end == SIGNATURE.as_bytes()
}

/// This program's own file, if it is a package.
pub(super) fn running_executable() -> Option<&'static Path> {
    EXECUTABLE.as_deref()
}

impl Package {
    /// The package that this program is, if it is one.
    pub fn running() -> Result<Option<&'static Self>> {
        static RUNNING: LazyLock<Result<Option<Package>>> =
            LazyLock::new(|| running_executable().map(Package::open).transpose());
        RUNNING.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    /// The running package, if that is where a scene comes from.
    pub fn of_scene(scene: Option<&Path>) -> Option<&'static Self> {
        Self::running().ok()?.filter(|package| scene == Some(&package.scene))
    }

    fn open(executable: &Path) -> Result<Self> {
        let parse =
            |bytes: Vec<u8>| serde_json::from_slice(&bytes).map_err(|error| fault!("{error}"));
        let manifest: Manifest =
            super::read(&executable.join(MANIFEST)).and_then(parse).map_err(|error| {
                fault!("'{}' is damaged; copy or pack it again\n{error}", executable.display())
            })?;
        ensure!(
            manifest.version <= VERSION,
            "this package has version {}, and its runtime reads version {VERSION}; pack it with a newer --runtime",
            manifest.version
        );
        Ok(Self { scene: executable.join(FILES).join(&manifest.scene), manifest })
    }

    /// Appends files, by their paths with forward slashes, to a copy of inkpop.
    pub fn build(
        runtime: Vec<u8>,
        manifest: &Manifest,
        files: &BTreeMap<String, Vec<u8>>,
    ) -> Result<Vec<u8>> {
        ensure!(
            files.len() < MAX_MEMBERS,
            "a package holds fewer than {MAX_MEMBERS} files; put some in zip archives"
        );
        if let Some((name, _)) =
            files.iter().find(|file| file.1.len() as u64 > MAX_MEMBER_GIB << 30)
        {
            return Err(fault!(
                "'{name}' is over {MAX_MEMBER_GIB} GiB, which is too large to pack; split it"
            ));
        }
        let write = || -> zip::result::ZipResult<Vec<u8>> {
            let mut executable = Cursor::new(runtime);
            executable.seek(SeekFrom::End(0))?;
            let mut zip = ZipWriter::new(executable);
            zip.start_file(MANIFEST, SimpleFileOptions::default())?;
            zip.write_all(&serde_json::to_vec_pretty(manifest).expect("it is plain data"))?;
            for (name, contents) in files {
                // An archive is stored as it is, so that its members can be read in place.
                let method = match ends_in(name.as_ref(), &["zip"]) {
                    true => CompressionMethod::Stored,
                    false => CompressionMethod::Deflated,
                };
                zip.start_file(
                    format!("{FILES}/{name}"),
                    SimpleFileOptions::default().compression_method(method),
                )?;
                zip.write_all(contents)?;
            }
            zip.set_comment(SIGNATURE)?;
            Ok(zip.finish()?.into_inner())
        };
        write().map_err(|error| fault!("cannot make the package: {error}"))
    }

    /// Fails unless an executable is an inkpop that can start a package, and holds none yet.
    pub fn check_runtime(runtime: &[u8]) -> Result<()> {
        let signature = SIGNATURE.as_bytes();
        ensure!(!runtime.ends_with(signature), "it is a package already; name inkpop itself");
        ensure!(
            memchr::memmem::find(runtime, signature).is_some(),
            "it is not an inkpop that has the command `pack`; name the executable from a release archive"
        );
        Ok(())
    }
}
