//! A host's access to the running script.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::Error;
use crate::app::playback::Playback;
use crate::diagnostic::{Result, ensure, fault};
use crate::input::{Control, Event};

/// The running script of a [`super::Renderer`] or a [`super::Viewport`].
///
/// Values cross through serde. A vector is `[f32; 3]`, a colour is a string such as `"#ff8000"`, nil is
/// `None`, and a table is a `Vec`, a map or a struct.
pub struct Scene<'a>(pub(super) &'a mut Playback);

fn encode(value: impl Serialize) -> Result<Json> {
    serde_json::to_value(value).map_err(|error| fault!("the value cannot go to Lua: {error}"))
}

fn decode<T: DeserializeOwned>(value: Json, subject: std::fmt::Arguments) -> Result<T> {
    T::deserialize(&value).map_err(|error| {
        fault!("{subject} is {value}, which is not of the type asked for: {error}")
    })
}

impl Scene<'_> {
    /// Reads a field. `object` is an object's `name`, or else a kind such as `"camera"`, or `"scene"` or `"window"`.
    pub fn get<T: DeserializeOwned>(&mut self, object: &str, field: &str) -> Result<T, Error> {
        let value = self.0.script.field(object, field);
        value.and_then(|value| decode(value, format_args!("{object}.{field}"))).map_err(Error)
    }

    /// Assigns a field, as the script would. A reload makes the scene again without it.
    pub fn set(&mut self, object: &str, field: &str, value: impl Serialize) -> Result<(), Error> {
        encode(value)
            .and_then(|value| self.0.script.set_field(object, field, &value))
            .map_err(Error)
    }

    /// Calls one of the script's global functions with a tuple of arguments, and returns its first result.
    /// Pass `()` for none, and `(value,)` for one.
    pub fn call<T: DeserializeOwned>(
        &mut self,
        function: &str,
        arguments: impl Serialize,
    ) -> Result<T, Error> {
        let call = || {
            let arguments = match encode(arguments)? {
                Json::Null => Vec::new(),
                Json::Array(all) => all,
                one => vec![one],
            };
            let result = self.0.script.call_global(function, &arguments)?;
            decode(result, format_args!("the result of {function}"))
        };
        call().map_err(Error)
    }

    /// Sets a key, a button or a stick for the script's next step, by the name that `ink.bind` takes.
    /// A key is 1 while it is down and 0 once it is up. `mouse_x`, `mouse_y` and `wheel` take a distance moved.
    pub fn input(&mut self, control: &str, value: f32) -> Result<(), Error> {
        let control = Control::named(control).map_err(Error)?;
        self.send(
            Event::Control(control, value),
            format_args!("an input's value must be from -1 to 1, not {value}"),
        )
    }

    /// Moves the cursor. (0, 0) is the picture's top left, (1, 1) is its bottom right, and `None` is outside it.
    pub fn cursor(&mut self, place: Option<[f32; 2]>) -> Result<(), Error> {
        self.send(
            Event::Cursor(place),
            format_args!("the cursor cannot be at {place:?}; give fractions of the picture"),
        )
    }

    /// Whether the script has called `ink.quit`. It takes no more steps after that.
    pub fn has_quit(&mut self) -> bool {
        self.0.script.world().has_quit
    }

    fn send(&mut self, event: Event, refusal: std::fmt::Arguments) -> Result<(), Error> {
        let mut send = || {
            ensure!(event.is_sound(), "{refusal}");
            self.0.send(event);
            Ok(())
        };
        send().map_err(Error)
    }
}
