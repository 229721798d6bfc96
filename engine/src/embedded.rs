//! The scripts, models and sounds that are embedded in the binary. Their paths lie under a virtual root.

use std::path::{Component, Path, PathBuf};

use include_dir::{Dir, include_dir};

pub static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");

const ROOT: &str = "<inkpop>";

macro_rules! assets {
    ($($path:literal),+) => {
        &[$(($path, include_bytes!(concat!("../../", $path)))),+]
    };
}

static ASSETS: &[(&str, &[u8])] = assets!(
    "assets/duel/ember.glb",
    "assets/duel/ember_face.png",
    "assets/duel/toll.glb",
    "assets/duel/stage.glb",
    "assets/duel/sky.glb",
    "assets/duel/hit.flac",
    "assets/duel/whoosh.flac",
    "assets/duel/bell.flac"
);

pub fn script_path(name: &str) -> PathBuf {
    Path::new(ROOT).join("scripts").join(name)
}

pub fn look_names() -> Vec<&'static str> {
    let files = SCRIPTS.get_dir("looks").into_iter().flat_map(Dir::files);
    files.filter_map(|file| file.path().file_stem()?.to_str()).collect()
}

/// A built-in look's script, and then the shaders in the folder of its name. Their paths start from the folder of looks.
pub fn look_files(name: &str) -> Vec<(&'static Path, &'static [u8])> {
    let script = SCRIPTS.get_file(format!("looks/{name}.lua"));
    let files = script
        .into_iter()
        .chain(SCRIPTS.get_dir(format!("looks/{name}")).into_iter().flat_map(Dir::files));
    files
        .filter_map(|file| Some((file.path().strip_prefix("looks").ok()?, file.contents())))
        .collect()
}

pub fn get(path: &Path) -> Option<&'static [u8]> {
    let mut plain = PathBuf::new();
    for part in path.strip_prefix(ROOT).ok()?.components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    match plain.strip_prefix("scripts") {
        Ok(name) => Some(SCRIPTS.get_file(name)?.contents()),
        Err(_) => ASSETS.iter().find(|asset| plain == Path::new(asset.0)).map(|asset| asset.1),
    }
}
