//! Keys, and the named actions that a script binds to them.

use std::collections::BTreeMap;

pub use winit::keyboard::KeyCode as Key;

use crate::diagnostic::{Result, fault, suggest};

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
        ("shift", ShiftLeft), ("shift", ShiftRight), ("ctrl", ControlLeft), ("ctrl", ControlRight),
        ("alt", AltLeft), ("alt", AltRight),
        ("minus", Minus), ("equal", Equal), ("comma", Comma), ("period", Period), ("slash", Slash),
        ("backslash", Backslash), ("semicolon", Semicolon), ("quote", Quote),
        ("backquote", Backquote), ("left_bracket", BracketLeft), ("right_bracket", BracketRight),
    ]
};

pub fn key_names() -> Vec<&'static str> {
    let mut names: Vec<_> = KEYS.iter().map(|key| key.0).collect();
    names.dedup();
    names
}

pub fn keys_named(name: &str) -> Result<Vec<Key>> {
    let named = KEYS.iter().filter(|key| key.0.eq_ignore_ascii_case(name));
    let keys: Vec<Key> = named.map(|key| key.1).collect();
    if keys.is_empty() {
        return Err(fault!("there is no key '{name}'; {}", suggest(name, key_names())));
    }
    Ok(keys)
}

/// A button has only positive keys; an axis has both kinds.
#[derive(Default)]
pub struct Binding {
    pub positive: Vec<Key>,
    pub negative: Vec<Key>,
}

impl Binding {
    fn has(&self, key: Key) -> bool {
        self.positive.contains(&key) || self.negative.contains(&key)
    }
}

#[derive(Default)]
pub struct Input {
    pub bindings: BTreeMap<String, Binding>,
    held: Vec<Key>,
    /// Presses that the script has not been told of yet.
    presses: Vec<Key>,
}

impl Input {
    pub fn set_key(&mut self, key: Key, down: bool) {
        if !down {
            self.held.retain(|&held| held != key);
        } else if !self.held.contains(&key) {
            self.held.push(key);
            self.presses.push(key);
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    pub fn is_bound(&self, key: Key) -> bool {
        self.bindings.values().any(|binding| binding.has(key))
    }

    /// The actions pressed since the last call, in order.
    pub fn take_presses(&mut self) -> Vec<String> {
        let bindings = &self.bindings;
        let actions = |key| bindings.iter().filter(move |(_, binding)| binding.has(key));
        self.presses.drain(..).flat_map(actions).map(|(action, _)| action.clone()).collect()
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

    pub fn held(&self, action: &str) -> Result<bool> {
        let binding = self.binding(action)?;
        Ok(self.held.iter().any(|&key| binding.has(key)))
    }

    pub fn axis(&self, action: &str) -> Result<f32> {
        let binding = self.binding(action)?;
        let pull = |keys: &[Key]| f32::from(keys.iter().any(|key| self.held.contains(key)));
        Ok(pull(&binding.positive) - pull(&binding.negative))
    }
}
