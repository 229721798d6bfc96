//! Where in the user's files a script is.

use std::fmt;

use mlua::Lua;
use mlua::debug::Debug;

#[derive(Clone, Debug, Default)]
pub struct Place {
    /// The file's path from the scene's folder.
    pub file: String,
    pub line: usize,
}

impl Place {
    /// A stack frame's place, unless the frame is not the user's.
    pub fn of(frame: &Debug) -> Option<Self> {
        let file = frame.source().source?.strip_prefix('@')?.to_owned();
        Some(Self { file, line: frame.current_line()? })
    }

    /// The user's frames, innermost first.
    pub fn stack(lua: &Lua) -> impl Iterator<Item = Self> {
        // Each step down the stack costs its depth, so a runaway recursion is not followed far.
        (0..200).map_while(|level| lua.inspect_stack(level, Self::of)).flatten()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            0 => formatter.write_str(&self.file),
            line => write!(formatter, "{}:{line}", self.file),
        }
    }
}
