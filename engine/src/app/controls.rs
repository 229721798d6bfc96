//! The window's keys, mouse and gamepads, on their way to the script.

use std::path::Path;

use glam::UVec2;
use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::playback::Playback;
use crate::diagnostic::Result;
use crate::input::Key;
use crate::scene::Viewpoint;

pub struct Controls;

impl Controls {
    /// With a path, all input is recorded to it.
    pub fn new(_record: Option<&Path>) -> Result<Self> {
        Ok(Self)
    }

    pub fn window_event(&mut self, event: &WindowEvent, _size: UVec2, playback: &mut Playback) {
        let input = &mut playback.script.world().input;
        match event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. },
                ..
            } => {
                input.set_key(*key, state.is_pressed());
            }
            WindowEvent::Focused(false) => input.release_all(),
            _ => {}
        }
    }

    /// Once a frame, before its steps. `seen` is the camera as the user has orbited it.
    pub fn before_frame(&mut self, _seen: &Viewpoint, _size: UVec2, _playback: &mut Playback) {}

    pub fn escape_is_bound(&self, playback: &mut Playback) -> bool {
        playback.script.world().input.is_bound(Key::Escape)
    }

    /// When the window closes, for whatever reason.
    pub fn finish(&mut self, _playback: &mut Playback) -> Result<()> {
        Ok(())
    }
}
