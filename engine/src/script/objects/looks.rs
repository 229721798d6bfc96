//! Turns a model's `look` into the table that the scene takes, by way of `scripts/runtime/looks.lua`.
//!
//! That may run a user's file, so it comes before the call borrows the scene or excuses its time.

use mlua::{Lua, Value};

use crate::scene::Kind;

/// The runtime's function from a look to whether it succeeded, and its sections for a model or an error.
pub struct Resolver(pub mlua::Function);

fn resolve(lua: &Lua, look: Value) -> mlua::Result<Value> {
    let resolver = lua.app_data_ref::<Resolver>().expect("a script has its resolver").0.clone();
    // An error that came through `call` would have Lua's traceback of the runtime added to it.
    match resolver.call(look)? {
        (true, resolved) => Ok(resolved),
        (false, fault) => Err(mlua::Error::runtime(crate::script::errors::text(&fault))),
    }
}

/// The value to assign to a field.
pub fn in_field(lua: &Lua, kind: Kind, name: &Value, value: Value) -> mlua::Result<Value> {
    let is_look = kind == Kind::Model && name.as_string().is_some_and(|name| *name == "look");
    if is_look { resolve(lua, value) } else { Ok(value) }
}

/// The table to take in place of a table of fields. The script's own is left as it is.
pub fn in_fields(lua: &Lua, kind: Kind, fields: Value) -> mlua::Result<Value> {
    let Some(table) = fields.as_table().filter(|_| kind == Kind::Model) else { return Ok(fields) };
    let look: Value = table.raw_get("look")?;
    if look.is_nil() {
        return Ok(fields);
    }
    let copy =
        lua.create_table_from(table.pairs::<Value, Value>().collect::<mlua::Result<Vec<_>>>()?)?;
    copy.raw_set("look", resolve(lua, look)?)?;
    Ok(Value::Table(copy))
}
