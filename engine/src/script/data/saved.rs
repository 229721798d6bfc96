//! A script's saved table, as JSON in memory. Only the window ever puts it on the disk.
//!
//! What JSON lacks goes in brackets: `"[3]"` is an integer key, and `{"[vec3]": [1, 2, 3]}` a vector.
//! A string key that starts with a bracket gets a second one.

use std::sync::Arc;

use mlua::{IntoLua, Lua, Table, Value};
use serde_json::{Map, Value as Json, json};

use crate::color::Color;
use crate::diagnostic::{Result, ensure, fault};
use crate::scene::schema;
use crate::script::args;
use crate::script::values::{Frozen, Vector};

const DEEPEST: usize = 32;
const MAX_BYTES: usize = 1 << 20;
/// What a value counts for, besides its text.
const BYTES_PER_VALUE: usize = 8;

pub type SavedTable = Arc<Json>;

#[derive(Clone, Default)]
pub struct SavedData {
    /// None until something has been saved.
    pub table: Option<SavedTable>,
    /// Whether the table has changed since the window last took it.
    pub is_new: bool,
}

impl SavedData {
    pub fn set(&mut self, table: &Table) -> Result<()> {
        let json = Encoder { bytes: 0, path: Vec::new() }.table(table)?;
        self.is_new |= self.table.as_deref() != Some(&json);
        self.table = Some(json.into());
        Ok(())
    }
}

/// Writes the saved values over the defaults. Named tables are merged, so that a default which a
/// later script adds is there for those who saved before it.
pub fn restore(lua: &Lua, saved: &Json, defaults: &Table) -> Result<()> {
    match saved {
        Json::Array(items) => {
            (1..=defaults.raw_len()).try_for_each(|index| defaults.raw_set(index, Value::Nil))?;
            for (index, item) in (1_i64..).zip(items) {
                defaults.raw_set(index, decode(lua, item, Value::Nil)?)?;
            }
        }
        Json::Object(fields) => {
            for (name, field) in fields {
                let key = decode_key(lua, name)?;
                defaults.raw_set(&key, decode(lua, field, defaults.raw_get(&key)?)?)?;
            }
        }
        _ => {}
    }
    Ok(())
}

fn decode_key(lua: &Lua, name: &str) -> mlua::Result<Value> {
    let Some(rest) = name.strip_prefix('[') else { return name.into_lua(lua) };
    let index = rest.strip_suffix(']').and_then(|digits| digits.parse().ok());
    index.map_or_else(|| rest.into_lua(lua), |index| Ok(Value::Integer(index)))
}

fn decode(lua: &Lua, saved: &Json, default: Value) -> Result<Value> {
    fn tagged<T: serde::de::DeserializeOwned>(saved: &Json, tag: &str) -> Option<T> {
        T::deserialize(saved.get(tag)?).ok()
    }
    Ok(match saved {
        Json::Null => default,
        Json::Bool(flag) => Value::Boolean(*flag),
        Json::Number(number) => (number.as_i64().map(Value::Integer))
            .unwrap_or_else(|| Value::Number(number.as_f64().unwrap_or_default())),
        Json::String(text) => text.as_str().into_lua(lua)?,
        _ if let Some(sign) = tagged::<f64>(saved, "[infinity]") => {
            Value::Number(f64::INFINITY.copysign(sign))
        }
        _ if let Some(parts) = tagged::<[f32; 3]>(saved, "[vec3]") => {
            Vector(parts.into()).into_lua(lua)?
        }
        _ if let Some(parts) = tagged(saved, "[color]") => {
            Frozen(schema::Value::Color(Color(parts))).into_lua(lua)?
        }
        _ => {
            let table = default.as_table().cloned().map_or_else(|| lua.create_table(), Ok)?;
            restore(lua, saved, &table)?;
            Value::Table(table)
        }
    })
}

struct Encoder {
    bytes: usize,
    /// The keys that lead to the value in hand.
    path: Vec<String>,
}

impl Encoder {
    fn refuse<T>(&self, what: impl std::fmt::Display) -> Result<T> {
        let place = if self.path.is_empty() {
            "the table".into()
        } else {
            format!("'{}'", self.path.join("."))
        };
        Err(fault!(
            "cannot save {place}, which {what}; save numbers, strings, booleans, vectors, colours and tables of them"
        ))
    }

    fn count(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        ensure!(self.bytes <= MAX_BYTES, "saved data may take {} MiB; save less", MAX_BYTES >> 20);
        Ok(())
    }

    fn text(&mut self, text: &mlua::LuaString) -> Result<String> {
        self.count(text.as_bytes().len())?;
        text.to_str().map_or_else(
            |_| self.refuse("holds a string that is not UTF-8"),
            |text| Ok(text.to_owned()),
        )
    }

    fn table(&mut self, table: &Table) -> Result<Json> {
        ensure!(
            self.path.len() < DEEPEST,
            "a saved table is nested more than {DEEPEST} deep; does it hold itself?"
        );
        args::read_all(table)?;
        let mut fields = Map::new();
        for pair in table.pairs::<Value, Value>() {
            let (key, value) = pair?;
            let name = match &key {
                Value::Integer(index) => format!("[{index}]"),
                Value::String(name) => match self.text(name)? {
                    name if name.starts_with('[') => format!("[{name}"),
                    name => name,
                },
                _ => return self.refuse("has a key that is neither a string nor a whole number"),
            };
            self.path.push(name.clone());
            fields.insert(name, self.value(&value)?);
            self.path.pop();
        }
        let indices = (1..=fields.len()).map(|index| format!("[{index}]"));
        Ok(match indices.clone().all(|index| fields.contains_key(&index)) {
            true => indices.filter_map(|index| fields.remove(&index)).collect(),
            false => fields.into(),
        })
    }

    fn value(&mut self, value: &Value) -> Result<Json> {
        self.count(BYTES_PER_VALUE)?;
        Ok(match value {
            Value::Boolean(flag) => json!(flag),
            Value::Integer(number) => json!(number),
            Value::Number(number) if number.is_nan() => return self.refuse("is NaN"),
            Value::Number(number) if number.is_infinite() => {
                json!({ "[infinity]": number.signum() })
            }
            Value::Number(number) => json!(number),
            Value::String(text) => self.text(text)?.into(),
            Value::Table(table) => self.table(table)?,
            Value::UserData(data) => {
                match (data.borrow::<Vector>(), data.borrow::<Frozen>().as_deref()) {
                    (Ok(vector), _) if vector.0.is_finite() => {
                        json!({ "[vec3]": vector.0.to_array() })
                    }
                    (Ok(_), _) => return self.refuse("is a vector that is not finite"),
                    (_, Ok(Frozen(schema::Value::Color(color)))) => json!({ "[color]": color.0 }),
                    _ => return self.refuse("belongs to this run of the scene"),
                }
            }
            other => return self.refuse(format_args!("is a {}", other.type_name())),
        })
    }
}
