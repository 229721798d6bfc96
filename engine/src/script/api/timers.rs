//! Time. `scripts/runtime/timers.lua` defines those that have no `call`.

use super::{Function, as_number, give};
use crate::script::world;

const CLOCK: (&str, &str) = ("clock?", r#""scene"|"film""#);

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "after",
        parameters: &[("seconds", "number"), ("callback", "fun()"), CLOCK],
        returns: Some("ink.timer"),
        help: "Calls the function once, that many seconds from now. On the \"film\" clock, this and the other timers go on through a hit-stop. The result has `:cancel()`.",
        call: None,
    },
    Function {
        name: "every",
        parameters: &[("seconds", "number"), ("callback", "fun()"), CLOCK],
        returns: Some("ink.timer"),
        help: "Calls the function each time that many seconds have passed, and at most once a step. The result has `:cancel()`.",
        call: None,
    },
    Function {
        name: "spawn",
        parameters: &[("body", "function"), ("...", "any")],
        returns: Some("ink.timer"),
        help: "Runs the function now, as a coroutine that may `ink.wait`. The result has `:cancel()`.",
        call: None,
    },
    Function {
        name: "wait",
        parameters: &[("seconds", "number?"), CLOCK],
        returns: None,
        help: "Pauses a coroutine, a timer's callback or a handler for that long, or else until the next step.",
        call: None,
    },
    Function {
        name: "shots",
        parameters: &[("shots", "ink.shot[]")],
        returns: None,
        help: "Gives a film its shots, in order. Each has a `camera` and `seconds`, and may have a `name`, a `dissolve` and a `setup` function.",
        call: None,
    },
    Function {
        name: "hit_stop",
        parameters: &[("seconds", "number")],
        returns: None,
        help: "Stops the scene's time for that long: clips, tweens, timers and particles. `ink.update` goes on with a `dt` of 0, and input, shakes, sounds and shots go on too.",
        call: Some(|lua, given| {
            let seconds = given.get(0, "seconds from 0 up", |value| {
                as_number(value).filter(|seconds| (0.0..=1e9).contains(seconds))
            })?;
            world(lua).scene.hit_stop(seconds);
            give(lua, ())
        }),
    },
    Function {
        name: "pause",
        parameters: &[("paused", "boolean")],
        returns: None,
        help: "True stops the scene's time as a hit-stop does, until a call with false.",
        call: Some(|lua, given| {
            let paused = given.get(0, "true or false", mlua::Value::as_boolean)?;
            world(lua).scene.pause(paused);
            give(lua, ())
        }),
    },
    Function {
        name: "quit",
        parameters: &[],
        returns: None,
        help: "Ends the script once this step is over, and closes the window. In `inkpop render`, later frames repeat that moment.",
        call: Some(|lua, _| {
            world(lua).has_quit = true;
            give(lua, ())
        }),
    },
];
