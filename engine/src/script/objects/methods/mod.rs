//! The methods of scene objects.

mod models;

use mlua::Lua;

use crate::diagnostic::{Result, ensure, fault};
use crate::scene::schema::{Field, Subject, Type, Value};
use crate::scene::{Kind, Object};
use crate::script::convert::{from_lua, to_lua};
use crate::script::objects::{self, Caller, Handle, arguments, ensure_named, looks};
use crate::script::{Setter, World, engine, world};

pub struct Method {
    pub name: &'static str,
    /// Each parameter's name and editor type, where `self` stands for the kind's own name.
    pub parameters: &'static [(&'static str, &'static str)],
    pub returns: Option<&'static str>,
    pub help: &'static str,
    pub applies_to: fn(Kind) -> bool,
    call: fn(&Lua, Object, &[mlua::Value; 2]) -> Result<Value>,
}

const GENERAL: &[Method] = &[
    Method {
        name: "set",
        parameters: &[("fields", "ink.self.fields")],
        returns: Some("ink.self"),
        help: "Assigns several fields at once: all of them, or none if one is wrong.",
        applies_to: |_| true,
        call: |lua, object, [given, _]| {
            let table = arguments("set", given)?;
            ensure_named("set", &table.list)?;
            let World { scene, sources, assignments, .. } = &mut *world(lua);
            let changes = scene.check_fields(object, &table.fields, &Caller(lua, sources))?;
            scene.assign(object, &changes)?;
            assignments.note_changes(lua, object, Setter::Call("set"), &changes);
            Ok(Value::Object(object))
        },
    },
    Method {
        name: "animate",
        parameters: &[("tween", "ink.self.tween")],
        returns: Some("ink.self"),
        help: "Moves fields through lists of values. A list of one starts from the present value. Assigning a field stops its tween.",
        applies_to: |kind| !matches!(kind, Kind::Curves | Kind::Window) && !kind.is_buffer(),
        call: |lua, object, [given, _]| {
            let tween = arguments("animate", given)?;
            let World { scene, sources, assignments, .. } = &mut *world(lua);
            scene.animate(object, &tween, &Caller(lua, sources))?;
            assignments.note(lua, object, Setter::Call("animate"), tween.fields.iter().cloned());
            Ok(Value::Object(object))
        },
    },
    Method {
        name: "destroy",
        parameters: &[],
        returns: None,
        help: "Removes the object and its children. Anything that used a destroyed material or curve set gets the default one, and a material loses any texture or shader that had a destroyed buffer.",
        applies_to: |kind| !kind.is_singleton() && kind.has_constructor(),
        call: |lua, object, _| objects::destroy(lua, object).map(|()| Value::Nil),
    },
    Method {
        name: "frame",
        parameters: &[("subject", "ink.placed")],
        returns: Some("ink.self"),
        help: "Moves the camera so that the subject's `bounds` fill the view, without turning it.",
        applies_to: |kind| kind == Kind::Camera,
        call: |lua, camera, [given, _]| match from_lua(given)? {
            Value::Object(subject) if subject.kind.is_placed() => {
                world(lua).scene.frame(camera, subject);
                Ok(Value::Object(camera))
            }
            other => Err(fault!("frame takes a model, a shape or a group, not {other}")),
        },
    },
    Method {
        name: "shake",
        parameters: &[("metres", "number"), ("seconds", "number")],
        returns: None,
        help: "Shakes the view by `metres`, dying away over `seconds`. The shake continues through a hit-stop.",
        applies_to: |kind| kind == Kind::Camera,
        call: |lua, camera, [metres, seconds]| {
            let amount = |name, given| {
                checked(lua, "shake", name, Type::Number(0.0, 1e6), given).map(f32::from_value)
            };
            let (metres, seconds) = (amount("metres", metres)?, amount("seconds", seconds)?);
            world(lua).scene.shake(camera, metres, seconds.into());
            Ok(Value::Nil)
        },
    },
    Method {
        name: "aim_highlight",
        parameters: &[("point", "ink.vector"), ("normal", "ink.vector")],
        returns: Some("ink.self"),
        help: "Turns a sun, or moves a lamp around the point, so that its highlight lands on a point with the given normal. `ink.pick` returns such a point and normal.",
        applies_to: Kind::is_light,
        call: |lua, light, [point, normal]| {
            let point = checked(lua, "aim_highlight", "point", Type::Vector, point)?;
            let normal = checked(lua, "aim_highlight", "normal", Type::Direction, normal)?;
            let [point, normal] = [point, normal].map(Field::from_value);
            world(lua).scene.aim_highlight(light, point, normal)?;
            Ok(Value::Object(light))
        },
    },
    Method {
        name: "move",
        parameters: &[("offset", "ink.vector")],
        returns: Some("boolean"),
        help: "Moves a character by an offset in the world, sliding along walls, climbing steps and pushing dynamic bodies. Returns whether it ends on the ground.",
        applies_to: Kind::can_have_body,
        call: |lua, character, [offset, _]| {
            let offset = Field::from_value(checked(lua, "move", "offset", Type::Vector, offset)?);
            world(lua).scene.move_character(character, offset).map(Value::Bool)
        },
    },
    Method {
        name: "push",
        parameters: &[("impulse", "ink.vector"), ("point?", "ink.vector")],
        returns: Some("ink.self"),
        help: "Gives a dynamic body an impulse in newton seconds, at a point in the world or else at its centre of mass.",
        applies_to: Kind::can_have_body,
        call: |lua, body, [impulse, point]| {
            let impulse =
                Field::from_value(checked(lua, "push", "impulse", Type::Vector, impulse)?);
            let point = checked(lua, "push", "point", Type::Optional(&Type::Vector), point)?;
            world(lua).scene.push(body, impulse, Field::from_value(point))?;
            Ok(Value::Object(body))
        },
    },
    Method {
        name: "emit",
        parameters: &[("count", "integer")],
        returns: Some("ink.self"),
        help: "Emits `count` particles at once.",
        applies_to: |kind| kind == Kind::Particles,
        call: |lua, emitter, [count, _]| {
            let count = checked(lua, "emit", "count", Type::Integer(0, 1_000_000), count)?;
            world(lua).scene.emit(emitter, u32::from_value(count));
            Ok(Value::Object(emitter))
        },
    },
    Method {
        name: "write",
        parameters: &[("at", "integer|integer[]"), ("value", "any")],
        returns: Some("ink.self"),
        help: "Changes the pixel `{x, y}`, counted from `{0, 0}` at the top left, or the record with an index from 1. A kept buffer then starts again from its data.",
        applies_to: Kind::is_buffer,
        call: |lua, buffer, [at, value]| {
            let (at, value) = (from_lua(at)?, from_lua(value)?);
            world(lua).scene.write_buffer(buffer, &at, &value)?;
            Ok(Value::Object(buffer))
        },
    },
    Method {
        name: "read",
        parameters: &[("at", "integer|integer[]")],
        returns: Some("any"),
        help: "Returns a pixel's numbers, with colours in linear light, or a record. A script cannot read what a pass writes.",
        applies_to: Kind::is_buffer,
        call: |lua, buffer, [at, _]| {
            let at = from_lua(at)?;
            world(lua).scene.read_buffer(buffer, &at)
        },
    },
];

fn checked(
    lua: &Lua,
    method: &str,
    parameter: &str,
    ty: Type,
    given: &mlua::Value,
) -> Result<Value> {
    ty.check(&from_lua(given)?, &Subject::new(method, parameter), &Caller(lua, &world(lua).sources))
}

pub fn all() -> impl Iterator<Item = &'static Method> {
    GENERAL.iter().chain(models::METHODS)
}

pub fn of(kind: Kind) -> impl Iterator<Item = &'static Method> {
    all().filter(move |method| (method.applies_to)(kind))
}

/// The methods' Lua functions, in the order of [`all`].
pub struct Functions(Vec<mlua::Function>);

impl Functions {
    pub fn new(lua: &Lua) -> Result<Self> {
        let function = |method: &'static Method| {
            lua.create_function(move |lua, (this, mut first, second): (mlua::Value, _, _)| {
                let kind =
                    this.as_userdata().and_then(|data| Some(data.borrow::<Handle>().ok()?.kind()));
                if let Some(kind) = kind.filter(|_| method.name == "set") {
                    first = looks::in_fields(lua, kind, first)?;
                }
                engine(lua, || method.invoke(lua, &this, &[first, second]))
            })
        };
        Ok(Self(all().map(function).collect::<mlua::Result<_>>()?))
    }
}

/// Looks a method up by kind, since one kind's method may be another's field.
pub fn function(lua: &Lua, kind: Kind, name: &str) -> Option<mlua::Function> {
    let index = all().position(|method| method.name == name && (method.applies_to)(kind))?;
    Some(lua.app_data_ref::<Functions>()?.0[index].clone())
}

impl Method {
    fn invoke(
        &self,
        lua: &Lua,
        this: &mlua::Value,
        arguments: &[mlua::Value; 2],
    ) -> Result<mlua::Value> {
        let handle = this.as_userdata().and_then(|data| data.borrow::<Handle>().ok());
        let name = self.name;
        let object = handle
            .ok_or_else(|| fault!("call {name} with a colon, as in object:{name}(...)"))?
            .live()?;
        ensure!((self.applies_to)(object.kind), "{} has no method '{name}'", object.kind.name());
        to_lua(lua, (self.call)(lua, object, arguments)?)
    }
}
