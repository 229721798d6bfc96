//! JSON as Lua tables. They are built as the text is parsed, so Lua's memory limit covers them.

use std::fmt;

use mlua::{Lua, Value};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::diagnostic::{Result, ensure, fault};

pub fn parse(lua: &Lua, name: &str, text: &str) -> Result<Value> {
    ensure!(!text.trim().is_empty(), "{name}:1: the file is empty; write {{}} for no data");
    let mut parser = serde_json::Deserializer::from_str(text);
    let parsed = Builder(lua).deserialize(&mut parser).and_then(|all| parser.end().map(|()| all));
    parsed.map_err(|error| {
        let (line, column, message) = (error.line(), error.column(), error.to_string());
        let cause = message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0);
        let rest = text
            .lines()
            .nth(line.wrapping_sub(1))
            .and_then(|all| all.get(column.saturating_sub(1)..));
        let remedy = match rest.and_then(|rest| rest.chars().next()) {
            _ if error.is_data() => "",
            _ if error.is_eof() => {
                "; the file ends too soon, so look for a missing bracket or quote"
            }
            _ if cause == "trailing comma" => "; JSON allows none before a closing bracket",
            Some('/' | '#') => "; JSON has no comments",
            Some('\'' | '“' | '”') => "; JSON's quotes are plain double ones",
            Some('N' | 'I') => "; JSON has no NaN or Infinity",
            _ => "; mend the JSON there",
        };
        fault!("{name}:{line}: {cause} at column {column}{remedy}")
    })
}

#[derive(Clone, Copy)]
struct Builder<'a>(&'a Lua);

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Value, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Builder<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Nil)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Boolean(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Integer(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.try_into().map_or(Value::Number(number as f64), Value::Integer))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        self.0.create_string(text).map(Value::String).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let list = self.0.create_table().map_err(Error::custom)?;
        while let Some(item) = items.next_element_seed(self)? {
            // A nil would end the list for `ipairs` and `#`.
            let item = if item.is_nil() { Value::Boolean(false) } else { item };
            list.raw_push(item).map_err(Error::custom)?;
        }
        Ok(Value::Table(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Value, A::Error> {
        let table = self.0.create_table().map_err(Error::custom)?;
        while let Some(key) = fields.next_key::<String>()? {
            if table.contains_key(&*key).map_err(Error::custom)? {
                return Err(Error::custom(format_args!(
                    "an object has the key {key:?} twice; remove the one"
                )));
            }
            table.raw_set(key, fields.next_value_seed(self)?).map_err(Error::custom)?;
        }
        Ok(Value::Table(table))
    }
}
