//! Gives the window the title, the fullscreen state and the cursor that the script asks for.

use std::path::Path;

use glam::DVec2;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::dpi::PhysicalPosition;
use winit::error::ExternalError;
use winit::window::{CursorGrabMode, Fullscreen, Window};

use crate::diagnostic::warn_once;
use crate::files::Package;
use crate::scene::{CursorMode, WindowSettings};

/// The window's state as it was last set, so that only changes reach the window system.
#[derive(Default)]
pub struct Appearance {
    title: String,
    fullscreen: bool,
    cursor: CursorMode,
    /// The motion that X11 is about to repeat.
    echo: Option<DVec2>,
}

/// The script's own title, or else the name of its package or its file.
pub fn title(scene: Option<&Path>, own: Option<&str>) -> String {
    let own = own.or(Package::of_scene(scene).map(|package| &*package.manifest.name));
    let file = scene.and_then(Path::file_name).map(|name| name.to_string_lossy());
    // X11 takes no title that holds a NUL.
    let name = own.or(file.as_deref()).map(|name| name.replace(char::is_control, " "));
    name.map_or("inkpop".into(), |name| format!("{name} - inkpop"))
}

impl Appearance {
    pub fn is_locked(&self) -> bool {
        self.cursor == CursorMode::Locked
    }

    /// Whether a raw motion of the mouse is for the script. An X server sends each twice during a grab,
    /// once to the grabbing client and once through the root window.
    pub fn takes_motion(&mut self, window: &Window, counts: DVec2) -> bool {
        let is_echo = self.echo.take() == Some(counts);
        let handle = window.window_handle().map(|handle| handle.as_raw());
        if self.is_locked()
            && !is_echo
            && matches!(handle, Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)))
        {
            self.echo = Some(counts);
        }
        self.is_locked() && !is_echo
    }

    pub fn apply(&mut self, window: &Window, scene: Option<&Path>, wanted: &WindowSettings) {
        let title = title(scene, wanted.title.as_deref());
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        if std::mem::replace(&mut self.fullscreen, wanted.fullscreen) != wanted.fullscreen {
            window.set_fullscreen(wanted.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        self.set_cursor(window, wanted.cursor);
    }

    fn set_cursor(&mut self, window: &Window, mode: CursorMode) {
        if mode == self.cursor {
            return;
        }
        if self.is_locked() {
            // A confined cursor has drifted to an edge. Another program's is not ours to move.
            if window.has_focus() {
                let size = window.inner_size();
                let centre = PhysicalPosition::new(size.width / 2, size.height / 2);
                window.set_cursor_position(centre).ok();
            }
            window.set_cursor_grab(CursorGrabMode::None).ok();
        } else if mode == CursorMode::Locked {
            // X11 can only confine a cursor, and macOS can only lock it.
            let grabbed = (window.set_cursor_grab(CursorGrabMode::Locked))
                .or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined));
            if let Err(ExternalError::NotSupported(_)) = grabbed {
                warn_once("this desktop cannot lock the cursor, so the mouse stops at its edges");
            }
            // Another program may hold the pointer for a moment, so the next frame tries again.
            if grabbed.is_err() {
                return;
            }
        }
        window.set_cursor_visible(mode == CursorMode::Normal);
        self.cursor = mode;
    }
}
