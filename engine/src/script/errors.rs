//! Errors on their way into Lua and out of it, always led by the user's own file and line.

use mlua::Lua;

use super::sources::Place;
use super::{MEMORY_LIMIT_MIB, world};
use crate::diagnostic::{Error, fault, stray_character};

/// The chunk name of the engine's own Lua, whose lines mean nothing to a user.
pub const RUNTIME_CHUNK: &str = "inkpop";

/// Puts an engine's error at the line that called the engine.
pub fn located(lua: &Lua, error: Error) -> Error {
    match Place::stack(lua).next() {
        Some(place) => error.within(place),
        None => error,
    }
}

pub fn raise(lua: &Lua, error: Error) -> mlua::Error {
    mlua::Error::runtime(located(lua, error))
}

impl From<mlua::Error> for Error {
    fn from(error: mlua::Error) -> Self {
        match error {
            mlua::Error::CallbackError { cause, .. } => (*cause).clone().into(),
            mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => {
                fault!("{message}")
            }
            mlua::Error::MemoryError(_) => out_of_memory(),
            other => fault!("{other}"),
        }
    }
}

pub fn out_of_memory() -> Error {
    fault!(
        "the script needs more than its {MEMORY_LIMIT_MIB} MiB of memory; look for a table or a string that only grows"
    )
}

/// The text of whatever was thrown, without the engine's own places.
pub fn text(thrown: &mlua::Value) -> String {
    let text = match thrown {
        mlua::Value::Error(error) => Error::from((**error).clone()).message,
        mlua::Value::String(text) => text.to_string_lossy(),
        other => {
            other.to_string().unwrap_or_else(|_| format!("a {} was thrown", other.type_name()))
        }
    };
    match split_place(&text) {
        Some((RUNTIME_CHUNK, _, cause)) => cause.into(),
        _ => text,
    }
}

/// Adds the line of script that an error names.
pub fn quoted(lua: &Lua, error: Error) -> Error {
    let Some((file, line, cause)) = split_place(&error.message) else { return error };
    let Some(text) = world(lua).sources.texts.get(file).cloned() else { return error };
    // Lua gives only the number of the character's first byte.
    match cause.contains("near '<\\") {
        true => fault!("{file}:{line}: {}", stray_character(&text, line)).quoting(&text, line),
        false => error.quoting(&text, line),
    }
}

/// Takes `file:line: cause` apart.
fn split_place(message: &str) -> Option<(&str, usize, &str)> {
    message.match_indices(": ").find_map(|(at, _)| {
        let (file, line) =
            message[..at].rsplit_once(':').filter(|(file, _)| !file.contains('\n'))?;
        Some((file, line.parse().ok()?, &message[at + 2..]))
    })
}

/// The message for an error that no `pcall` caught. Runs before the stack unwinds.
pub fn explain(lua: &Lua, thrown: &mlua::Value) -> String {
    const MAX_CALLERS: usize = 8;
    let mut message = text(thrown);
    let mut stack: Vec<String> = Place::stack(lua).map(|place| place.to_string()).collect();
    stack.dedup();
    // Lua shortens a long file name to its end.
    let is_script = |file: &str| {
        world(lua).sources.texts.keys().any(|name| name.ends_with(file.trim_start_matches("...")))
    };
    if !split_place(&message).is_some_and(|(file, ..)| is_script(file))
        && let Some(place) = stack.first()
    {
        message = format!("{place}: {message}");
    }
    let callers: Vec<&String> =
        stack.iter().filter(|place| !message.starts_with(&format!("{place}:"))).collect();
    callers
        .into_iter()
        .take(MAX_CALLERS)
        .fold(message, |message, place| format!("{message}\n  called from {place}"))
}
