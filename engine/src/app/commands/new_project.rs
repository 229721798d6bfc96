//! `inkpop new`.

use std::path::Path;

use crate::diagnostic::Result;
use crate::files;
use crate::script::reference;

const SCENE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/starter.lua"));
const EDITOR_SETTINGS: &str = r#"{
  "runtime.version": "Lua 5.4",
  "runtime.builtin": { "debug": "disable", "io": "disable", "os": "disable" },
  "workspace.library": ["types"]
}
"#;

pub fn create(folder: &Path) -> Result<()> {
    let types = reference::editor_types();
    for (name, text) in
        [("scene.lua", SCENE), (".luarc.json", EDITOR_SETTINGS), (files::PROJECT_MARKER, &types)]
    {
        let path = folder.join(name);
        match files::write_if_absent(&path, text.as_bytes())? {
            true => eprintln!("wrote {}", path.display()),
            false => eprintln!("kept {}, which was there already", path.display()),
        }
    }
    eprintln!("to see it: inkpop run {}", folder.join("scene.lua").display());
    Ok(())
}
