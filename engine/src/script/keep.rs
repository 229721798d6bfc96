//! `ink.keep`: data that survives a reload.

use mlua::Lua;

use crate::diagnostic::Result;

#[derive(Default)]
pub struct Tables;

pub fn keep(_: &Lua, defaults: mlua::Table) -> Result<mlua::Table> {
    Ok(defaults)
}
