mod drafts;
mod edits;
mod looks;
mod saving;
mod shipped_scripts;

use std::fs;
use std::path::{Path, PathBuf};

use super::edits::Reading;
use super::{Edits, Literal, Obstacle, SaveReport, save};
use crate::diagnostic::Result;
use crate::scene::schema::Value;
use crate::scene::{Kind, Object, PartKind};
use crate::script::{Script, ScriptOptions, Source};

const HEAD: &str = "local ink = require \"inkpop\"\n";

/// A scene that runs from a folder of its own, and its edits.
struct Session {
    folder: tempfile::TempDir,
    options: ScriptOptions,
    script: Script,
    edits: Edits,
}

/// The value of a Lua expression.
fn literal(lua: &str) -> Literal {
    let json = lua
        .replace('{', "{\"list\":[")
        .replace('}', "]}")
        .replace('\'', "\"")
        .replace("nil", "null");
    serde_json::from_str(&json).unwrap()
}

impl Session {
    /// `scene.lua` holds `body` after the line that requires the module.
    fn new(body: &str) -> Self {
        Self::with_files(&[("scene.lua", format!("{HEAD}{body}").as_bytes())], "scene.lua")
    }

    fn with_files(files: &[(&str, &[u8])], scene: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for model in ["runner.glb", "ember.glb"] {
            fs::copy(
                Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/duel").join(model),
                folder.path().join(model),
            )
            .unwrap();
        }
        files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        let options = ScriptOptions::new(Source::of_path(folder.path().join(scene)));
        Self { script: Script::load(&options).unwrap(), folder, options, edits: Edits::default() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn body(&self) -> String {
        fs::read_to_string(self.path("scene.lua")).unwrap().strip_prefix(HEAD).unwrap().into()
    }

    /// Runs the script anew, and returns the notices.
    fn reload(&mut self) -> Vec<String> {
        self.script = Script::load(&self.options).unwrap();
        self.edits.restore(&mut self.script.world(), true)
    }

    fn rewrite(&mut self, body: &str) -> Vec<String> {
        fs::write(self.path("scene.lua"), format!("{HEAD}{body}")).unwrap();
        self.reload()
    }

    /// As `ink.find` finds it, counted from 0, or else one of the scene's tables.
    fn find(&mut self, name: &str, index: usize) -> Object {
        let table = Kind::settings().find(|kind| kind.name() == name).map(Object::only);
        table.unwrap_or_else(|| self.script.world().made_called(name)[index])
    }

    fn part(&mut self, kind: PartKind, name: &str) -> Object {
        let model = self.find("model", 0);
        self.script.world().scene.find_part(model, kind, name, 0).unwrap()
    }

    fn set_on(&mut self, object: Object, field: &str, lua: &str) {
        self.edits.set(&mut self.script.world(), object, field, literal(lua)).unwrap();
        self.edits.end_gesture();
    }

    fn set(&mut self, name: &str, field: &str, lua: &str) {
        let object = self.find(name, 0);
        self.set_on(object, field, lua);
    }

    fn get_on(&mut self, object: Object, field: &str) -> String {
        Reading::of(&mut self.script.world(), object, field)
            .unwrap()
            .into_literal()
            .unwrap()
            .to_string()
    }

    fn get(&mut self, name: &str, field: &str) -> String {
        let object = self.find(name, 0);
        self.get_on(object, field)
    }

    fn radii(&mut self) -> Vec<String> {
        let balls = self.script.world().made_called("sphere");
        balls.into_iter().map(|ball| self.get_on(ball, "radius")).collect()
    }

    fn curves_of(&mut self, object: Object) -> Option<Object> {
        let value = self.script.world().scene.get(object, object.kind.property("curves").unwrap());
        if let Ok(Value::Object(curves)) = value { Some(curves) } else { None }
    }

    fn undo(&mut self) {
        self.edits.undo(&mut self.script.world()).unwrap();
    }

    fn redo(&mut self) {
        self.edits.redo(&mut self.script.world()).unwrap();
    }

    fn try_save(&mut self, allows_assignments: bool) -> Result<SaveReport> {
        save(&mut self.edits, &mut self.script.world(), &self.options, allows_assignments)
    }

    /// Saves and reloads, and returns why any edits were left.
    fn save(&mut self, allows_assignments: bool) -> Vec<Obstacle> {
        let report = self.try_save(allows_assignments).unwrap();
        assert_eq!(self.reload(), [""; 0]);
        report.refused.into_iter().map(|one| one.1).collect()
    }
}
