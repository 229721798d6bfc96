//! Plays a scene without drawing it, and reads a vector out of it.

use glam::Vec3;
use inkpop::app::playback::Playback;
use inkpop::script::{Script, ScriptOptions, Source};

use crate::gltf_builder::Asset;
use crate::harness::Folder;

pub struct Probe {
    pub folder: Folder,
    pub fps: f64,
    file: &'static str,
}

impl Probe {
    pub fn new(asset: &Asset) -> Self {
        Self::of("card.glb", &asset.glb())
    }

    pub fn of(file: &'static str, bytes: &[u8]) -> Self {
        let folder = Folder::new();
        folder.write(file, bytes);
        Self { folder, fps: 30.0, file }
    }

    /// `body` has the file as `model`, and returns a function that gives a vector or a number.
    /// It may define `step(dt, t)`.
    pub fn try_at(&self, time: f64, body: &str) -> Result<Vec3, String> {
        let scene = self.folder.scene(&format!(
            "local model = ink.model {{ '{}' }} local read = (function() {body} end)()
            local camera = ink.camera {{}}
            function ink.update(dt, t)
              if step then step(dt, t) end
              local value = read()
              camera.position = type(value) == 'number' and {{value, 0, 0}} or value
            end",
            self.file
        ));
        let script = Script::load(&ScriptOptions::new(Source::File(scene)));
        let mut playback = Playback::new(script.map_err(|error| error.message)?, self.fps);
        playback.finish_at(time).map_err(|error| error.message)?;
        // The script steps once more, to read the pose after physics has run.
        playback.script.step(0.0, time).map_err(|error| error.message)?;
        let scene = &mut playback.script.world().scene;
        scene.update_transforms();
        Ok(scene.viewpoint().eye)
    }

    #[track_caller]
    pub fn at(&self, time: f64, body: &str) -> Vec3 {
        self.try_at(time, body).unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    pub fn expect(&self, time: f64, body: &str, expected: impl Into<Vec3>) {
        let (found, expected) = (self.at(time, body), expected.into());
        assert!(
            found.abs_diff_eq(expected, 1e-3),
            "at {time}: {found}, not {expected}, from {body}"
        );
    }

    #[track_caller]
    pub fn expect_error(&self, body: &str, words: &str) {
        let error = self.try_at(0.0, body).expect_err(body);
        assert!(error.contains(words), "no {words:?} in: {error}");
    }
}

/// Lua that ends a probe's body by reading where a node is.
pub fn read_position(node: &str) -> String {
    format!(" return function() return model:node('{node}').world_position end")
}
