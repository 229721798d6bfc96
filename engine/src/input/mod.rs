//! The state of keys, mouse and gamepads, and the named actions that a script binds to them.

mod control;
mod event;

use std::collections::{BTreeMap, VecDeque};

pub use self::control::{Chord, Control, key_names};
pub use self::event::{CameraOffset, Event, MAX_MOTION};
use glam::Vec2;
pub use winit::keyboard::KeyCode as Key;

use crate::diagnostic::{Result, fault, suggest};

/// The value from which a stick or a trigger counts as pressed.
pub const PRESSED: f32 = 0.5;

/// A button has only positive chords; an axis may have both kinds.
#[derive(Default)]
pub struct Binding {
    pub positive: Vec<Chord>,
    pub negative: Vec<Chord>,
}

impl Binding {
    /// Every chord of the binding, with its sign.
    fn chords(&self) -> impl Iterator<Item = (Chord, f32)> {
        let positive = self.positive.iter().map(|&chord| (chord, 1.0));
        positive.chain(self.negative.iter().map(|&chord| (chord, -1.0)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Press,
    Release,
}

/// A press or a release of an action.
pub struct Change {
    pub action: String,
    pub edge: Edge,
    pub value: f32,
}

/// A control that is not at rest.
#[derive(Clone, Copy)]
struct Active {
    /// The control, and the modifiers that were held when it became active.
    chord: Chord,
    value: f32,
}

impl Active {
    fn is_pressed(&self) -> bool {
        self.value.abs() >= PRESSED || self.chord.control.is_motion()
    }
}

/// The cursor and the left mouse button, as shaders see them. Places are fractions of the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    pub cursor: Option<Vec2>,
    pub is_down: bool,
    /// Where the button last went down, and where the cursor last was while it was down.
    pub drag: Option<[Vec2; 2]>,
}

/// The state of the input devices. Unlike the script's bindings, it survives a reload.
#[derive(Default)]
pub struct Devices {
    /// The events that have not been delivered to the script yet.
    pub events: VecDeque<Event>,
    pub cursor: Option<Vec2>,
    /// The window's aspect ratio, which a replay keeps whatever its own picture size.
    pub aspect: Option<f32>,
    pub orbit: CameraOffset,
    active: Vec<Active>,
    pub pointer: Pointer,
}

impl Devices {
    fn update_pointer(&mut self) {
        let is_down = self.active.iter().any(|active| active.chord.control == Control::MOUSE_LEFT);
        let Pointer { is_down: was_down, drag, .. } = self.pointer;
        let start = drag.filter(|_| was_down).map(|drag| drag[0]);
        let dragged = self.cursor.filter(|_| is_down).map(|place| [start.unwrap_or(place), place]);
        self.pointer = Pointer { cursor: self.cursor, is_down, drag: dragged.or(drag) };
    }
}

#[derive(Default)]
pub struct Input {
    pub bindings: BTreeMap<String, Binding>,
    pub devices: Devices,
}

impl Input {
    pub fn set_key(&mut self, key: Key, down: bool) {
        let event = Control::of_key(key).map(|control| Event::Control(control, down.into()));
        self.devices.events.extend(event);
    }

    pub fn is_bound(&self, key: Key) -> bool {
        Control::of_key(key).is_some_and(|control| self.uses(control))
    }

    pub fn uses(&self, control: Control) -> bool {
        self.chords().any(|chord| chord.control == control)
    }

    fn chords(&self) -> impl Iterator<Item = Chord> {
        self.bindings.values().flat_map(Binding::chords).map(|(chord, _)| chord)
    }

    /// Clears the mouse and wheel motion of the previous step.
    pub fn begin_step(&mut self) {
        self.devices.active.retain(|active| !active.chord.control.is_motion());
    }

    /// Applies the oldest event. Events are applied one at a time, so that a click's handler sees
    /// the cursor where it was at the click.
    pub fn advance(&mut self) -> Option<Vec<Change>> {
        let mut changes = Vec::new();
        match self.devices.events.pop_front()? {
            Event::Control(control, value) => self.set(control, value, &mut changes),
            Event::ReleaseAll => {
                for active in self.devices.active.clone() {
                    self.set(active.chord.control, 0.0, &mut changes);
                }
            }
            Event::Cursor(place) => {
                let place = place.map(Vec2::from);
                let before = std::mem::replace(&mut self.devices.cursor, place);
                let moved = place.zip(before).map_or(Vec2::ZERO, |(place, before)| place - before);
                let width = self.devices.aspect.unwrap_or(1.0);
                self.set(Control::MOUSE_X, moved.x * width, &mut changes);
                self.set(Control::MOUSE_Y, moved.y, &mut changes);
            }
            Event::Motion([right, down]) => {
                // A locked cursor aims where a crosshair would be.
                self.devices.cursor = Some(Vec2::splat(0.5));
                self.set(Control::MOUSE_X, right, &mut changes);
                self.set(Control::MOUSE_Y, down, &mut changes);
            }
            Event::Aspect(aspect) => self.devices.aspect = Some(aspect),
            Event::Orbit(offset) => self.devices.orbit = offset,
        }
        self.devices.update_pointer();
        Some(changes)
    }

    fn set(&mut self, control: Control, value: f32, changes: &mut Vec<Change>) {
        let all = &mut self.devices.active;
        let place = all.iter().position(|active| active.chord.control == control);
        let before = place.map(|place| all.remove(place));
        let modifiers = all.iter().fold(0, |bits, held| bits | held.chord.control.modifier_bit());
        let chord = before.map_or(Chord { control, modifiers }, |before| before.chord);
        let now = Active { chord, value };
        if control.is_motion() {
            let total = value + before.map_or(0.0, |before| before.value);
            all.extend((total != 0.0).then_some(Active { chord, value: total }));
            if value != 0.0 {
                changes.extend(self.changes(now, Edge::Press));
            }
            return;
        }
        all.extend((value != 0.0).then_some(now));
        // A stick that jumps to its opposite side counts as a release and a new press.
        let side = |active: &Active| active.is_pressed().then_some(active.value > 0.0);
        if before.as_ref().and_then(side) != side(&now) {
            for (active, edge) in [(before, Edge::Release), (Some(now), Edge::Press)] {
                if let Some(active) = active.filter(Active::is_pressed) {
                    changes.extend(self.changes(active, edge));
                }
            }
        }
    }

    fn changes(&self, active: Active, edge: Edge) -> impl Iterator<Item = Change> {
        let wanted = self.max_modifiers(active.chord);
        self.bindings.iter().filter_map(move |(action, binding)| {
            let value = action_value(binding, active, wanted)?;
            Some(Change { action: action.clone(), edge, value })
        })
    }

    /// The most modifiers in any bound chord that matches a press. Only those chords fire, so
    /// "ctrl+s" hides "s".
    fn max_modifiers(&self, pressed: Chord) -> u32 {
        if pressed.modifiers == 0 {
            return 0;
        }
        let fitting = self.chords().filter(|&chord| chord_matches(chord, pressed));
        fitting.map(|chord| chord.modifiers.count_ones()).max().unwrap_or(0)
    }

    pub fn binding(&self, action: &str) -> Result<&Binding> {
        self.bindings.get(action).ok_or_else(|| {
            let remedy = match self.bindings.is_empty() {
                true => format!("bind it first, as in ink.bind {{ {action} = \"space\" }}"),
                false => suggest(action, self.bindings.keys().map(String::as_str)),
            };
            fault!("there is no action '{action}'; {remedy}")
        })
    }

    /// The controls that act on an action now, each with its signed value.
    fn action_values(&self, action: &str) -> Result<impl Iterator<Item = (Active, f32)>> {
        let binding = self.binding(action)?;
        Ok(self.devices.active.iter().filter_map(move |&active| {
            Some((active, action_value(binding, active, self.max_modifiers(active.chord))?))
        }))
    }

    pub fn held(&self, action: &str) -> Result<bool> {
        Ok(self.action_values(action)?.any(|(active, _)| active.is_pressed()))
    }

    pub fn axis(&self, action: &str) -> Result<f32> {
        let (mut min, mut max, mut motion) = (0.0_f32, 0.0_f32, 0.0);
        for (active, value) in self.action_values(action)? {
            match active.chord.control.is_motion() {
                true => motion += value,
                false => (min, max) = (min.min(value), max.max(value)),
            }
        }
        Ok(min + max + motion)
    }
}

fn chord_matches(bound: Chord, pressed: Chord) -> bool {
    bound.control == pressed.control && bound.modifiers & !pressed.modifiers == 0
}

fn action_value(binding: &Binding, active: Active, modifiers: u32) -> Option<f32> {
    let counts =
        |chord| chord_matches(chord, active.chord) && chord.modifiers.count_ones() == modifiers;
    binding.chords().find(|&(chord, _)| counts(chord)).map(|(_, sign)| sign * active.value)
}
