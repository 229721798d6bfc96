//! Plain data on its way between Lua's tables and the formats of files.

pub mod csv;
pub mod json;
pub mod saved;
