//! The stable Rust API, which `lib.rs` re-exports at the crate's root.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use glam::UVec2;

use super::cli::{Frames, MAX_SIDE, MAX_TIME};
use super::export::history::{Timelines, may_have_history};
use super::export::offscreen_renderer::{OffscreenRenderer, PictureId};
use super::export::pictures::default_antialiasing;
use super::playback::{Playback, STEPS_PER_SECOND};
use crate::diagnostic::{self, ensure};
use crate::files::ReadScope;
use crate::gpu::{Format, GpuOptions};
use crate::render::{Shot, WarmUp};
use crate::scene::schema::{NoFiles, Value};
use crate::scene::{Kind, Scene};
use crate::script::{Script, ScriptOptions, Source};
use crate::shader::ShaderFile;
use crate::watch::Watch;

/// An error. Its text gives the place, the cause and the remedy.
#[derive(Clone)]
pub struct Error(diagnostic::Error);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Prints the same text as `Display`, because `main` prints a returned error with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

/// A finished picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The width, in pixels.
    pub width: u32,
    /// The height, in pixels.
    pub height: u32,
    /// The pixels in sRGB, four bytes each, in rows from the top.
    pub rgba: Vec<u8>,
}

/// One scene on a Vulkan device, drawn to memory as `inkpop render` draws it.
pub struct Renderer {
    playback: Playback,
    timelines: Timelines,
    /// The first frame whose history has not been recorded.
    next_frame: u32,
    offscreen: OffscreenRenderer,
    size: UVec2,
}

/// The rate at which kept buffers advance, which is the default of `inkpop render`.
const FRAMES_PER_SECOND: f64 = 30.0;

fn shot(scene: &mut Scene, size: UVec2) -> Shot {
    scene.update_transforms();
    Shot::new(scene.viewpoint(), size, default_antialiasing(scene))
}

impl Renderer {
    /// Loads a Lua script, or a model to view, for pictures of this size. It needs no display.
    ///
    /// The scene reads only under its own folder or project, and under the folders that the
    /// environment variable `INKPOP_ALLOW` lists. [`Renderer::open_allowing`] adds more.
    ///
    /// A script that runs past its time limit gives an error. One that is stuck inside a single
    /// call, such as a string pattern that never ends, cannot be unwound and ends the process.
    pub fn open(scene: impl AsRef<Path>, width: u32, height: u32) -> Result<Self, Error> {
        Self::open_allowing(scene, width, height, &[] as &[&Path])
    }

    /// The same as [`Renderer::open`], but the scene may read under `folders` too, as with `--allow`.
    pub fn open_allowing(
        scene: impl AsRef<Path>,
        width: u32,
        height: u32,
        folders: &[impl AsRef<Path>],
    ) -> Result<Self, Error> {
        let folders: Vec<&Path> = folders.iter().map(AsRef::as_ref).collect();
        Self::open_on(&GpuOptions::default(), scene.as_ref(), UVec2::new(width, height), &folders)
    }

    #[doc(hidden)]
    pub fn open_on(
        gpu: &GpuOptions,
        scene: &Path,
        size: UVec2,
        folders: &[&Path],
    ) -> Result<Self, Error> {
        let mut scope = ReadScope::of_scene(Some(scene));
        folders.iter().for_each(|folder| scope.allow(folder));
        let watch = Watch::new(scope.into());
        let open = || {
            ensure!(
                size.min_element() >= 1 && size.max_element() <= MAX_SIDE,
                "a picture's sides must be from 1 to {MAX_SIDE}, not {size}"
            );
            let mut script = Script::load(&ScriptOptions {
                aspect: size.x as f32 / size.y as f32,
                watch: watch.fresh(),
                picker: Some(super::picker::on_gpu(gpu, None, watch.fresh())),
                ..ScriptOptions::new(Source::of_path(scene.into()))
            })?;
            let timelines =
                Timelines { fps: FRAMES_PER_SECOND, bound: script.world().scene.settings.history };
            let playback = Playback::new(script, STEPS_PER_SECOND);
            Ok(Self {
                timelines,
                next_frame: 0,
                playback,
                offscreen: OffscreenRenderer::new(gpu, None, watch.fresh())?,
                size,
            })
        };
        open().map_err(Error)
    }

    /// Adds a full-screen pass to every later frame, after the effects that the scene has so far.
    ///
    /// `glsl` defines `vec4 effect(vec2 uv)`, as the file of an `ink.effect` does. It can read the
    /// picture and the G-buffer, and has each of `parameters` as a `float`. Messages call it `name`.
    /// If it does not compile, the frame stays as it was.
    pub fn add_pass(
        &mut self,
        name: &str,
        glsl: &str,
        parameters: &[(&str, f32)],
    ) -> Result<(), Error> {
        let file = ShaderFile { name: name.into(), path: name.into(), text: Some(glsl.into()) };
        let numbers =
            parameters.iter().map(|&(name, number)| (name.into(), Value::Number(number.into())));
        let fields: Vec<_> =
            numbers.chain([("shader".into(), Value::Shader(Arc::new(file)))]).collect();
        let changes = Kind::Effect.check_fields(&fields, &NoFiles).map_err(Error)?;
        let scene = &mut self.playback.script.world().scene;
        let effect = scene.create(Kind::Effect).map_err(Error)?;
        let (compiler, shot) = (self.offscreen.compiler(), shot(scene, self.size));
        let added = scene
            .assign(effect, &changes)
            .and_then(|()| WarmUp::new(scene, &shot, Format::Rgba8, compiler)?.check(compiler));
        added.inspect_err(|_| _ = scene.destroy(effect)).map_err(Error)
    }

    /// Records the history of the frames before `last`. Any later frame may be asked for next.
    fn catch_up_to(&mut self, last: u32) -> crate::diagnostic::Result<()> {
        let (timelines, wanted) = (self.timelines, Frames { first: last, last: u32::MAX, step: 1 });
        for frame in self.next_frame.max(timelines.start_for(last))..last {
            self.playback.show_at(timelines.time_of(frame))?;
            let scene = &mut self.playback.script.world().scene;
            if may_have_history(scene) {
                let shot = shot(scene, self.size);
                self.offscreen.advance(scene, &shot, timelines, frame, wanted)?;
            }
            self.next_frame = frame + 1;
        }
        Ok(())
    }

    /// Runs the scene up to a time, counted from its start, and draws it. Time only goes forwards.
    pub fn render(&mut self, seconds: f64) -> Result<Picture, Error> {
        let mut render = || {
            let now = self.playback.time();
            ensure!(
                self.playback.can_reach(seconds) && seconds <= MAX_TIME,
                "the time must be from {now} to {MAX_TIME} seconds, not {seconds}; \
                 to go back, open the scene again"
            );
            let (timelines, last) = (self.timelines, self.timelines.frame_at(seconds));
            self.catch_up_to(last)?;
            self.playback.show_at(seconds)?;
            let scene = &mut self.playback.script.world().scene;
            timelines.enter(scene, (last, seconds), timelines.start_for(last));
            let (shot, id) = (shot(scene, self.size), PictureId::default());
            self.offscreen.draw(scene, &shot, id, |_| Ok(()))?;
            let rgba = self.offscreen.finish()?.expect("a picture was started").pixels;
            Ok(Picture { width: self.size.x, height: self.size.y, rgba })
        };
        render().map_err(Error)
    }
}
