//! Lua values to the scene's, and back.

use mlua::{IntoLua, Lua};

use super::args;
use super::objects::{self, Handle, collector};
use super::values::{Frozen, Vector};
use crate::diagnostic::{Result, ensure, fault};
use crate::scene::schema::Value;

/// No field takes deeper tables, so more means a table that holds itself.
const DEEPEST: usize = 8;
/// A table can hold the same long string many times over at no cost to Lua, but not to us.
const LONGEST_TEXT: usize = 4096;

pub fn from_lua(value: &mlua::Value) -> Result<Value> {
    let mut text_budget = 16 << 20;
    read(value, 0, &mut text_budget)
}

fn read(value: &mlua::Value, depth: usize, text_budget: &mut usize) -> Result<Value> {
    Ok(match value {
        mlua::Value::Nil => Value::Nil,
        mlua::Value::Boolean(flag) => Value::Bool(*flag),
        mlua::Value::Integer(number) => Value::Number(*number as f64),
        mlua::Value::Number(number) => Value::Number(*number),
        mlua::Value::String(text) => {
            let bytes = text.as_bytes();
            // Short ones, such as a mesh's colours, cost no more than any other item.
            let cost = bytes.len().saturating_sub(16);
            ensure!(
                cost <= LONGEST_TEXT.min(*text_budget),
                "a text of {} bytes is too long for any field",
                bytes.len()
            );
            *text_budget -= cost;
            Value::Text(String::from_utf8_lossy(&bytes).into())
        }
        mlua::Value::Table(table) => read_table(table, depth + 1, text_budget)?,
        mlua::Value::UserData(data) => {
            if let Ok(vector) = data.borrow::<Vector>() {
                Value::Vector(vector.0)
            } else if let Ok(handle) = data.borrow::<Handle>() {
                Value::Object(handle.live()?)
            } else {
                data.borrow::<Frozen>().map_or(Value::Other("userdata"), |frozen| frozen.0.clone())
            }
        }
        other => Value::Other(other.type_name()),
    })
}

fn read_table(table: &mlua::Table, depth: usize, text_budget: &mut usize) -> Result<Value> {
    ensure!(depth <= DEEPEST, "a table is nested more than {DEEPEST} deep; does it hold itself?");
    args::read_all(table)?;
    let (mut items, mut fields) = (Vec::new(), Vec::new());
    for pair in table.pairs::<mlua::Value, mlua::Value>() {
        let (key, value) = pair?;
        match (read(&key, DEEPEST, text_budget), key) {
            (_, mlua::Value::Integer(index)) => {
                items.push((index, read(&value, depth, text_budget)?))
            }
            (Ok(Value::Text(name)), _) => fields.push((name, read(&value, depth, text_budget)?)),
            (_, key) => {
                return Err(fault!(
                    "a table here has a {} as a key; use names, or a plain list",
                    key.type_name()
                ));
            }
        }
    }
    items.sort_by_key(|item| item.0);
    if let Some((_, gap)) = items.iter().zip(1..).find(|(item, place)| item.0 != *place) {
        return Err(fault!(
            "item {gap} of a list here is nil; a list counts from 1 and has no gaps"
        ));
    }
    Value::table(items.into_iter().map(|item| item.1).collect(), fields)
}

pub fn to_lua(lua: &Lua, value: Value) -> Result<mlua::Value> {
    Ok(match value {
        Value::Nil | Value::Other(_) => mlua::Value::Nil,
        Value::Bool(flag) => mlua::Value::Boolean(flag),
        // As a script would have typed it: 64, not 64.0. Small, so that products do not wrap.
        Value::Number(number) if number.fract() == 0.0 && number.abs() <= 65_536.0 => {
            mlua::Value::Integer(number as i64)
        }
        Value::Number(number) => mlua::Value::Number(number),
        Value::Text(text) => (*text).into_lua(lua)?,
        Value::Vector(vector) => Vector(vector).into_lua(lua)?,
        Value::Object(object) => mlua::Value::UserData(objects::handle_of(lua, object)?),
        other => {
            let frozen = other.spelled_out()?;
            collector::note_frozen(lua, &frozen);
            Frozen(frozen).into_lua(lua)?
        }
    })
}
