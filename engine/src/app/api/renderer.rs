//! A scene that is drawn to memory.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;

use super::options::aspect_of;
use super::{Error, Options, Scene};
use crate::app::cli::{Frames, MAX_TIME};
use crate::app::export::history::{Timelines, may_have_history};
use crate::app::export::offscreen_renderer::{OffscreenRenderer, PictureId};
use crate::app::export::pictures::default_antialiasing;
use crate::app::playback::{Playback, STEPS_PER_SECOND};
use crate::diagnostic::{self, ensure};
use crate::gpu::Format;
use crate::graph::Pipelines;
use crate::render::{self, Antialiasing, DebugView, Shot, WarmUp};
use crate::scene::schema::{Changes, NoFiles, Value};
use crate::scene::{self, Kind};
use crate::script::{Script, ScriptOptions};
use crate::shader::{Compiler, ShaderFile};
use crate::watch::Watch;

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
    script_options: ScriptOptions,
    shader_watch: Watch,
    /// The fields of the host's own passes, which a reload adds again.
    added_passes: Vec<Changes>,
    timelines: Timelines,
    /// The first frame whose history has not been recorded.
    next_frame: u32,
    offscreen: OffscreenRenderer,
    shot_options: ShotOptions,
}

/// The rate at which kept buffers advance, which is the default of `inkpop render`.
const FRAMES_PER_SECOND: f64 = 30.0;

/// The host's choices for each picture.
#[derive(Clone, Copy)]
struct ShotOptions {
    size: UVec2,
    antialiasing: Option<Antialiasing>,
    view: DebugView,
}

impl ShotOptions {
    fn shot(self, scene: &mut scene::Scene) -> Shot {
        scene.update_transforms();
        let antialiasing = self.antialiasing.unwrap_or_else(|| default_antialiasing(scene));
        Shot { debug_view: self.view, ..Shot::new(scene.viewpoint(), self.size, antialiasing) }
    }

    fn check_shaders(
        self,
        scene: &mut scene::Scene,
        compiler: &Compiler,
    ) -> diagnostic::Result<()> {
        let shot = Self { view: DebugView::Final, ..self }.shot(scene);
        WarmUp::new(scene, &shot, Format::Rgba8, compiler)?.check(compiler)
    }
}

/// If it does not compile, the scene stays as it was.
fn add_effect(
    scene: &mut scene::Scene,
    fields: &Changes,
    shot_options: ShotOptions,
    compiler: &Compiler,
) -> diagnostic::Result<()> {
    let effect = scene.create(Kind::Effect)?;
    let added =
        scene.assign(effect, fields).and_then(|()| shot_options.check_shaders(scene, compiler));
    added.inspect_err(|_| _ = scene.destroy(effect))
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
        let options = folders.iter().fold(Options::default(), Options::allow);
        Self::open_with(scene, width, height, &options)
    }

    /// The same as [`Renderer::open`], with arguments for the script and other choices.
    pub fn open_with(
        scene: impl AsRef<Path>,
        width: u32,
        height: u32,
        options: &Options,
    ) -> Result<Self, Error> {
        let open = || {
            let size = UVec2::new(width, height);
            let script_options = options.for_script(scene.as_ref(), size)?;
            let mut script = Script::load(&script_options)?;
            let timelines =
                Timelines { fps: FRAMES_PER_SECOND, bound: script.world().scene.settings.history };
            let shader_watch = script_options.watch.fresh();
            let mut offscreen = OffscreenRenderer::new(&options.gpu, None, shader_watch.clone())?;
            offscreen.gpu.times_passes = true;
            Ok(Self {
                playback: Playback::new(script, STEPS_PER_SECOND),
                script_options,
                shader_watch,
                added_passes: Vec::new(),
                timelines,
                next_frame: 0,
                offscreen,
                shot_options: ShotOptions {
                    size,
                    antialiasing: options.antialiasing,
                    view: DebugView::Final,
                },
            })
        };
        open().map_err(Error)
    }

    /// The running script.
    pub fn scene(&mut self) -> Scene<'_> {
        Scene(&mut self.playback)
    }

    /// Gives later pictures another size.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), Error> {
        let size = UVec2::new(width, height);
        self.script_options.aspect = aspect_of(size).map_err(Error)?;
        self.playback.script.world().scene.aspect = self.script_options.aspect;
        self.shot_options.size = size;
        Ok(())
    }

    /// Has later pictures show one of the images that `--view` names. `"final"` is the finished picture.
    pub fn set_view(&mut self, name: &str) -> Result<(), Error> {
        DebugView::named(name).map(|view| self.shot_options.view = view).map_err(Error)
    }

    /// The GPU time of each pass of the last picture.
    pub fn pass_times(&self) -> Vec<(&'static str, Duration)> {
        super::pass_times(&self.offscreen.gpu)
    }

    /// Whether any file of the scene has been saved since it was loaded, or since a reload last failed.
    pub fn has_changed(&self) -> bool {
        self.script_options.watch.has_changed() || self.shader_watch.has_changed()
    }

    /// Loads the script and its files again, and goes on from the same time with what `ink.keep`
    /// holds. If it fails, the running scene stays.
    pub fn reload(&mut self) -> Result<(), Error> {
        self.script_options.watch = self.script_options.watch.fresh();
        self.shader_watch = self.shader_watch.fresh();
        self.load_again().map_err(Error)
    }

    fn load_again(&mut self) -> diagnostic::Result<()> {
        let restarts = self.playback.restarts_on_reload();
        let mut script = match restarts {
            true => Script::load(&self.script_options)?,
            false => self.playback.handover()?.load(self.script_options.clone())?,
        };
        let compiler = render::compiler(None, self.shader_watch.clone())?;
        for changes in &self.added_passes {
            add_effect(&mut script.world().scene, changes, self.shot_options, &compiler)?;
        }
        self.shot_options.check_shaders(&mut script.world().scene, &compiler)?;
        if restarts {
            self.playback.restart(script);
        } else {
            self.playback.replace_script(script);
        }
        self.script_options.library.keep_only(&self.script_options.watch);
        self.offscreen.renderer.adopt(Pipelines::new(compiler));
        Ok(())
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
        add_effect(scene, &changes, self.shot_options, self.offscreen.compiler()).map_err(Error)?;
        self.added_passes.push(changes);
        Ok(())
    }

    /// Records the history of the frames before `last`. Any later frame may be asked for next.
    fn catch_up_to(&mut self, last: u32) -> diagnostic::Result<()> {
        let (timelines, wanted) = (self.timelines, Frames { first: last, last: u32::MAX, step: 1 });
        for frame in self.next_frame.max(timelines.start_for(last))..last {
            self.playback.show_at(timelines.time_of(frame))?;
            let scene = &mut self.playback.script.world().scene;
            if may_have_history(scene) {
                let shot = self.shot_options.shot(scene);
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
            let (shot, id) = (self.shot_options.shot(scene), PictureId::default());
            self.offscreen.draw(scene, &shot, id, |_| Ok(()))?;
            let rgba = self.offscreen.finish()?.expect("a picture was started").pixels;
            Ok(Picture { width: shot.size.x, height: shot.size.y, rgba })
        };
        render().map_err(Error)
    }
}
