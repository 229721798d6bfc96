//! `ink.args`, and which of its keys a script has read. `scripts/runtime/args.lua` does the noting.

use mlua::{IntoLua, Lua, Table};

use super::Script;
use crate::diagnostic::{Result, listed, nearest, warn_once};

/// A value in `ink.args`.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Bool(bool),
    Integer(i64),
    Number(f64),
    Text(String),
}

macro_rules! arguments_from {
    ($($source:ty => $variant:ident),+) => {
        $(impl From<$source> for Argument {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        })+
    };
}

arguments_from!(bool => Bool, i32 => Integer, u32 => Integer, i64 => Integer, f32 => Number, f64 => Number, &str => Text, String => Text);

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

pub struct Args {
    pub unread: Table,
    pub asked: Table,
}

impl Args {
    pub fn new(lua: &Lua, values: Vec<(String, Argument)>) -> Result<Self> {
        Ok(Self { unread: lua.create_table_from(values)?, asked: lua.create_table()? })
    }
}

/// Comes before a table is read whole. If it is `ink.args`, this fills in all its values.
pub fn read_all(table: &Table) -> mlua::Result<()> {
    let Some(metatable) = table.metatable() else { return Ok(()) };
    let mlua::Value::Table(unread) = metatable.raw_get("unread_args")? else { return Ok(()) };
    unread.for_each(|key: mlua::Value, value: mlua::Value| table.raw_set(key, value))?;
    unread.clear()?;
    table.set_metatable(None)
}

impl Script {
    pub fn has_read_arg(&mut self, key: &str) -> bool {
        !self.world().args.unread.contains_key(key).unwrap_or(false)
    }

    /// The cause and the remedy for a key that the script has not read. `when` qualifies "never".
    pub fn explain_unread_arg(&mut self, key: &str, when: &str) -> String {
        let asked = self.world().args.asked.clone();
        let mut asked: Vec<String> =
            asked.pairs::<String, bool>().flatten().map(|pair| pair.0).collect();
        asked.sort();
        let asked = Vec::from_iter(asked.iter().map(String::as_str));
        let remedy = match nearest(key, &asked) {
            Some(name) => format!("did you mean '{}'?", name.escape_debug()),
            None if asked.is_empty() => {
                "use it in the script, which reads no other key either".into()
            }
            None => format!("it read {}", listed(&asked)),
        };
        format!("the script never read ink.args.{key} {when}; {remedy}")
    }

    pub fn warn_of_unread_args(&mut self, given: &[(String, Argument)], when: &str) {
        for (key, _) in given {
            if !self.has_read_arg(key) {
                warn_once(format_args!("--set {key}: {}", self.explain_unread_arg(key, when)));
            }
        }
    }
}
