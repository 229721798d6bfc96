//! Time. `scripts/runtime/timers.lua` defines those that have no `call`.

use super::{Function, as_number, give};
use crate::script::world;

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "after",
        parameters: &[("seconds", "number"), ("callback", "fun()")],
        returns: Some("ink.timer"),
        help: "Calls the function once, that many seconds from now. The result has `:cancel()`.",
        call: None,
    },
    Function {
        name: "every",
        parameters: &[("seconds", "number"), ("callback", "fun()")],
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
        parameters: &[("seconds", "number?")],
        returns: None,
        help: "Pauses a coroutine, a timer's callback or a handler for that long, or else until the next step.",
        call: None,
    },
    Function {
        name: "hit_stop",
        parameters: &[("seconds", "number")],
        returns: None,
        help: "Stops the scene's time for that long: clips, tweens, timers and particles. `ink.update` goes on with a `dt` of 0, and input and shakes go on too.",
        call: Some(|lua, given| {
            let seconds = given.get(0, "seconds from 0 up", |value| {
                as_number(value).filter(|seconds| (0.0..=1e9).contains(seconds))
            })?;
            world(lua).scene.hit_stop(seconds);
            give(lua, ())
        }),
    },
];
