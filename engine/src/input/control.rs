//! Every key, button and axis, by the name that scripts and recordings know it by.

use gilrs::{Axis, Button};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use winit::event::MouseButton;
use winit::keyboard::KeyCode as Key;

use crate::diagnostic::{Result, fault, listed, suggest};

/// Keys go by their place on a US keyboard, so that WASD keeps its shape on any layout.
#[rustfmt::skip]
const KEYS: &[(&str, Key)] = {
    use Key::*;
    &[
        ("a", KeyA), ("b", KeyB), ("c", KeyC), ("d", KeyD), ("e", KeyE), ("f", KeyF), ("g", KeyG),
        ("h", KeyH), ("i", KeyI), ("j", KeyJ), ("k", KeyK), ("l", KeyL), ("m", KeyM), ("n", KeyN),
        ("o", KeyO), ("p", KeyP), ("q", KeyQ), ("r", KeyR), ("s", KeyS), ("t", KeyT), ("u", KeyU),
        ("v", KeyV), ("w", KeyW), ("x", KeyX), ("y", KeyY), ("z", KeyZ),
        ("0", Digit0), ("1", Digit1), ("2", Digit2), ("3", Digit3), ("4", Digit4),
        ("5", Digit5), ("6", Digit6), ("7", Digit7), ("8", Digit8), ("9", Digit9),
        ("f1", F1), ("f2", F2), ("f3", F3), ("f4", F4), ("f5", F5), ("f6", F6),
        ("f7", F7), ("f8", F8), ("f9", F9), ("f10", F10), ("f11", F11), ("f12", F12),
        ("left", ArrowLeft), ("right", ArrowRight), ("up", ArrowUp), ("down", ArrowDown),
        ("space", Space), ("enter", Enter), ("escape", Escape), ("tab", Tab),
        ("backspace", Backspace), ("delete", Delete), ("insert", Insert),
        ("home", Home), ("end", End), ("page_up", PageUp), ("page_down", PageDown),
        ("left_shift", ShiftLeft), ("right_shift", ShiftRight),
        ("left_ctrl", ControlLeft), ("right_ctrl", ControlRight),
        ("left_alt", AltLeft), ("right_alt", AltRight),
        ("minus", Minus), ("equal", Equal), ("comma", Comma), ("period", Period), ("slash", Slash),
        ("backslash", Backslash), ("semicolon", Semicolon), ("quote", Quote),
        ("backquote", Backquote), ("left_bracket", BracketLeft), ("right_bracket", BracketRight),
    ]
};

#[rustfmt::skip]
const MOUSE_BUTTONS: &[(&str, MouseButton)] = &[
    ("mouse_left", MouseButton::Left), ("mouse_right", MouseButton::Right),
    ("mouse_middle", MouseButton::Middle),
    ("mouse_back", MouseButton::Back), ("mouse_forward", MouseButton::Forward),
];

#[rustfmt::skip]
const PAD_BUTTONS: &[(&str, Button)] = {
    use Button::*;
    &[
        ("pad_south", South), ("pad_east", East), ("pad_north", North), ("pad_west", West),
        ("pad_up", DPadUp), ("pad_down", DPadDown), ("pad_left", DPadLeft), ("pad_right", DPadRight),
        ("pad_left_bumper", LeftTrigger), ("pad_right_bumper", RightTrigger),
        ("pad_left_trigger", LeftTrigger2), ("pad_right_trigger", RightTrigger2),
        ("pad_left_stick", LeftThumb), ("pad_right_stick", RightThumb),
        ("pad_select", Select), ("pad_start", Start),
    ]
};

#[rustfmt::skip]
const PAD_AXES: &[(&str, Axis)] = &[
    ("pad_left_x", Axis::LeftStickX), ("pad_left_y", Axis::LeftStickY),
    ("pad_right_x", Axis::RightStickX), ("pad_right_y", Axis::RightStickY),
];

const MOTIONS: [Control; 3] = [Control::MOUSE_X, Control::MOUSE_Y, Control::WHEEL];
/// Each stands for its left key and its right one.
const MODIFIERS: [&str; 3] = ["ctrl", "shift", "alt"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Control(&'static str);

impl Control {
    pub const MOUSE_LEFT: Self = Self("mouse_left");
    pub const MOUSE_X: Self = Self("mouse_x");
    pub const MOUSE_Y: Self = Self("mouse_y");
    pub const WHEEL: Self = Self("wheel");

    fn among<T: PartialEq>(table: &[(&'static str, T)], wanted: T) -> Option<Self> {
        table.iter().find(|entry| entry.1 == wanted).map(|entry| Self(entry.0))
    }

    pub fn named(name: &str) -> Result<Self> {
        Self::all().find(|control| control.0 == name).ok_or_else(|| fault!("{}", unknown(name)))
    }

    pub fn of_key(key: Key) -> Option<Self> {
        Self::among(KEYS, key)
    }

    pub fn of_mouse_button(button: MouseButton) -> Option<Self> {
        Self::among(MOUSE_BUTTONS, button)
    }

    pub fn of_pad_button(button: Button) -> Option<Self> {
        Self::among(PAD_BUTTONS, button)
    }

    pub fn of_pad_axis(axis: Axis) -> Option<Self> {
        Self::among(PAD_AXES, axis)
    }

    fn all() -> impl Iterator<Item = Self> {
        fn of<T>(table: &'static [(&'static str, T)]) -> impl Iterator<Item = Control> {
            table.iter().map(|entry| Control(entry.0))
        }
        of(KEYS).chain(of(MOUSE_BUTTONS)).chain(MOTIONS).chain(of(PAD_BUTTONS)).chain(of(PAD_AXES))
    }

    /// Whether its value is a distance moved, which lasts for one step.
    pub fn is_motion(self) -> bool {
        MOTIONS.contains(&self)
    }

    pub fn is_stick(self) -> bool {
        PAD_AXES.iter().any(|axis| axis.0 == self.0)
    }

    fn modifier(self) -> Option<usize> {
        let bare = self.0.strip_prefix("left_").or(self.0.strip_prefix("right_"))?;
        MODIFIERS.iter().position(|name| *name == bare)
    }

    /// Its bit in [`Chord::modifiers`], or 0.
    pub(super) fn modifier_bit(self) -> u8 {
        self.modifier().map_or(0, |place| 1 << place)
    }
}

impl Serialize for Control {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0)
    }
}

impl<'de> Deserialize<'de> for Control {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::named(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

pub fn key_names() -> Vec<&'static str> {
    MODIFIERS.into_iter().chain(Control::all().map(|control| control.0)).collect()
}

fn unknown(name: &str) -> String {
    let name: String = name.chars().take(40).collect();
    let edits = |known: &str| strsim::osa_distance(&name, known);
    let shares_a_word = |known: &str| name.len() > 2 && known.contains(&name);
    let mut near = key_names();
    near.retain(|known| edits(known) <= name.len().div_ceil(3) || shares_a_word(known));
    near.sort_by_key(|known| edits(known));
    let quoted: Vec<String> = near.iter().take(5).map(|known| format!("'{known}'")).collect();
    let remedy = match quoted.is_empty() {
        true => format!("choose from {}", key_names().join(", ")),
        false => format!("did you mean {}?", quoted.join(" or ")),
    };
    format!("there is no key '{}'; {remedy}", listed(&[&name]))
}

/// A control, and the modifiers that must be down when it is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chord {
    pub control: Control,
    pub modifiers: u8,
}

impl Chord {
    /// What a text such as "ctrl+s" stands for.
    pub fn named(text: &str) -> Result<Vec<Self>> {
        let text = text.to_ascii_lowercase();
        let mut parts = text.rsplit('+').map(str::trim);
        let (name, mut modifiers) = (parts.next().unwrap_or_default(), 0);
        if name.is_empty() {
            return Err(fault!("{text:?} does not end in a key; write it like \"ctrl+s\""));
        }
        for part in parts {
            let place = MODIFIERS.iter().position(|known| *known == part).ok_or_else(|| {
                fault!(
                    "there is no modifier '{}'; {}",
                    part.escape_debug(),
                    suggest(part, MODIFIERS)
                )
            })?;
            modifiers |= 1 << place;
        }
        let is_meant = |control: &Control| {
            control.0 == name || control.modifier().is_some_and(|place| MODIFIERS[place] == name)
        };
        let chords: Vec<Self> =
            Control::all().filter(is_meant).map(|control| Self { control, modifiers }).collect();
        if chords.is_empty() { Err(fault!("{}", unknown(name))) } else { Ok(chords) }
    }
}
