//! Translates keyboard, mouse and gamepad events into the script's input events.

use gilrs::{EventType, Gilrs};
use glam::{DVec2, Vec2};
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};

use crate::app::inspector::PictureArea;
use crate::app::keyboard::key_change;
use crate::app::orbit::Orbit;
use crate::app::playback::Playback;
use crate::input::{CameraOffset, Control, Event};
use crate::scene::Viewpoint;

const PIXELS_PER_NOTCH: f32 = 40.0;
/// A locked mouse moves as it would over a picture this high, so that no window's size changes its speed.
const LOCKED_HEIGHT: f64 = 1080.0;

pub struct Controls {
    /// The gamepad library, or `None` if the machine cannot list its input devices.
    gamepads: Option<Gilrs>,
    /// The orbit offset that was last sent to the script.
    orbit: CameraOffset,
    /// The cursor's position, in picture heights.
    cursor: Vec2,
    dragging: Option<MouseButton>,
}

impl Controls {
    pub fn new() -> Self {
        Self {
            gamepads: Gilrs::new().ok(),
            orbit: CameraOffset::default(),
            cursor: Vec2::ZERO,
            dragging: None,
        }
    }

    /// Lets the mouse turn, pan and zoom a camera that allows it.
    pub fn orbit(
        &mut self,
        event: &WindowEvent,
        area: PictureArea,
        scripted: &Viewpoint,
        orbit: &mut Orbit,
    ) {
        match *event {
            WindowEvent::MouseInput { state, button, .. } => {
                self.dragging = state.is_pressed().then_some(button)
            }
            WindowEvent::CursorMoved { position, .. } => {
                let cursor =
                    Vec2::new(position.x as f32, position.y as f32) / area.size.y.max(1) as f32;
                let drag = cursor - std::mem::replace(&mut self.cursor, cursor);
                match self.dragging.filter(|_| scripted.orbit) {
                    Some(MouseButton::Left) => orbit.turn(drag, scripted),
                    Some(_) => orbit.pan(drag, scripted),
                    None => {}
                }
            }
            WindowEvent::MouseWheel { delta, .. } if scripted.orbit => orbit.zoom(notches(delta)),
            _ => {}
        }
    }

    pub fn window_event(
        &mut self,
        event: &WindowEvent,
        area: PictureArea,
        playback: &mut Playback,
    ) {
        if let Some(event) = from_window_event(event, area) {
            playback.send(event);
        }
    }

    /// Sends the aspect ratio, orbit and gamepad events. Call it once a frame, before the frame's
    /// steps. `seen` is the camera after the user's orbiting.
    pub fn before_frame(&mut self, seen: &Viewpoint, aspect: f32, playback: &mut Playback) {
        playback.send(Event::Aspect(aspect));
        let orbit = seen.offset_from(&playback.script.world().scene.viewpoint());
        if !orbit.is_near(&self.orbit, seen.focus) {
            self.orbit = orbit;
            playback.send(Event::Orbit(orbit));
        }
        let from_pads = std::iter::from_fn(|| self.gamepads.as_mut()?.next_event());
        from_pads
            .filter_map(|pad| from_gamepad_event(pad.event))
            .for_each(|event| playback.send(event));
    }
}

pub fn locked_motion(counts: DVec2) -> Event {
    Event::Motion((counts / LOCKED_HEIGHT).as_vec2().into())
}

pub fn notches(delta: MouseScrollDelta) -> f32 {
    match delta {
        MouseScrollDelta::LineDelta(_, lines) => lines,
        MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
    }
}

fn from_window_event(event: &WindowEvent, area: PictureArea) -> Option<Event> {
    Some(match *event {
        WindowEvent::KeyboardInput { .. } => {
            let (key, is_pressed) = key_change(event)?;
            Event::Control(Control::of_key(key)?, is_pressed.into())
        }
        WindowEvent::MouseInput { button, state, .. } => {
            Event::Control(Control::of_mouse_button(button)?, state.is_pressed().into())
        }
        WindowEvent::MouseWheel { delta, .. } => Event::Control(Control::WHEEL, notches(delta)),
        WindowEvent::CursorMoved { position, .. } => {
            let pixel = Vec2::new(position.x as f32, position.y as f32);
            Event::Cursor(Some(((pixel - area.corner.as_vec2()) / area.size.as_vec2()).into()))
        }
        WindowEvent::CursorLeft { .. } => Event::Cursor(None),
        WindowEvent::Focused(false) => Event::ReleaseAll,
        _ => return None,
    })
}

fn from_gamepad_event(event: EventType) -> Option<Event> {
    Some(match event {
        EventType::ButtonChanged(button, value, _) => {
            Event::Control(Control::of_pad_button(button)?, value)
        }
        EventType::AxisChanged(axis, value, _) => {
            Event::Control(Control::of_pad_axis(axis)?, value)
        }
        EventType::Disconnected => Event::ReleaseAll,
        _ => return None,
    })
}
