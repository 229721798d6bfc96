//! What a host program does to a running script. Values cross as JSON, which serde makes of any Rust type.

use mlua::{MultiValue, Variadic};
use serde_json::{Value as Json, json};

use super::convert::from_lua;
use super::data::json;
use super::{Script, objects};
use crate::diagnostic::{Result, fault, nearest, suggest};
use crate::scene::schema::Value;
use crate::scene::{Kind, Object, Scene};

impl Script {
    /// The first object with a name, or else of a kind, as `ink.find` chooses it.
    fn find(&mut self, name: &str) -> Result<Object> {
        let world = self.world();
        let settings = || Kind::settings().find(|kind| kind.name() == name).map(Object::only);
        world.made_called(name).first().copied().or_else(settings).ok_or_else(|| {
            let all = world.made_where(|_| true);
            let names =
                all.iter().map(|&one| world.scene.given_name(one).unwrap_or(one.kind.name()));
            let names = std::collections::BTreeSet::from_iter(names.chain(["scene"]));
            fault!(
                "the scene has nothing called '{}'; {}",
                name.escape_debug(),
                suggest(name, names)
            )
        })
    }

    pub fn field(&mut self, object: &str, field: &str) -> Result<Json> {
        let object = self.find(object)?;
        let scene = &mut self.world().scene;
        let value = scene
            .property_or(object, field, &[])
            .and_then(|property| scene.get_current(object, property))?;
        to_json(scene, &value)
    }

    /// Assigns it as the script would, so that a look's name is resolved too.
    pub fn set_field(&mut self, object: &str, field: &str, value: &Json) -> Result<()> {
        let object = self.find(object)?;
        let assign = self.lua.load("local object, field, value = ... object[field] = value");
        let assign =
            assign.set_name(format!("={}", super::errors::RUNTIME_CHUNK)).into_function()?;
        self.call(&assign, (objects::handle_of(&self.lua, object)?, field, self.to_lua(value)?))
    }

    /// Returns the function's first result.
    pub fn call_global(&mut self, name: &str, arguments: &[Json]) -> Result<Json> {
        let Some(function) =
            self.lua.globals().raw_get::<mlua::Value>(name)?.as_function().cloned()
        else {
            let globals = self.lua.globals();
            let known = Vec::from_iter(
                globals
                    .pairs::<mlua::Value, mlua::Value>()
                    .flatten()
                    .filter(|pair| pair.1.is_function())
                    .filter_map(|pair| pair.0.to_string().ok()),
            );
            let remedy = match nearest(name, &Vec::from_iter(known.iter().map(String::as_str))) {
                Some(near) => format!("did you mean '{near}'?"),
                None => "define it without `local`".into(),
            };
            return Err(fault!(
                "the script has no global function '{}'; {remedy}",
                name.escape_debug()
            ));
        };
        let arguments: Variadic<_> =
            arguments.iter().map(|one| self.to_lua(one)).collect::<Result<_>>()?;
        let result = from_lua(&self.evaluate(&function, MultiValue::from_iter(arguments))?)?;
        to_json(&self.world().scene, &result)
    }

    fn to_lua(&self, value: &Json) -> Result<mlua::Value> {
        json::parse(&self.lua, "the host's value", &value.to_string())
    }
}

/// A colour, a file or an object becomes the text that names it.
fn to_json(scene: &Scene, value: &Value) -> Result<Json> {
    let each = |value| to_json(scene, value);
    Ok(match value {
        Value::Nil => Json::Null,
        Value::Bool(flag) => json!(flag),
        // A whole number fits Rust's integers as well as its floats.
        Value::Number(number) if *number == *number as i64 as f64 => json!(*number as i64),
        Value::Number(number) => json!(number),
        Value::Text(text) => json!(text),
        Value::Vector(vector) => json!(vector.to_array()),
        Value::Color(color) => json!(color.to_string()),
        Value::Object(object) => json!(scene.name_of(*object).unwrap_or(object.kind.name())),
        Value::Image(image) => json!(image.name),
        Value::Grade(grade) => json!(grade.name),
        Value::Media(media) => json!(media.name()),
        Value::Shader(file) => json!(file.name),
        Value::Curve(_) | Value::Fields(_) => to_json(scene, &value.spelled_out()?)?,
        Value::Table(table) if table.fields.is_empty() => {
            table.list.iter().map(each).collect::<Result<_>>()?
        }
        Value::Table(table) => {
            let items = (1..).zip(&table.list).map(|(index, item)| (index.to_string(), item));
            let fields =
                items.chain(table.fields.iter().map(|field| (field.0.to_string(), &field.1)));
            Json::Object(
                fields.map(|(name, field)| Ok((name, each(field)?))).collect::<Result<_>>()?,
            )
        }
        Value::Other(kind) => {
            return Err(fault!("a {kind} cannot leave the script; return plain data"));
        }
    })
}
