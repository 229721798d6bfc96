//! What a file that is dropped on the window opens.

use std::path::Path;

use crate::app::cli::Common;
use crate::asset::{Library, Model, names_model};
use crate::diagnostic::{Result, ensure};
use crate::files::ends_in;

/// The window's options with the file as their scene, or as their model's motion.
pub fn open(current: &Common, file: &Path, library: &Library) -> Result<Common> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_script = ends_in(file, &["lua"]);
    ensure!(
        file.is_file() && (is_script || names_model(file)),
        "cannot open '{name}'; drop a Lua script, a model or a motion"
    );
    let alone = Common {
        scene: Some(file.into()),
        look: current.look.clone().filter(|_| !is_script),
        stage: current.stage.clone().filter(|_| !is_script),
        framing: None,
        motions: Vec::new(),
        set: Vec::new(),
        access: None,
        ..current.clone()
    };
    let has_meshes =
        |model: &Model| (0..model.nodes.len()).any(|node| !model.primitives(None, node).is_empty());
    if is_script || has_meshes(&*library.model(file, &name, &alone.watch())?) {
        return Ok(alone);
    }
    ensure!(
        current.scene.as_deref().is_some_and(names_model),
        "'{name}' is a motion; drop a model first, or call model:play with it in the script"
    );
    Ok(Common { motions: vec![file.into()], access: None, ..current.clone() })
}
