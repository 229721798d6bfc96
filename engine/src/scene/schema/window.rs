//! The fields of the window.

use super::{Choice, Field, Property, Type, property};
use crate::scene::CursorMode;

#[rustfmt::skip]
pub const WINDOW: &[Property] = &[
    property!("title", Type::Optional(&Type::Text), "The name in the title bar, in place of the scene's file name.",
        |scene, _| scene.window.title),
    property!("fullscreen", Type::Bool, "True fills the monitor that the window is on.",
        |scene, _| scene.window.fullscreen),
    property!("vsync", Type::Bool, "False shows each frame as soon as it is drawn, without waiting for the monitor.",
        |scene, _| scene.window.vsync),
    property!("cursor", Type::Choice(CursorMode::NAMES), "\"hidden\" hides the cursor over the window. \"locked\" also holds it there, and `mouse_x` and `mouse_y` then go on without limit.",
        |scene, _| scene.window.cursor),
];
