//! The `ink` module: what `require "inkpop"` gives.

use glam::Vec3;
use mlua::{IntoLua, Lua, MultiValue};

use super::convert::from_lua;
use super::values::Vector;
use super::{Argument, engine, objects, world};
use crate::diagnostic::{Result, ensure, fault, suggest};
use crate::input::{Binding, Key, keys_named};
use crate::scene::Kind;
use crate::scene::schema::{CLASSES, Value};

pub struct Function {
    pub name: &'static str,
    /// Each one's name and editor type.
    pub parameters: &'static [(&'static str, &'static str)],
    pub returns: Option<&'static str>,
    pub help: &'static str,
    call: fn(&Lua, Arguments) -> Result<mlua::Value>,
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

    fn action(&self) -> Result<String> {
        self.get(0, "an action's name", |name| Some(name.as_string()?.to_string_lossy()))
    }

    fn number(&self, index: usize) -> Result<f32> {
        self.get(index, "a number", |number| {
            number.as_f32().or(number.as_integer().map(|whole| whole as f32))
        })
    }
}

pub const FUNCTIONS: [Function; 6] = [
    Function {
        name: "vec3",
        parameters: &[("x", "number"), ("y", "number"), ("z", "number")],
        returns: Some("ink.vec3"),
        help: "An immutable vector, with + - * / and the fields x, y and z.",
        call: |lua, given| {
            Ok(Vector(Vec3::new(given.number(0)?, given.number(1)?, given.number(2)?))
                .into_lua(lua)?)
        },
    },
    Function {
        name: "keep",
        parameters: &[("defaults", "T")],
        returns: Some("T"),
        help: "Returns the table, with the data that it held before a reload in place of these defaults.",
        call: |lua, given| {
            super::keep::keep(lua, given.get(0, "a table", |table| table.as_table().cloned())?)
                .map(mlua::Value::Table)
        },
    },
    Function {
        name: "bind",
        parameters: &[(
            "actions",
            "table<string, ink.keys|{ negative: ink.keys?, positive: ink.keys? }>",
        )],
        returns: None,
        help: "Names actions. Each is a key, a list of keys, or an axis with `negative` and `positive` keys.",
        call: bind,
    },
    Function {
        name: "on",
        parameters: &[("action", "string"), ("handler", "fun()")],
        returns: None,
        help: "Calls the handler each time that the action is pressed.",
        call: |lua, given| {
            let (action, handler) = (
                given.action()?,
                given.get(1, "a function", |value| value.as_function().cloned())?,
            );
            let mut world = world(lua);
            world.input.binding(&action)?;
            ensure!(
                world.callbacks.handlers.len() < MOST_ACTIONS,
                "there are {MOST_ACTIONS} handlers already; call ink.on once, not in ink.update"
            );
            world.callbacks.handlers.push((action, handler));
            Ok(mlua::Nil)
        },
    },
    Function {
        name: "held",
        parameters: &[("action", "string")],
        returns: Some("boolean"),
        help: "Whether one of the action's keys is down.",
        call: |lua, given| Ok(mlua::Value::Boolean(world(lua).input.held(&given.action()?)?)),
    },
    Function {
        name: "axis",
        parameters: &[("action", "string")],
        returns: Some("number"),
        help: "-1 while a negative key is down, 1 for a positive one, and 0 for both or neither.",
        call: |lua, given| Ok(mlua::Value::Number(world(lua).input.axis(&given.action()?)?.into())),
    },
];

const MOST_ACTIONS: usize = 10_000;

fn bind(lua: &Lua, given: Arguments) -> Result<mlua::Value> {
    let actions = from_lua(given.raw(0))?;
    ensure!(
        matches!(&actions, Value::Table(table) if table.list.is_empty()),
        "bind takes a table of actions, as in ink.bind {{ jump = \"space\" }}, not {actions}"
    );
    for (action, described) in actions.fields() {
        let mut binding = Binding { positive: keys(described)?, negative: Vec::new() };
        for (side, named) in described.fields() {
            match &**side {
                "positive" => binding.positive = keys(named)?,
                "negative" => binding.negative = keys(named)?,
                _ => {
                    return Err(fault!(
                        "an axis has no field '{side}'; {}",
                        suggest(side, ["negative", "positive"])
                    ));
                }
            }
        }
        let bindings = &mut world(lua).input.bindings;
        ensure!(
            bindings.len() < MOST_ACTIONS,
            "there are {MOST_ACTIONS} actions already; reuse their names"
        );
        bindings.insert(action.to_string(), binding);
    }
    Ok(mlua::Nil)
}

fn keys(described: &Value) -> Result<Vec<Key>> {
    let mut all = match described {
        Value::Text(name) => keys_named(name)?,
        Value::Table(table) => table.list.iter().map(keys).collect::<Result<Vec<_>>>()?.concat(),
        other => {
            return Err(fault!(
                "a key is named by a text, such as \"space\" or \"1\", not {other}"
            ));
        }
    };
    all.sort();
    all.dedup();
    Ok(all)
}

/// An empty table whose metatable serves the API, so that every misspelt name is caught.
pub fn module(lua: &Lua, args: &[(String, Argument)]) -> Result<mlua::Table> {
    let members = lua.create_table()?;
    for kind in CLASSES.iter().map(|class| class.kind).filter(|&kind| kind != Kind::Outline) {
        let construct =
            move |lua: &Lua, given| engine(lua, || objects::construct(lua, kind, &given));
        members.set(kind.name(), lua.create_function(construct)?)?;
    }
    for function in &FUNCTIONS {
        let call = |lua: &Lua, values| {
            engine(lua, || (function.call)(lua, Arguments { function: function.name, values }))
        };
        members.set(function.name, lua.create_function(call)?)?;
    }
    members.set("args", lua.create_table_from(args.iter().cloned())?)?;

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
    let is_constructor = CLASSES.iter().any(|class| class.name == name)
        || FUNCTIONS.iter().any(|function| function.name == name);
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

impl IntoLua for Argument {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        match self {
            Self::Bool(flag) => flag.into_lua(lua),
            Self::Integer(number) => number.into_lua(lua),
            Self::Number(number) => number.into_lua(lua),
            Self::Text(text) => text.into_lua(lua),
        }
    }
}
