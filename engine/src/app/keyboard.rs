//! The keys in a window's events, for the window and the inspector alike.

use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::PhysicalKey;

use crate::input::Key;

/// The key that was pressed, if the event is a key press.
pub fn pressed_key(event: &WindowEvent) -> Option<Key> {
    key_change(event).filter(|(_, is_pressed)| *is_pressed).map(|(key, _)| key)
}

/// A key and whether it went down. Ignores auto-repeat, and the synthetic presses sent when the
/// window gains focus.
pub fn key_change(event: &WindowEvent) -> Option<(Key, bool)> {
    match *event {
        WindowEvent::KeyboardInput {
            event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
            is_synthetic: false,
            ..
        } => Some((key, state.is_pressed())),
        _ => None,
    }
}

/// Whether a key event is of a letter, wherever the keyboard's layout puts that.
pub fn is_letter(event: &WindowEvent, letter: &str) -> bool {
    matches!(event, WindowEvent::KeyboardInput { event, .. } if event.logical_key.to_text() == Some(letter))
}
