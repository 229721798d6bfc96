//! The look that takes the edits of a model that was opened by itself.

use std::fs;
use std::path::{Path, PathBuf};

use crate::app::editing::literal::quoted;
use crate::diagnostic::Result;
use crate::files;
use crate::scene::Kind;
use crate::script::{Argument, ScriptOptions, World};

pub struct LookFile {
    pub name: String,
    /// Whether the viewer shows a built-in look or none, so that the file is yet to be made.
    pub is_new: bool,
}

impl LookFile {
    /// The look's file, if `world` is the viewer's. `options` are changed so that a new run shows that file.
    pub fn of(world: &World, options: &mut ScriptOptions) -> Result<Option<Self>> {
        let model = world.made_where(|one| one.kind == Kind::Model).first().copied();
        let Some((saved, model)) = world.saved_look().zip(model) else { return Ok(None) };
        let look = world.scene.get(model, Kind::Model.property("look")?)?;
        let shown = look.field("name").and_then(|name| name.as_text());
        options.args.retain(|argument| argument.0 != "look");
        if let Some(file) = shown.filter(|name| name.contains(['.', '/', '\\'])) {
            options
                .args
                .extend((file != saved).then(|| ("look".into(), Argument::Text(file.into()))));
            return Ok(Some(Self { name: world.find_module(file)?, is_new: false }));
        }
        let base = shown.map(|name| format!("  {},\n", quoted(name))).unwrap_or_default();
        let text = format!(
            "-- The look of {}. The viewer uses it, and a script can give it to a model as `look`.\n\
             local ink = require \"inkpop\"\n\n---@type ink.look\nreturn {{\n{base}}}\n",
            quoted(&world.scene.model_asset(model).name)
        );
        options.replaced_texts.insert(saved.clone(), text);
        Ok(Some(Self { name: saved, is_new: true }))
    }
}

/// Makes the file. One that is there builds on another look, so it is kept, under the name that this returns.
pub fn create(path: &Path, text: &str) -> Result<Option<PathBuf>> {
    if files::write_if_absent(path, text.as_bytes())? {
        return Ok(None);
    }
    let older = files::unused_name(path);
    fs::copy(path, &older).map_err(|error| files::cannot_write(&older, error))?;
    files::write_whole(path, text.as_bytes()).map(|()| Some(older))
}
