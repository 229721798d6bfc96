// A winit application with an inkpop viewport: `cargo run --example viewport -- scripts/duel.lua`.
// Tab shows the normals, and the title shows the slowest pass.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use inkpop::{Options, Viewport};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::NamedKey;
use winit::window::{Window, WindowId};

struct Shown {
    window: Arc<Window>,
    viewport: Viewport,
    last_frame: Instant,
}

impl Shown {
    fn open(events: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let scene = std::env::args().nth(1).unwrap_or("scripts/duel.lua".into());
        let window = Arc::new(events.create_window(Window::default_attributes())?);
        let size = window.inner_size();
        let viewport =
            Viewport::open(window.clone(), scene, size.width, size.height, &Options::default())?;
        window.request_redraw();
        Ok(Self { window, viewport, last_frame: Instant::now() })
    }

    fn handle(
        &mut self,
        events: &ActiveEventLoop,
        event: &WindowEvent,
    ) -> Result<(), Box<dyn Error>> {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::KeyboardInput { event, .. } if event.logical_key == NamedKey::Tab => {
                self.viewport.set_view(if event.state.is_pressed() {
                    "normal"
                } else {
                    "final"
                })?;
            }
            WindowEvent::RedrawRequested => {
                let now = Instant::now();
                self.viewport.draw(now - std::mem::replace(&mut self.last_frame, now))?;
                if let Some((pass, time)) =
                    self.viewport.pass_times().into_iter().max_by_key(|pass| pass.1)
                {
                    self.window.set_title(&format!("An inkpop viewport: {pass} takes {time:.1?}"));
                }
                if self.viewport.scene().has_quit() {
                    events.exit();
                }
                self.window.request_redraw();
            }
            other => self.viewport.window_event(other),
        }
        Ok(())
    }
}

#[derive(Default)]
struct App {
    shown: Option<Shown>,
    error: Option<Box<dyn Error>>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match Shown::open(events) {
            Ok(shown) => self.shown = Some(shown),
            Err(error) => self.error = Some(error),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(Err(error)) = self.shown.as_mut().map(|shown| shown.handle(events, &event)) {
            self.error = Some(error);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.error.is_some() {
            events.exit();
        }
    }

    /// The viewport must go while the display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shown = None;
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut app = App::default();
    EventLoop::new()?.run_app(&mut app)?;
    app.error.map_or(Ok(()), Err)
}
