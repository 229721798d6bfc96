//! `inkpop run`: a scene in a window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};
use raw_window_handle::HasDisplayHandle;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Window, WindowId};

use super::cli::Run;
use super::orbit::Orbit;
use super::playback::{Playback, STEPS_PER_SECOND};
use crate::diagnostic::{Blame, Error, Result};
use crate::gpu::{Gpu, GpuOptions, Swapchain};
use crate::input::Key;
use crate::render::{Antialiasing, Destination, Renderer, Shot};
use crate::script::Script;
use crate::stopwatch::Spans;

/// A longer frame slows the scene down, or a slow script would fall ever further behind.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// How often a window that cannot be drawn to is tried again.
const RETRY: Duration = Duration::from_millis(20);
const PIXELS_PER_NOTCH: f32 = 40.0;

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

pub fn run(options: &Run, gpu: &GpuOptions) -> Result<()> {
    let events = EventLoop::new().map_err(no_display)?;
    let playback =
        Playback::new(Script::load(&options.common.script_options()?)?, STEPS_PER_SECOND);
    let gpu = Gpu::new(gpu, Some(events.display_handle().map_err(no_display)?.as_raw()))?;
    let mut app = App {
        options,
        playback,
        renderer: Renderer::default(),
        surface: None,
        gpu,
        orbit: Orbit::default(),
        cursor: Vec2::ZERO,
        dragging: None,
        time: 0.0,
        last_frame: None,
        frames_shown: 0,
        outcome: Ok(()),
    };
    events.run_app(&mut app).map_err(no_display)?;
    app.outcome
}

struct App<'a> {
    options: &'a Run,
    playback: Playback,
    renderer: Renderer,
    surface: Option<(Swapchain, Arc<Window>)>,
    gpu: Gpu,
    orbit: Orbit,
    /// In window heights.
    cursor: Vec2,
    dragging: Option<MouseButton>,
    time: f64,
    last_frame: Option<Instant>,
    frames_shown: u64,
    outcome: Result<()>,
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

    /// Says whether a frame was shown.
    fn draw(&mut self) -> Result<bool> {
        let Some((swapchain, window)) = &mut self.surface else { return Ok(false) };
        let now = Instant::now();
        self.time += self
            .last_frame
            .replace(now)
            .map_or(0.0, |last| (now - last).min(LONGEST_FRAME).as_secs_f64());
        self.playback.step_to(self.time)?;
        let scene = &mut self.playback.script.world().scene;
        scene.set_time(self.time)?;
        scene.update_transforms();

        let mut frame = self.gpu.begin_frame()?;
        let Some(image) =
            swapchain.acquire(&frame, UVec2::from(<[u32; 2]>::from(window.inner_size())))?
        else {
            return Ok(false);
        };
        let size = image.desc.size;
        scene.aspect = size.x as f32 / size.y as f32;
        let shot = Shot {
            size,
            ..self.options.common.shot(self.orbit.apply(&scene.viewpoint()), Antialiasing::Fast)
        };
        self.renderer.draw(
            &mut frame,
            scene,
            &shot,
            Destination::Window(image),
            &mut Spans::default(),
        )?;
        window.pre_present_notify();
        swapchain.present(frame)?;
        self.frames_shown += 1;
        Ok(true)
    }

    fn drag_to(&mut self, cursor: Vec2) {
        let drag = cursor - std::mem::replace(&mut self.cursor, cursor);
        let scripted = self.playback.script.world().scene.viewpoint();
        match self.dragging.filter(|_| scripted.orbit) {
            Some(MouseButton::Left) => self.orbit.turn(drag, &scripted),
            Some(_) => self.orbit.pan(drag, &scripted),
            None => {}
        }
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested if !events.exiting() => {
                let shown = self.draw()?;
                events.set_control_flow(if shown {
                    ControlFlow::Wait
                } else {
                    ControlFlow::wait_duration(RETRY)
                });
                if self.options.frames.is_some_and(|frames| self.frames_shown >= frames) {
                    events.exit();
                } else if shown {
                    self.request_frame();
                }
            }
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. },
                ..
            } => {
                let input = &mut self.playback.script.world().input;
                input.set_key(key, state.is_pressed());
                if key == Key::Escape && state.is_pressed() && !input.is_bound(key) {
                    events.exit();
                }
            }
            WindowEvent::Focused(false) => self.playback.script.world().input.release_all(),
            WindowEvent::MouseInput { state, button, .. } => {
                self.dragging = state.is_pressed().then_some(button)
            }
            WindowEvent::CursorMoved { position, .. } => {
                let height = self
                    .surface
                    .as_ref()
                    .map_or(1, |(_, window)| window.inner_size().height.max(1));
                self.drag_to(Vec2::new(position.x as f32, position.y as f32) / height as f32);
            }
            WindowEvent::MouseWheel { delta, .. } => self.orbit.zoom(match delta {
                MouseScrollDelta::LineDelta(_, lines) => lines,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
            }),
            _ => {}
        }
        Ok(())
    }

    fn request_frame(&self) {
        if let Some((_, window)) = &self.surface {
            window.request_redraw();
        }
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
        self.request_frame();
    }

    fn new_events(&mut self, _: &ActiveEventLoop, cause: winit::event::StartCause) {
        if matches!(cause, winit::event::StartCause::ResumeTimeReached { .. }) {
            self.request_frame();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = self.handle(events, event);
        self.stop_on_error(events, outcome);
    }

    /// The surface goes while its display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.surface = None;
    }
}
