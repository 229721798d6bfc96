//! `inkpop new`.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::diagnostic::{Result, fault};
use crate::script::reference;

const SCENE: &str = include_str!("../../../scripts/starter.lua");
const EDITOR_SETTINGS: &str = r#"{
  "runtime.version": "Lua 5.4",
  "runtime.builtin": { "debug": "disable", "io": "disable", "os": "disable" },
  "workspace.library": ["types"]
}
"#;

pub fn create(folder: &Path) -> Result<()> {
    let types = reference::editor_types();
    for (name, text) in
        [("scene.lua", SCENE), (".luarc.json", EDITOR_SETTINGS), ("types/inkpop.lua", &types)]
    {
        let path = folder.join(name);
        let is_new = write_new(&path, text)
            .map_err(|error| fault!("cannot write '{}': {error}", path.display()))?;
        match is_new {
            true => eprintln!("wrote {}", path.display()),
            false => eprintln!("kept {}, which was there already", path.display()),
        }
    }
    eprintln!("to see it: inkpop run {}", folder.join("scene.lua").display());
    Ok(())
}

/// False if something has that name already.
fn write_new(path: &Path, text: &str) -> io::Result<bool> {
    fs::create_dir_all(path.with_file_name(""))?;
    match fs::File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        file => file?.write_all(text.as_bytes()).map(|()| true),
    }
}
