//! The file that holds a scene's saved data, in the user's data folder.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Error, Result, fault, warn_once};
use crate::files::{self, Package};
use crate::script::SavedTable;

const FORMAT: &str = "inkpop saved data";
const VERSION: u64 = 1;
/// A script that saves in every step does not wait for the disk in every frame.
const WRITE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct Contents {
    #[serde(default)]
    format: String,
    version: u64,
    /// For a person who looks into the folder.
    #[serde(default)]
    scene: String,
    data: Option<SavedTable>,
}

enum Found {
    Nothing,
    Table(SavedTable),
    Damaged(String),
}

pub struct SaveFile {
    identity: String,
    /// Or why nothing may be written.
    path: Result<PathBuf>,
    unwritten: Option<SavedTable>,
    last_write: Option<Instant>,
}

/// What tells one scene's saved data from another's. `scene` is None for the built-in demo.
fn identity(scene: Option<&Path>) -> String {
    if let Some(Package { manifest, .. }) = Package::of_scene(scene) {
        return format!("{}.{}", manifest.name, manifest.id);
    }
    scene.map_or("demo".into(), |path| files::real_path(path).display().to_string())
}

fn path_of(identity: &str) -> Result<PathBuf> {
    let folder = dirs::data_local_dir().ok_or_else(|| fault!("this user has no data folder"))?;
    let stem = Path::new(identity).file_stem().unwrap_or_default().to_string_lossy();
    let (stem, hash) =
        (String::from_iter(stem.chars().take(40)), blake3::hash(identity.as_bytes()));
    Ok(folder.join("inkpop/saves").join(format!("{stem}-{:.16}.json", hash.to_hex())))
}

/// Fails if the file may hold good data that this inkpop cannot read.
fn read(path: &Path) -> Result<Found> {
    if !path.exists() {
        return Ok(Found::Nothing);
    }
    let within = |error: Error| error.within(format_args!("'{}'", path.display()));
    let text = files::decode_text_lossy(&files::read_or_empty(path).map_err(within)?);
    Ok(match serde_json::from_str::<Contents>(&text) {
        Ok(Contents { version, .. }) if version > VERSION => {
            return Err(within(fault!(
                "it has version {version}, and this inkpop reads version {VERSION}; use a newer inkpop, or move the file away"
            )));
        }
        Ok(Contents { format, data: Some(data), .. })
            if format == FORMAT && (data.is_object() || data.is_array()) =>
        {
            Found::Table(data)
        }
        Ok(_) => Found::Damaged("it holds no saved table".into()),
        Err(error) => Found::Damaged(error.to_string()),
    })
}

impl SaveFile {
    /// Also returns the table that the file holds.
    pub fn open(scene: Option<&Path>) -> (Self, Option<SavedTable>) {
        let (identity, mut table) = (identity(scene), None);
        let path = path_of(&identity).and_then(|path| {
            match read(&path).inspect_err(|error| {
                warn_once(format_args!(
                    "the scene starts without its saved data, and cannot save: {error}"
                ))
            })? {
                Found::Nothing => {}
                Found::Table(found) => table = Some(found),
                Found::Damaged(cause) => warn_once(format_args!(
                    "the scene starts without its saved data, because '{}' is damaged: {cause}",
                    path.display()
                )),
            }
            Ok(path)
        });
        (Self { identity, path, unwritten: None, last_write: None }, table)
    }

    /// Takes any new table, and writes the newest unless the last write was a moment ago.
    pub fn update(&mut self, table: Option<SavedTable>) -> Result<()> {
        self.unwritten = table.or(self.unwritten.take());
        let is_due = self.last_write.is_none_or(|last| last.elapsed() >= WRITE_INTERVAL);
        if is_due { self.flush() } else { Ok(()) }
    }

    /// A table that cannot be written is kept for the next try.
    pub fn flush(&mut self) -> Result<()> {
        let Some(table) = self.unwritten.clone() else { return Ok(()) };
        self.last_write = Some(Instant::now());
        self.write(table).map_err(|error| error.within("cannot save the scene's data"))?;
        self.unwritten = None;
        Ok(())
    }

    fn write(&self, table: SavedTable) -> Result<()> {
        let path = self.path.clone()?;
        // Another program may have written it since it was opened.
        if let Found::Damaged(_) = read(&path)? {
            let aside = files::unused_name(&path);
            std::fs::rename(&path, &aside).map_err(|error| files::cannot_write(&aside, error))?;
            warn_once(format_args!("the damaged saved data is kept as '{}'", aside.display()));
        }
        let scene = self.identity.clone();
        let contents =
            Contents { format: FORMAT.into(), version: VERSION, scene, data: Some(table) };
        files::write_disposable(
            &path,
            &serde_json::to_vec_pretty(&contents).expect("it is plain data"),
        )
    }
}
