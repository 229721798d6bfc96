//! A scene that plays in a host's own window.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use glam::{DVec2, UVec2};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::event::WindowEvent;

use super::{Error, Options, Scene};
use crate::app::audio::speaker::Speaker;
use crate::app::cli::MAX_SIDE;
use crate::app::inspector::PictureArea;
use crate::app::live::{Live, MAX_FRAME_TIME};
use crate::app::orbit::Orbit;
use crate::app::playback::Playback;
use crate::app::window::controls::{Controls, locked_motion};
use crate::diagnostic::Result;
use crate::gpu::{Format, Gpu, Swapchain};
use crate::render::{Antialiasing, DebugView, Shot};

/// One scene that plays in a window of yours as it does under `inkpop run`, with its sounds and its
/// reloads on save. The window's title, its cursor and its closing are left to you.
pub struct Viewport {
    live: Live,
    speaker: Speaker,
    controls: Controls,
    orbit: Orbit,
    swapchain: Swapchain,
    gpu: Gpu,
    /// The window's, which is empty while it is minimised.
    size: UVec2,
    format: Format,
    antialiasing: Antialiasing,
    view: DebugView,
}

impl Viewport {
    /// Loads a scene for a window whose inside has this size in pixels. The window may come from any
    /// library that implements `raw-window-handle` 0.6. Call this on the thread that made it.
    pub fn open(
        window: Arc<impl HasDisplayHandle + HasWindowHandle + Send + Sync + 'static>,
        scene: impl AsRef<Path>,
        width: u32,
        height: u32,
        options: &Options,
    ) -> Result<Self, Error> {
        let open = || {
            let size = UVec2::new(width, height);
            let script = options.for_script(scene.as_ref(), size.max(UVec2::ONE))?;
            let gpu = Gpu::new(&options.gpu, Some(&*window))?;
            let mut viewport = Self {
                live: Live::new(&gpu.device, script, None)?,
                speaker: Speaker::default(),
                controls: Controls::new(),
                orbit: Orbit::default(),
                swapchain: Swapchain::new(&gpu.device, window)?,
                gpu,
                size,
                format: Format::Bgra8,
                antialiasing: options.antialiasing.unwrap_or(Antialiasing::Fast),
                view: DebugView::Final,
            };
            viewport.finish_loading().map(|()| viewport)
        };
        open().map_err(Error)
    }

    /// Moves the scene on by the time since the last frame, and shows it. This waits for the monitor unless the script
    /// turns `vsync` off. It fails only if the device does. [`Viewport::error`] gives a fault in the scene.
    pub fn draw(&mut self, elapsed: Duration) -> Result<(), Error> {
        let (shot, aspect) = (self.shot(), self.area().aspect());
        self.live.options.aspect = aspect;
        self.live.poll(&shot, self.format);
        let playback = running(&mut self.live);
        playback.script.world().scene.aspect = aspect;
        self.swapchain.set_vsync(playback.script.world().scene.window.vsync);
        self.controls.before_frame(&shot.viewpoint, aspect, playback);
        self.live.play(elapsed.min(MAX_FRAME_TIME).as_secs_f64());
        self.live.play_sounds(&mut self.speaker, None);
        self.present().map_err(Error)
    }

    /// Passes on keys, the mouse and a new size from winit 0.30. With another library, use
    /// [`Scene::input`], [`Scene::cursor`] and [`Viewport::resize`].
    pub fn window_event(&mut self, event: &WindowEvent) {
        if let WindowEvent::Resized(size) = event {
            self.resize(size.width, size.height);
        }
        let (area, scripted) = (self.area(), self.live.viewpoint());
        self.controls.orbit(event, area, &scripted, &mut self.orbit);
        self.controls.window_event(event, area, running(&mut self.live));
    }

    /// Passes on the mouse's own counts, for while you have locked the cursor.
    pub fn mouse_motion(&mut self, right: f64, down: f64) {
        running(&mut self.live).send(locked_motion(DVec2::new(right, down)));
    }

    /// Follows the window's size. Nothing is drawn while a side is 0.
    pub fn resize(&mut self, width: u32, height: u32) {
        self.size = UVec2::new(width, height);
    }

    /// Loads the script again and waits for it. A saved file does that by itself, without the wait.
    /// If it fails, the running scene stays.
    pub fn reload(&mut self) -> Result<(), Error> {
        self.live.request_reload();
        self.finish_loading().map_err(Error)
    }

    /// Why the last reload failed, the script has stopped or the scene cannot be drawn. It lasts until that is mended.
    pub fn error(&self) -> Option<Error> {
        self.live.errors().next().cloned().map(Error)
    }

    /// The running script.
    pub fn scene(&mut self) -> Scene<'_> {
        Scene(running(&mut self.live))
    }

    /// Shows one of the images that `--view` names. `"final"` is the finished picture.
    pub fn set_view(&mut self, name: &str) -> Result<(), Error> {
        DebugView::named(name).map(|view| self.view = view).map_err(Error)
    }

    /// The GPU time of each pass, in the newest frame that has finished.
    pub fn pass_times(&self) -> Vec<(&'static str, Duration)> {
        super::pass_times(&self.gpu)
    }

    fn area(&self) -> PictureArea {
        PictureArea {
            corner: UVec2::ZERO,
            size: self.size.clamp(UVec2::ONE, UVec2::splat(MAX_SIDE)),
        }
    }

    fn shot(&mut self) -> Shot {
        let viewpoint = self.orbit.apply(&self.live.viewpoint());
        Shot { debug_view: self.view, ..Shot::new(viewpoint, self.area().size, self.antialiasing) }
    }

    fn finish_loading(&mut self) -> Result<()> {
        let shot = self.shot();
        self.live.wait_for_reload(&shot, self.format)
    }

    fn present(&mut self) -> Result<()> {
        let shot = self.shot();
        let mut frame = self.gpu.begin_frame()?;
        let Some(image) = self.swapchain.acquire(&frame, self.size)? else { return Ok(()) };
        self.live.draw(&mut frame, image, &shot)?;
        self.format = image.desc.format;
        self.swapchain.present(frame)
    }
}

fn running(live: &mut Live) -> &mut Playback {
    live.playback.as_mut().expect("a viewport opens only once its scene has loaded")
}
