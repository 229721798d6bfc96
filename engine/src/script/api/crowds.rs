//! One field of many objects, in one call.

use glam::Vec3;
use mlua::{Lua, MultiValue};

use super::{Arguments, Function, give};
use crate::diagnostic::{Result, ensure, fault};
use crate::scene::Object;
use crate::scene::schema::Value;
use crate::script::convert::{from_lua, to_lua};
use crate::script::objects::Caller;
use crate::script::{World, world};

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "set_all",
        parameters: &[("objects", "table[]"), ("field", "string"), ("values", "any[]")],
        returns: None,
        help: "Assigns one field of each object, from a list with a value for each. Vectors and colours may be one flat list, with three numbers for each.",
        call: Some(set_all),
    },
    Function {
        name: "get_all",
        parameters: &[("objects", "table[]"), ("field", "string")],
        returns: Some("any[]"),
        help: "Returns a list with the value of one field for each object.",
        call: Some(get_all),
    },
];

/// Visits the first argument's objects with their places, and says which one an error is about.
fn for_each_object(
    objects: &mlua::Table,
    mut visit: impl FnMut(usize, Object) -> Result<()>,
) -> Result<()> {
    (1..=objects.raw_len()).try_for_each(|place| {
        let visited = from_lua(&objects.raw_get(place)?).and_then(|item| match item {
            Value::Object(object) => visit(place, object),
            other => Err(fault!("it must be a scene object, not {other}")),
        });
        visited.map_err(|error| error.within(format_args!("item {place}")))
    })
}

fn set_all(lua: &Lua, given: Arguments) -> Result<MultiValue> {
    let (objects, field) = (given.table(0, "a list of objects")?, given.text(1, "a field's name")?);
    let values = given.table(2, "a list of values")?;
    let (count, value_count) = (objects.raw_len(), values.raw_len());
    let is_flat = Some(value_count) == count.checked_mul(3);
    ensure!(
        is_flat || value_count == count,
        "set_all has {count} objects and {value_count} values; give one value for each, or three numbers"
    );
    let number = |place: usize| match from_lua(&values.raw_get(place)?)? {
        Value::Number(number) => Ok(number as f32),
        other => Err(fault!("a flat list holds only numbers, not {other}")),
    };
    let World { scene, sources, .. } = &mut *world(lua);
    for_each_object(&objects, |place, object| {
        let last = 3 * place;
        let value = match is_flat {
            true => Value::Vector(Vec3::new(number(last - 2)?, number(last - 1)?, number(last)?)),
            false => from_lua(&values.raw_get(place)?)?,
        };
        scene.assign(object, &[scene.check_field(object, &field, &value, &Caller(lua, sources))?])
    })?;
    give(lua, ())
}

fn get_all(lua: &Lua, given: Arguments) -> Result<MultiValue> {
    let (objects, field) = (given.table(0, "a list of objects")?, given.text(1, "a field's name")?);
    let (values, scene) = (lua.create_table()?, &mut world(lua).scene);
    for_each_object(&objects, |place, object| {
        let value = scene.get_current(object, scene.property_or(object, &field, &[])?)?;
        Ok(values.raw_set(place, to_lua(lua, value)?)?)
    })?;
    give(lua, values)
}
