//! The `ink` module: what `require "inkpop"` gives.

mod actions;
mod collisions;
mod crowds;
mod maths;
mod parameter_types;
mod storage;
mod timers;
mod tones;

use glam::Vec3;
use mlua::{IntoLuaMulti, Lua, MultiValue};

pub use self::collisions::CASTING;
pub use self::storage::READING;
use super::convert::from_lua;
use super::objects::{self, looks};
use super::{engine, world};
use crate::diagnostic::{Result, ensure, fault, suggest};
use crate::scene::Kind;
use crate::scene::schema::Value;

pub struct Function {
    pub name: &'static str,
    /// Each parameter's name and editor type.
    pub parameters: &'static [(&'static str, &'static str)],
    pub returns: Option<&'static str>,
    pub help: &'static str,
    /// The function's body, or none if it is written in Lua.
    call: Option<Call>,
}

type Call = fn(&Lua, Arguments) -> Result<MultiValue>;

fn give(lua: &Lua, results: impl IntoLuaMulti) -> Result<MultiValue> {
    Ok(results.into_lua_multi(lua)?)
}

/// What a function was called with.
struct Arguments {
    function: &'static str,
    values: MultiValue,
}

impl Arguments {
    fn raw(&self, index: usize) -> &mlua::Value {
        self.values.get(index).unwrap_or(&mlua::Nil)
    }

    fn get<T>(
        &self,
        index: usize,
        expected: &str,
        read: impl Fn(&mlua::Value) -> Option<T>,
    ) -> Result<T> {
        read(self.raw(index)).ok_or_else(|| {
            let given =
                from_lua(self.raw(index)).unwrap_or(Value::Other(self.raw(index).type_name()));
            fault!(
                "argument {} of ink.{} must be {expected}, not {given}",
                index + 1,
                self.function
            )
        })
    }

    fn text(&self, index: usize, expected: &str) -> Result<String> {
        self.get(index, expected, |text| Some(text.as_string()?.to_string_lossy()))
    }

    fn table(&self, index: usize, expected: &str) -> Result<mlua::Table> {
        self.get(index, expected, |table| table.as_table().cloned())
    }

    fn number(&self, index: usize) -> Result<f64> {
        self.get(index, "a number", as_number)
    }

    fn vector(&self, index: usize) -> Result<Vec3> {
        self.get(index, "a vector {x, y, z}", |value| from_lua(value).ok()?.as_vector())
    }

    /// One unit long.
    fn direction(&self, index: usize) -> Result<Vec3> {
        self.get(index, "a vector that is not zero", |value| {
            from_lua(value).ok()?.as_vector()?.try_normalize()
        })
    }

    /// Finite in single precision too.
    fn finite(&self, index: usize) -> Result<f64> {
        self.get(index, "a finite number", |value| {
            as_number(value).filter(|&number| (number as f32).is_finite())
        })
    }
}

fn as_number(value: &mlua::Value) -> Option<f64> {
    value.as_f64().or(value.as_integer().map(|whole| whole as f64))
}

const KEEP: Function = Function {
    name: "keep",
    parameters: &[("defaults", "T")],
    returns: Some("T"),
    help: "Returns the table, with the data that it held before a reload in place of these defaults.",
    call: Some(|lua, given| give(lua, super::keep::keep(lua, given.table(0, "a table")?)?)),
};

const LOOK: Function = Function {
    name: "look",
    parameters: &[("look", "string|ink.look")],
    returns: Some("ink.lighting_rig"),
    help: "Gives the scene a look's sky, lights and post-processing, in place of those of any earlier call. Returns the lights by name, such as `key` and `rim`. Models take their own `look`.",
    call: None,
};

const ZONE: Function = Function {
    name: "zone",
    parameters: &[("name", "string"), ("work", "fun(): any")],
    returns: Some("any"),
    help: "Calls the function and returns its results. `inkpop bench` lists its time under the name, and shows it in the timeline.",
    call: None,
};

const FIND: Function = Function {
    name: "find",
    parameters: &[("name", "string"), ("index", "integer?")],
    returns: Some("any"),
    help: "Returns the object that the script gave this `name`, or nil. Where no object has it, a kind such as \"sphere\" finds the objects of that kind. `index` chooses among several, from 1 in the order made.",
    call: Some(|lua, given| {
        let name = given.text(0, "a name or a kind of object")?;
        let index = given.get(1, "a whole number from 1 up", |index| match index {
            mlua::Nil => Some(0),
            _ => as_number(index)
                .filter(|&one| one >= 1.0 && one.fract() == 0.0)
                .map(|one| one as usize - 1),
        })?;
        let found = world(lua).made_called(&name).get(index).copied();
        give(lua, found.map(|object| objects::handle_of(lua, object)).transpose()?)
    }),
};

pub fn functions() -> impl Iterator<Item = &'static Function> {
    [
        &[KEEP, LOOK, FIND, ZONE, tones::FUNCTION],
        actions::FUNCTIONS,
        timers::FUNCTIONS,
        collisions::FUNCTIONS,
        storage::FUNCTIONS,
        crowds::FUNCTIONS,
        maths::FUNCTIONS,
        parameter_types::FUNCTIONS,
    ]
    .into_iter()
    .flatten()
}

/// An empty table whose metatable serves the API, so that every misspelt name is caught.
pub fn module(lua: &Lua) -> Result<mlua::Table> {
    let members = lua.create_table()?;
    for kind in Kind::all().filter(|kind| kind.has_constructor()) {
        let construct = move |lua: &Lua, given| {
            let given = looks::in_fields(lua, kind, given)?;
            engine(lua, || objects::construct(lua, kind, &given))
        };
        members.set(kind.name(), lua.create_function(construct)?)?;
    }
    for &Function { name, call, .. } in functions() {
        let Some(call) = call else { continue };
        let call = move |lua: &Lua, values| {
            engine(lua, || call(lua, Arguments { function: name, values }))
        };
        members.set(name, lua.create_function(call)?)?;
    }
    members.set("args", lua.create_table()?)?;

    let missing = lua.create_function(|lua, (members, name): (mlua::Table, mlua::Value)| {
        engine(lua, || {
            let name = name.to_string()?;
            if name == "update" {
                return Ok(world(lua).callbacks.update.clone());
            }
            let mut known: Vec<String> =
                members.pairs::<String, mlua::Value>().flatten().map(|member| member.0).collect();
            known.sort();
            Err(fault!("ink has no '{name}'; {}", suggest(&name, known.iter().map(String::as_str))))
        })
    })?;
    members.set_metatable(Some(lua.create_table_from([("__index", missing)])?))?;
    let assign =
        lua.create_function(|lua, (_, name, value): (mlua::Value, mlua::Value, mlua::Value)| {
            engine(lua, || set_callback(lua, &name.to_string()?, value))
        })?;
    let metatable = lua.create_table()?;
    metatable.set("__index", members)?;
    metatable.set("__newindex", assign)?;
    let module = lua.create_table()?;
    module.set_metatable(Some(metatable))?;
    Ok(module)
}

fn set_callback(lua: &Lua, name: &str, value: mlua::Value) -> Result<()> {
    let is_constructor = Kind::all().any(|kind| kind.name() == name)
        || functions().any(|function| function.name == name);
    ensure!(!is_constructor, "ink.{name} is called, not assigned: write ink.{name} {{ ... }}");
    ensure!(name == "update", "ink has no callback '{name}'; {}", suggest(name, ["update"]));
    ensure!(
        value.is_function() || value.is_nil(),
        "ink.update must be a function, not a {}",
        value.type_name()
    );
    world(lua).callbacks.update = value.as_function().cloned();
    Ok(())
}
