//! `inkpop run`: the window and its event loop. The scene runs on another thread, so that the
//! window still closes, with its work saved, when a frame never ends.

mod appearance;
pub mod controls;
pub mod dropped;
pub mod render_thread;
pub mod screenshot;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use self::render_thread::{Message, SharedState, Status};
use super::check_validation;
use super::cli::Run;
use super::interrupt::{Interrupt, POLL_INTERVAL};
use super::keyboard::pressed_key;
use super::unsaved::UnsavedWork;
use crate::diagnostic::{Error, ErrorKind, Result, ensure, fault};
use crate::gpu::{Gpu, GpuOptions, Swapchain};
use crate::input::Key;

/// How long the render thread has to end before the process exits without it.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(3);
/// Lua's recursion needs as much stack as a main thread has.
const STACK_BYTES: usize = 8 << 20;

fn no_display(cause: impl std::fmt::Display) -> Error {
    // winit starts its messages with a location in its own source, which is of no use to the user.
    let cause = cause.to_string();
    let cause = cause
        .rsplit_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*cause, |(_, rest)| rest);
    Error::new(
        ErrorKind::Platform,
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
    let connect =
        |_| x11rb::connect(None).inspect_err(|_| thread::sleep(render_thread::RETRY_INTERVAL)).ok();
    (0..TRIES).find_map(connect)
}

pub fn run(options: &Run, gpu_options: &GpuOptions) -> Result<()> {
    if let Some(path) = &options.common.scene {
        ensure!(
            crate::files::exists(path),
            "cannot open scene '{}': no such file; `inkpop new DIR` starts a project",
            path.display()
        );
    }
    #[cfg(target_os = "linux")]
    let _held = hold_x_server();
    let events = EventLoop::new().map_err(no_display)?;
    let unsaved = UnsavedWork::new(options.record.clone(), options.common.access().guard);
    unsaved.save_when_thread_ends();
    let (sender, status) = channel();
    let mut host = WindowHost {
        options,
        shared: SharedState {
            gpu_options: gpu_options.clone(),
            status: sender,
            unsaved: unsaved.clone(),
            escape_closes: Arc::new(true.into()),
        },
        status,
        interrupt: Interrupt::hold()?,
        render: None,
        close_deadline: None,
        escape_deadline: None,
        outcome: Ok(()),
    };
    let ran = events.run_app(&mut host).map_err(no_display);
    let outcome = match (host.outcome.and(ran), unsaved.save()) {
        (Err(first), Err(second)) => Err(Error::new(first.kind, format_args!("{first}\n{second}"))),
        (outcome, saved) => outcome.and(saved),
    };
    // Ctrl-C is an ordinary way to close the window.
    if !host.interrupt.is_ctrl_c() {
        host.interrupt.release(|| _ = super::exit_code(&outcome));
    }
    match host.render.map(|render| render.thread) {
        // An ordinary exit would unload the driver while that thread is inside it.
        Some(thread) if !thread.is_finished() => {
            let outcome = outcome.and_then(|()| check_validation(gpu_options));
            signal_hook::low_level::exit(super::exit_code(&outcome).into())
        }
        Some(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        None => {}
    }
    outcome
}

struct RenderThread {
    events: Sender<Message>,
    thread: JoinHandle<()>,
    /// Held so that the window is destroyed on the thread that made it.
    _window: Arc<Window>,
}

struct WindowHost<'a> {
    options: &'a Run,
    shared: SharedState,
    status: Receiver<Status>,
    interrupt: Interrupt,
    render: Option<RenderThread>,
    /// When to stop waiting for the render thread, once the window is closing.
    close_deadline: Option<Instant>,
    /// When to stop waiting for the render thread to answer a press of Escape.
    escape_deadline: Option<Instant>,
    outcome: Result<()>,
}

impl WindowHost<'_> {
    fn open(&self, events: &ActiveEventLoop) -> Result<RenderThread> {
        let common = &self.options.common;
        let attributes = Window::default_attributes()
            .with_title(appearance::title(common.scene.as_deref(), None))
            .with_inner_size(PhysicalSize::new(common.size.x, common.size.y));
        let window = Arc::new(events.create_window(attributes).map_err(no_display)?);
        // Windows and macOS give a window's handle only to this thread.
        let gpu = Gpu::new(&self.shared.gpu_options, Some(&*window))?;
        let surface = (window.clone(), Swapchain::new(&gpu.device, window.clone())?);
        let ((sender, receiver), options, shared) =
            (channel(), self.options.clone(), self.shared.clone());
        let thread = thread::Builder::new().name("render".into()).stack_size(STACK_BYTES);
        let thread = thread
            .spawn(move || render_thread::run(&options, gpu, surface, &receiver, &shared))
            .map_err(|error| fault!("cannot start a thread to draw: {error}"))?;
        window.request_redraw();
        Ok(RenderThread { events: sender, thread, _window: window })
    }

    fn send(&self, message: Message) {
        if let Some(render) = &self.render {
            render.events.send(message).ok();
        }
    }

    fn close(&mut self) {
        if self.close_deadline.is_none() {
            self.close_deadline = Some(Instant::now() + CLOSE_TIMEOUT);
            self.send(Message::CLOSE);
        }
    }
}

impl ApplicationHandler for WindowHost<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.render.is_some() || self.outcome.is_err() {
            return;
        }
        match self.open(events) {
            Ok(render) => self.render = Some(render),
            Err(error) => {
                self.outcome = Err(error);
                events.exit();
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if pressed_key(&event) == Some(Key::Escape) && self.shared.escape_closes.load(Relaxed) {
            self.escape_deadline.get_or_insert(Instant::now() + CLOSE_TIMEOUT);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.close(),
            _ => self.send(Message::Window(event)),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.send(Message::MouseMotion(delta.into()));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        // This is read before the channel, so that the thread's last status is not missed.
        let has_ended = self.render.as_ref().is_some_and(|render| render.thread.is_finished());
        while let Ok(status) = self.status.try_recv() {
            self.escape_deadline = None;
            if let Status::Closing(outcome) = status {
                self.outcome = self.outcome.clone().and(outcome);
                self.close();
            }
        }
        if self.interrupt.check().is_err() {
            self.close();
        }
        let mut deadlines = self.close_deadline.iter().chain(&self.escape_deadline);
        if has_ended || deadlines.any(|&deadline| deadline <= Instant::now()) {
            events.exit();
        }
        events.set_control_flow(ControlFlow::wait_duration(POLL_INTERVAL));
    }

    /// On macOS the process may end without the event loop returning.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shared.unsaved.save().ok();
    }
}
