//! What a script asks of the window. Only `inkpop run` acts on it.

use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CursorMode {
    #[default]
    Normal,
    Hidden,
    Locked,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WindowSettings {
    pub title: Option<Arc<str>>,
    pub fullscreen: bool,
    pub vsync: bool,
    pub cursor: CursorMode,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self { title: None, fullscreen: false, vsync: true, cursor: CursorMode::Normal }
    }
}
