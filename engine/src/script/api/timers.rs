//! The names that `scripts/runtime/timers.lua` defines, for the reference and the editor.

use super::Function;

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
];
