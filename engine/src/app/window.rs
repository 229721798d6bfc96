//! `inkpop run`: a scene in a window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};
use raw_window_handle::HasDisplayHandle;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, MouseButton, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Window, WindowId};

use super::cli::Run;
use super::controls::{Controls, notches};
use super::inspector::Inspector;
use super::live::{Live, report};
use super::orbit::Orbit;
use super::screenshot::save_screenshot;
use crate::diagnostic::{Blame, Error, Result, ensure};
use crate::gpu::{Format, Gpu, GpuOptions, Swapchain};
use crate::input::Key;
use crate::render::{Antialiasing, Destination, Shot};
use crate::scene::{Scene, Viewpoint};
use crate::stopwatch::Spans;

/// A longer frame slows the scene down, or a slow script would fall ever further behind.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// How often a window that cannot be drawn to is tried again.
const RETRY: Duration = Duration::from_millis(20);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Ctrl-C closes the window, so that a recording is written. A second one does not wait for that.
fn close_on_interrupt() {
    const KILLED_BY_SIGINT: i32 = 130;
    let handler = || {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(KILLED_BY_SIGINT);
        }
    };
    ctrlc::set_handler(handler).ok();
}

fn no_display(cause: impl std::fmt::Display) -> Error {
    // The window library starts its messages with a place in its own source.
    let cause = cause.to_string();
    let cause = cause
        .rsplit_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*cause, |(_, rest)| rest);
    Error::new(
        Blame::Platform,
        format_args!(
            "cannot open a window: {}; without a display, use `inkpop render SCENE -o picture.png`",
            cause.trim_end_matches('.')
        ),
    )
}

/// An X server may reset when its last client leaves, and drops whoever connects meanwhile. The
/// window library tries only once, so this waits for the server and then keeps it from resetting.
#[cfg(target_os = "linux")]
fn hold_x_server() -> Option<impl Sized> {
    const TRIES: usize = 50;
    std::env::var_os("DISPLAY").filter(|_| std::env::var_os("WAYLAND_DISPLAY").is_none())?;
    let connect = |_| x11rb::connect(None).inspect_err(|_| std::thread::sleep(RETRY)).ok();
    (0..TRIES).find_map(connect)
}

pub fn run(options: &Run, gpu: &GpuOptions) -> Result<()> {
    let common = &options.common;
    let script = common.script_options();
    if let Some(path) = &common.scene {
        ensure!(
            path.exists(),
            "cannot open scene '{}': no such file; `inkpop new DIR` starts a project",
            path.display()
        );
    }
    #[cfg(target_os = "linux")]
    let _held = hold_x_server();
    let events = EventLoop::new().map_err(no_display)?;
    let gpu = Gpu::new(gpu, Some(events.display_handle().map_err(no_display)?.as_raw()))?;
    let mut app = App {
        options,
        live: Live::new(&gpu.device, script, common.shader_folder())?,
        controls: Controls::new(options.record.as_deref())?,
        inspector: Inspector::new(common.views[0]),
        surface: None,
        gpu,
        format: Format::Bgra8,
        draw_error: None,
        orbit: Orbit::default(),
        cursor: Vec2::ZERO,
        dragging: None,
        last_frame: None,
        frames_shown: 0,
        outcome: Ok(()),
    };
    close_on_interrupt();
    let ran = events.run_app(&mut app).map_err(no_display);
    let recorded =
        app.live.playback.as_mut().map_or(Ok(()), |playback| app.controls.finish(playback));
    app.outcome.clone().and(ran).and(recorded)?;
    // Whoever counts frames is a program, and has only the exit code to go by.
    ensure!(
        options.frames.is_none() || app.errors().next().is_none(),
        "the window closed with that error showing"
    );
    Ok(())
}

struct App<'a> {
    options: &'a Run,
    live: Live,
    controls: Controls,
    inspector: Inspector,
    surface: Option<(Swapchain, Arc<Window>)>,
    gpu: Gpu,
    /// The window's, as last seen.
    format: Format,
    /// Why the running scene cannot be drawn, as when it makes a broken shader in mid-run.
    draw_error: Option<Error>,
    orbit: Orbit,
    /// In window heights.
    cursor: Vec2,
    dragging: Option<MouseButton>,
    last_frame: Option<Instant>,
    frames_shown: u64,
    outcome: Result<()>,
}

fn size_of(window: &Window) -> UVec2 {
    <[u32; 2]>::from(window.inner_size()).into()
}

impl App<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let common = &self.options.common;
        let name = common.scene.as_deref().and_then(|path| path.file_name());
        let title = name.map_or("inkpop".into(), |name| format!("{} - inkpop", name.display()));
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(PhysicalSize::new(common.size.x, common.size.y));
        let window = Arc::new(events.create_window(attributes).map_err(no_display)?);
        self.surface = Some((Swapchain::new(&self.gpu.device, window.clone()), window));
        Ok(())
    }

    fn window(&self) -> Option<Arc<Window>> {
        self.surface.as_ref().map(|(_, window)| window.clone())
    }

    fn errors(&self) -> impl Iterator<Item = &Error> {
        [&self.live.load_error, &self.live.script_error, &self.draw_error].into_iter().flatten()
    }

    /// The script's own camera.
    fn scripted_viewpoint(&mut self) -> Viewpoint {
        let Some(playback) = &mut self.live.playback else { return Scene::new(1.0).viewpoint() };
        let scene = &mut playback.script.world().scene;
        scene.update_transforms();
        scene.viewpoint()
    }

    fn shot(&mut self, size: UVec2) -> Shot {
        let scripted = self.scripted_viewpoint();
        Shot {
            size,
            layer: self.inspector.layer,
            ..self.options.common.shot(self.orbit.apply(&scripted), Antialiasing::Fast)
        }
    }

    /// Reloads, moves time on and runs the inspector.
    fn update(&mut self, window: &Window) {
        let size = size_of(window).max(UVec2::ONE);
        let (shot, aspect) = (self.shot(size), size.x as f32 / size.y as f32);
        self.live.options.aspect = aspect;
        self.inspector.note_times(&self.gpu.readings().times);
        if let Some(reloaded) = self.live.poll(&shot, self.format) {
            self.inspector.note_reload(&reloaded);
        }
        let now = Instant::now();
        let elapsed = self
            .last_frame
            .replace(now)
            .map_or(Duration::ZERO, |last| (now - last).min(LONGEST_FRAME));
        let seen = self.shot(size).viewpoint;
        if let Some(playback) = &mut self.live.playback {
            playback.script.world().scene.aspect = aspect;
            self.controls.before_frame(&seen, size, playback);
        }
        self.live.play(elapsed.as_secs_f64());
        let errors: Vec<Error> = self.errors().cloned().collect();
        if self.inspector.run(window, &mut self.live, &errors).screenshot {
            let shot = self.shot(size);
            let saved = save_screenshot(&mut self.gpu, &mut self.live, &shot);
            self.inspector.say(
                saved
                    .map_or_else(|error| error.message, |path| format!("wrote {}", path.display())),
            );
        }
    }

    /// Says whether a frame was shown.
    fn draw(&mut self) -> Result<bool> {
        let Some(window) = self.window() else { return Ok(false) };
        self.update(&window);
        let shot = self.shot(size_of(&window));
        let Some((swapchain, _)) = &mut self.surface else { return Ok(false) };
        let mut frame = self.gpu.begin_frame()?;
        let Some(image) = swapchain.acquire(&frame, shot.size)? else { return Ok(false) };
        let (shot, renderer) = (Shot { size: image.desc.size, ..shot }, &mut self.live.renderer);
        let drawn = self.live.playback.as_mut().map(|playback| {
            renderer.draw(
                &mut frame,
                &playback.script.world().scene,
                &shot,
                Destination::Window(image),
                &mut Spans::default(),
            )
        });
        match drawn {
            Some(Ok(())) => self.draw_error = None,
            Some(Err(error)) if error.blame == Blame::Platform => return Err(error),
            other => {
                other
                    .and_then(Result::err)
                    .into_iter()
                    .for_each(|error| report(&mut self.draw_error, error));
                renderer.draw_blank(&mut frame, image)?;
            }
        }
        window.pre_present_notify();
        swapchain.present(frame)?;
        self.format = image.desc.format;
        self.frames_shown += u64::from(self.live.playback.is_some() || !self.live.is_loading());
        Ok(true)
    }

    fn steer(&mut self, event: &WindowEvent, height: u32) {
        let scripted = self.scripted_viewpoint();
        match *event {
            WindowEvent::MouseInput { state, button, .. } => {
                self.dragging = state.is_pressed().then_some(button)
            }
            WindowEvent::CursorMoved { position, .. } => {
                let cursor = Vec2::new(position.x as f32, position.y as f32) / height.max(1) as f32;
                let drag = cursor - std::mem::replace(&mut self.cursor, cursor);
                match self.dragging.filter(|_| scripted.orbit) {
                    Some(MouseButton::Left) => self.orbit.turn(drag, &scripted),
                    Some(_) => self.orbit.pan(drag, &scripted),
                    None => {}
                }
            }
            WindowEvent::MouseWheel { delta, .. } if scripted.orbit => {
                self.orbit.zoom(notches(delta))
            }
            _ => {}
        }
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        let Some(window) = self.window().filter(|_| !events.exiting()) else { return Ok(()) };
        let pressed = match event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => state.is_pressed().then_some(key),
            _ => None,
        };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => {
                let shown = self.draw()?;
                events.set_control_flow(if shown {
                    ControlFlow::Wait
                } else {
                    ControlFlow::wait_duration(RETRY)
                });
                let is_done = self.options.frames.is_some_and(|frames| self.frames_shown >= frames);
                if is_done || INTERRUPTED.load(Ordering::Relaxed) {
                    events.exit();
                } else if shown {
                    window.request_redraw();
                }
            }
            _ if pressed == Some(Key::F1) => self.inspector.is_open ^= true,
            _ if self.inspector.takes(&window, &event) => {}
            _ => {
                self.steer(&event, size_of(&window).y);
                let is_bound = self.live.playback.as_mut().is_some_and(|playback| {
                    self.controls.window_event(&event, size_of(&window), playback);
                    self.controls.escape_is_bound(playback)
                });
                if pressed == Some(Key::Escape) && !is_bound {
                    events.exit();
                }
            }
        }
        Ok(())
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let outcome = self.open(events);
        self.stop_on_error(events, outcome);
        self.window().inspect(|window| window.request_redraw());
    }

    fn new_events(&mut self, _: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) {
            self.window().inspect(|window| window.request_redraw());
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = self.handle(events, event);
        self.stop_on_error(events, outcome);
    }

    /// The surface and the clipboard go while their display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.inspector.shut_down();
        self.surface = None;
    }
}
