//! The render thread, which handles the window's events, advances the scene and draws it.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use glam::{DVec2, UVec2, Vec2};
use winit::event::WindowEvent;
use winit::window::Window;

use super::appearance::Appearance;
use super::controls::{Controls, locked_motion};
use super::dropped;
use super::screenshot::save_screenshot;
use crate::app::audio::speaker::Speaker;
use crate::app::cli::{Common, MAX_SIDE, Run};
use crate::app::inspector::{Inspector, PictureArea};
use crate::app::keyboard::pressed_key;
use crate::app::live::{Live, MAX_FRAME_TIME};
use crate::app::orbit::Orbit;
use crate::app::playback::Playback;
use crate::app::save_file::SaveFile;
use crate::app::unsaved::UnsavedWork;
use crate::asset::Sound;
use crate::diagnostic::{Error, Result, ensure, warn_once};
use crate::files::{self, Package};
use crate::gpu::{Format, Gpu, GpuOptions, Swapchain};
use crate::input::{Event, Key};
use crate::render::{Antialiasing, Shot};
use crate::scene::{CursorMode, Viewpoint, Voice};
use crate::script::ScriptOptions;

/// While no times are showing, one frame in this many is timed.
const TIMING_INTERVAL: u64 = 8;
/// How often a window that cannot be drawn to is tried again.
pub const RETRY_INTERVAL: Duration = Duration::from_millis(20);

/// What the event loop tells the render thread.
#[derive(PartialEq)]
pub enum Message {
    Window(WindowEvent),
    /// The mouse's own counts, which no edge of the screen stops.
    MouseMotion(DVec2),
}

impl Message {
    pub const CLOSE: Self = Self::Window(WindowEvent::CloseRequested);
}

/// What the render thread tells the event loop.
pub enum Status {
    /// Escape was pressed, and did something other than close the window.
    EscapeHandled,
    Closing(Result<()>),
}

/// What the render thread shares with the event loop.
#[derive(Clone)]
pub struct SharedState {
    pub gpu_options: GpuOptions,
    pub status: Sender<Status>,
    pub unsaved: Arc<UnsavedWork>,
    /// Whether Escape would close the window, as of the frame that is being drawn.
    pub escape_closes: Arc<AtomicBool>,
}

/// Runs until `events` asks for the window to close, or the scene does.
pub fn run(
    options: &Run,
    gpu: Gpu,
    (window, swapchain): (Arc<Window>, Swapchain),
    events: &Receiver<Message>,
    shared: &SharedState,
) {
    shared.unsaved.save_when_thread_ends();
    let close = |outcome| drop(shared.status.send(Status::Closing(outcome)));
    let ((mut script, save_file), status) = (open(&options.common, shared), shared.status.clone());
    script.on_stuck = Arc::new(move |error| drop(status.send(Status::Closing(Err(error)))));
    let live = match Live::new(&gpu.device, script, options.common.shader_folder()) {
        Ok(live) => live,
        Err(error) => return close(Err(error)),
    };
    let song = match options.audio.as_deref().map(song).transpose() {
        Ok(song) => song,
        Err(error) => return close(Err(error)),
    };
    let mut app = App {
        song,
        speaker: Speaker::default(),
        options,
        common: options.common.clone(),
        shared,
        live,
        controls: Controls::new(),
        appearance: Appearance::default(),
        has_focus: false,
        next_save_file: Some(save_file),
        save_error: None,
        inspector: Inspector::new(
            options.common.views[0],
            options.common.raytrace.is_some(),
            shared.unsaved.clone(),
        ),
        swapchain,
        window,
        gpu,
        format: Format::Bgra8,
        orbit: Orbit::default(),
        last_frame: None,
        frames_shown: 0,
    };
    // The outcome is sent before `app` is dropped, because dropping it waits for the GPU.
    close(app.run(events));
}

struct App<'a> {
    options: &'a Run,
    /// The options' own, until a file is dropped on the window.
    common: Common,
    shared: &'a SharedState,
    live: Live,
    speaker: Speaker,
    song: Option<Voice>,
    controls: Controls,
    appearance: Appearance,
    has_focus: bool,
    /// That of the scene which is loading. Until it has, the scene before it may still save.
    next_save_file: Option<SaveFile>,
    /// The last failure to write saved data, so that it is reported once.
    save_error: Option<Error>,
    /// Declared before `window`, so that its clipboard is dropped while the display is still open.
    inspector: Inspector,
    swapchain: Swapchain,
    window: Arc<Window>,
    gpu: Gpu,
    /// The format of the last swapchain image.
    format: Format,
    orbit: Orbit,
    last_frame: Option<Instant>,
    frames_shown: u64,
}

/// A scene's options with its saved data, which no other command reads, and the file of that.
fn open(common: &Common, shared: &SharedState) -> (ScriptOptions, SaveFile) {
    let (file, saved) = SaveFile::open(common.scene.as_deref());
    (ScriptOptions { saved, ..common.script_options(Some(&shared.gpu_options)) }, file)
}

fn song(path: &Path) -> Result<Voice> {
    let name = path.display().to_string();
    let sound = files::read(path).and_then(|file| Sound::decode(&name, file));
    let sound = sound.map_err(|error| error.within(format_args!("cannot open sound '{name}'")))?;
    Ok(Voice {
        key: None,
        sound: sound.into(),
        start: 0.0,
        made_at: 0.0,
        gains: Vec2::ONE,
        loops: false,
    })
}

fn size_of(window: &Window) -> UVec2 {
    <[u32; 2]>::from(window.inner_size()).into()
}

impl App<'_> {
    fn run(&mut self, events: &Receiver<Message>) -> Result<()> {
        let mut was_shown = true;
        'frames: while self.options.frames.is_none_or(|frames| self.frames_shown < frames) {
            let first = match was_shown {
                true => Some(events.recv().unwrap_or(Message::CLOSE)),
                false => events.recv_timeout(RETRY_INTERVAL).ok(),
            };
            let mut needs_frame = !was_shown;
            for message in first.into_iter().chain(events.try_iter()) {
                needs_frame |= message == Message::Window(WindowEvent::RedrawRequested);
                match message {
                    Message::Window(event) if self.handle(&event).is_break() => break 'frames,
                    Message::MouseMotion(counts)
                        if self.appearance.takes_motion(&self.window, counts) =>
                    {
                        self.send(locked_motion(counts))
                    }
                    _ => {}
                }
            }
            if needs_frame {
                was_shown = self.draw()?;
                if was_shown {
                    self.window.request_redraw();
                }
            }
            if self.live.playback.as_mut().is_some_and(|one| one.script.world().has_quit) {
                break;
            }
        }
        // `--frames` is used by other programs, which see only the exit code, so a visible error
        // must fail the run.
        ensure!(
            self.options.frames.is_none() || self.live.errors().next().is_none(),
            "the window closed with that error showing"
        );
        Ok(())
    }

    /// The script's camera, without the user's orbit. The inspector can orbit any camera.
    fn scripted_viewpoint(&mut self) -> Viewpoint {
        let scripted = self.live.viewpoint();
        Viewpoint { orbit: scripted.orbit || self.inspector.is_open(), ..scripted }
    }

    fn picture_area(&self) -> PictureArea {
        self.inspector.picture_area(size_of(&self.window))
    }

    fn shot(&mut self) -> Shot {
        let scripted = self.scripted_viewpoint();
        Shot {
            size: self.picture_area().size,
            debug_view: self.inspector.debug_view(),
            ..self.common.shot(self.orbit.apply(&scripted), Antialiasing::Fast)
        }
    }

    /// Applies any reload, advances time and runs the inspector.
    fn update(&mut self) {
        let window = &*self.window.clone();
        let (shot, aspect) = (self.shot(), self.picture_area().aspect());
        self.live.options.aspect = aspect;
        self.inspector.note_times(&self.gpu.stats().times);
        if let Some(reloaded) = self.live.poll(&shot, self.format) {
            if reloaded.is_new_scene {
                self.orbit = Orbit::default();
                self.next_save_file
                    .take()
                    .into_iter()
                    .for_each(|file| self.shared.unsaved.set_save_file(file));
            }
            self.inspector.note_reload(&reloaded, &mut self.live);
        }
        let now = Instant::now();
        let elapsed = self
            .last_frame
            .replace(now)
            .map_or(Duration::ZERO, |last| (now - last).min(MAX_FRAME_TIME));
        let seen = self.shot().viewpoint;
        if let Some(playback) = &mut self.live.playback {
            self.shared.unsaved.set_recording(playback.recording().clone());
            playback.script.world().scene.aspect = aspect;
            self.controls.before_frame(&seen, aspect, playback);
        }
        self.live.play(elapsed.as_secs_f64());
        let errors: Vec<Error> = self.live.errors().cloned().collect();
        let requests = self.inspector.run(window, &mut self.live, &mut self.orbit, &errors);
        self.publish();
        self.apply_window_settings();
        self.write_saved_data();
        self.live.play_sounds(&mut self.speaker, self.song.clone());
        let shot = self.shot();
        self.inspector.capture(&mut self.gpu, &mut self.live, &shot);
        if requests.screenshot {
            // It has the window's height, whatever room the panels leave.
            let size = (shot.size.as_vec2() * size_of(window).y as f32 / shot.size.y as f32)
                .round()
                .as_uvec2();
            let shot = Shot { size: size.clamp(UVec2::ONE, UVec2::splat(MAX_SIDE)), ..shot };
            let saved = save_screenshot(&mut self.gpu, &mut self.live, &shot);
            self.inspector.say(
                saved
                    .map_or_else(|error| error.message, |path| format!("wrote {}", path.display())),
            );
        }
    }

    fn send(&mut self, event: Event) {
        self.live.playback.iter_mut().for_each(|playback| playback.send(event));
    }

    /// The user keeps the cursor while another program, the inspector or an error needs it.
    fn apply_window_settings(&mut self) {
        let Some(playback) = &mut self.live.playback else { return };
        let mut wanted = playback.script.world().scene.window.clone();
        if !self.has_focus || self.inspector.is_open() || self.live.errors().next().is_some() {
            wanted.cursor = CursorMode::Normal;
        }
        let was_locked = self.appearance.is_locked();
        self.appearance.apply(&self.window, self.common.scene.as_deref(), &wanted);
        self.swapchain.set_vsync(wanted.vsync);
        match (was_locked, self.appearance.is_locked()) {
            (false, true) => self.send(locked_motion(DVec2::ZERO)),
            // The jump to wherever the cursor reappears is no movement of the mouse.
            (true, false) => self.send(Event::Cursor(None)),
            _ => {}
        }
    }

    /// A failure does not stop the game. The write is tried again, last of all when the window closes.
    fn write_saved_data(&mut self) {
        let table = self.live.playback.as_mut().and_then(Playback::take_saved);
        if let Err(error) = self.shared.unsaved.update_saved_data(table)
            && self.save_error.as_ref() != Some(&error)
        {
            warn_once(&error);
            self.inspector.say(error.message.clone());
            self.save_error = Some(error);
        }
    }

    fn open_dropped(&mut self, file: &Path) -> Result<()> {
        ensure!(
            self.options.record.is_none(),
            "a recording is of one scene; leave --record out to open others"
        );
        self.common = dropped::open(&self.common, file, &self.live.options.library)?;
        let (script, save_file) = open(&self.common, self.shared);
        self.next_save_file = Some(save_file);
        self.live.open(script);
        Ok(())
    }

    /// Draws a frame, and returns whether it was presented.
    fn draw(&mut self) -> Result<bool> {
        self.update();
        let (shot, size) = (self.shot(), size_of(&self.window));
        self.gpu.times_passes =
            self.inspector.needs_times() || self.frames_shown.is_multiple_of(TIMING_INTERVAL);
        let mut frame = self.gpu.begin_frame()?;
        let Some(image) = self.swapchain.acquire(&frame, size)? else { return Ok(false) };
        self.live.draw(&mut frame, image, &shot)?;
        // On Wayland this holds the next frame back until the monitor is ready.
        if self.swapchain.has_vsync() {
            self.window.pre_present_notify();
        }
        self.swapchain.present(frame)?;
        self.format = image.desc.format;
        self.frames_shown += u64::from(self.live.playback.is_some() || !self.live.is_loading());
        Ok(true)
    }

    fn escape_is_bound(&mut self) -> bool {
        let playback = self.live.playback.as_mut();
        playback.is_some_and(|playback| playback.script.world().input.is_bound(Key::Escape))
    }

    /// Gives the event loop what it needs to close the window if the next frame never ends.
    fn publish(&mut self) {
        let closes = !self.inspector.wants_escape() && !self.escape_is_bound();
        self.shared.escape_closes.store(closes, Relaxed);
    }

    /// Handles one event, and returns `Break` if the window should close.
    fn handle(&mut self, event: &WindowEvent) -> ControlFlow<()> {
        let pressed = pressed_key(event);
        let can_edit = Package::of_scene(self.common.scene.as_deref()).is_none();
        if let WindowEvent::Focused(has_focus) = *event {
            // A hidden window may draw no frame in which to release the cursor.
            self.has_focus = has_focus;
            self.apply_window_settings();
        }
        match event {
            WindowEvent::CloseRequested => return ControlFlow::Break(()),
            WindowEvent::RedrawRequested => {}
            WindowEvent::CursorMoved { .. } | WindowEvent::CursorLeft { .. }
                if self.appearance.is_locked() => {}
            WindowEvent::DroppedFile(file) if can_edit => {
                if let Err(error) = self.open_dropped(file) {
                    self.inspector.say(error.message);
                }
            }
            _ if pressed == Some(Key::F1) && can_edit => self.inspector.toggle(),
            _ if self.inspector.takes(&self.window, event) => {}
            _ => {
                let area = self.picture_area();
                let scripted = self.scripted_viewpoint();
                self.controls.orbit(event, area, &scripted, &mut self.orbit);
                if let Some(playback) = &mut self.live.playback {
                    self.controls.window_event(event, area, playback);
                }
                if pressed == Some(Key::Escape) && !self.escape_is_bound() {
                    return ControlFlow::Break(());
                }
            }
        }
        if pressed == Some(Key::Escape) {
            self.shared.status.send(Status::EscapeHandled).ok();
        }
        ControlFlow::Continue(())
    }
}
