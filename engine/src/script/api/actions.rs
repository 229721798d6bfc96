//! Actions, the cursor, picking and projection.

use glam::Vec2;
use mlua::{Lua, MultiValue};

use super::{Arguments, Function, give};
use crate::diagnostic::{Result, ensure, fault, suggest};
use crate::input::{Binding, Chord, Edge};
use crate::scene::Kind;
use crate::scene::schema::Value;
use crate::script::callbacks::Handler;
use crate::script::convert::from_lua;
use crate::script::objects::handle_of;
use crate::script::values::Vector;
use crate::script::{PickRequest, World, world};

const MAX_ACTIONS: usize = 10_000;

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "bind",
        parameters: &[(
            "actions",
            "table<string, ink.keys|{ negative: ink.keys?, positive: ink.keys? }>",
        )],
        returns: None,
        help: "Names actions. Each is a key such as \"space\", \"ctrl+s\" or \"mouse_left\", a list of keys, or an axis with `negative` and `positive` keys.",
        call: Some(bind),
    },
    Function {
        name: "on",
        parameters: &[("action", "string"), ("handler", "fun(value: number)")],
        returns: None,
        help: "Calls the handler each time that the action is pressed, or its wheel or mouse moves.",
        call: Some(|lua, given| add_handler(lua, &given, Edge::Press)),
    },
    Function {
        name: "on_release",
        parameters: &[("action", "string"), ("handler", "fun(value: number)")],
        returns: None,
        help: "Calls the handler each time that one of the action's keys is let go.",
        call: Some(|lua, given| add_handler(lua, &given, Edge::Release)),
    },
    Function {
        name: "held",
        parameters: &[("action", "string")],
        returns: Some("boolean"),
        help: "Returns whether one of the action's keys is down.",
        call: Some(|lua, given| give(lua, world(lua).input.held(&action(&given)?)?)),
    },
    Function {
        name: "axis",
        parameters: &[("action", "string")],
        returns: Some("number"),
        help: "Returns the axis's value: -1 for a negative key, 1 for a positive one, and 0 for both or neither. The wheel and the mouse add how far they moved in this step.",
        call: Some(|lua, given| give(lua, world(lua).input.axis(&action(&given)?)?)),
    },
    Function {
        name: "cursor",
        parameters: &[],
        returns: Some("number? x, number? y"),
        help: "Returns the cursor's x and y, from 0 at the picture's top left to 1 at its bottom right, or nil when the cursor is outside the window.",
        call: Some(|lua, _| {
            let cursor = world(lua).input.devices.cursor;
            give(lua, cursor.map(|place| (place.x, place.y)).unzip())
        }),
    },
    Function {
        name: "pick",
        parameters: &[("x", "number?"), ("y", "number?")],
        returns: Some("ink.picked? object, ink.vec3 point, ink.vec3 normal, ink.picked node"),
        help: "Returns the shape or model under the cursor, or at x and y, followed by the point and the normal in world space and the model's node. Returns nil over the background.",
        call: Some(pick),
    },
    Function {
        name: "project",
        parameters: &[("point", "ink.vector"), ("camera", "ink.camera?")],
        returns: Some("number? x, number y, number depth"),
        help: "Returns where the active camera, or the given one, shows a point of the world: x and y as a text's `position` takes them, and the metres ahead of the camera. Returns nil for a point behind it.",
        call: Some(project),
    },
];

fn action(given: &Arguments) -> Result<String> {
    given.text(0, "an action's name")
}

fn add_handler(lua: &Lua, given: &Arguments, edge: Edge) -> Result<MultiValue> {
    let action = action(given)?;
    let function = given.get(1, "a function", |value| value.as_function().cloned())?;
    let mut world = world(lua);
    world.input.binding(&action)?;
    ensure!(
        world.callbacks.handlers.len() < MAX_ACTIONS,
        "there are {MAX_ACTIONS} handlers already; call ink.{} once, not in ink.update",
        given.function
    );
    world.callbacks.handlers.push(Handler { action, edge, function });
    give(lua, ())
}

fn bind(lua: &Lua, given: Arguments) -> Result<MultiValue> {
    let actions = from_lua(given.raw(0))?;
    ensure!(
        matches!(&actions, Value::Table(table) if table.list.is_empty()),
        "bind takes a table of actions, as in ink.bind {{ jump = \"space\" }}, not {actions}"
    );
    for (action, described) in actions.fields() {
        let mut binding = Binding { positive: chords(described)?, negative: Vec::new() };
        for (side, named) in described.fields() {
            match &**side {
                "positive" => binding.positive.extend(chords(named)?),
                "negative" => binding.negative.extend(chords(named)?),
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
            bindings.len() < MAX_ACTIONS,
            "there are {MAX_ACTIONS} actions already; reuse their names"
        );
        bindings.insert(action.to_string(), binding);
    }
    give(lua, ())
}

fn chords(described: &Value) -> Result<Vec<Chord>> {
    let mut all = match described {
        Value::Text(name) => Chord::named(name)?,
        Value::Table(table) => table.list.iter().map(chords).collect::<Result<Vec<_>>>()?.concat(),
        other => {
            return Err(fault!(
                "a key is named by a text, such as \"space\" or \"1\", not {other}"
            ));
        }
    };
    all.sort();
    all.dedup();
    all.shrink_to_fit();
    Ok(all)
}

fn pick(lua: &Lua, given: Arguments) -> Result<MultiValue> {
    let named = match given.raw(0).is_nil() && given.raw(1).is_nil() {
        true => None,
        false => Some(Vec2::new(given.finite(0)? as f32, given.finite(1)? as f32)),
    };
    let mut world = world(lua);
    let World { scene, input, .. } = &mut *world;
    scene.update_transforms();
    let view = scene.viewpoint().offset_by(&input.devices.orbit);
    let aspect = input.devices.aspect.unwrap_or(scene.aspect);
    let place = named.or(input.devices.cursor);
    let hit = place.map(|place| world.pick(PickRequest { view, aspect, place })).transpose()?;
    let Some(hit) = hit.flatten() else { return give(lua, mlua::Nil) };
    let (object, node) = (handle_of(lua, hit.object)?, handle_of(lua, hit.node)?);
    give(lua, (object, Vector(hit.point), Vector(hit.normal), node))
}

fn project(lua: &Lua, given: Arguments) -> Result<MultiValue> {
    let point = given.vector(0)?;
    let camera = match from_lua(given.raw(1))? {
        Value::Nil => None,
        Value::Object(camera) if camera.kind == Kind::Camera => Some(camera),
        other => return Err(fault!("argument 2 of ink.project must be a camera, not {other}")),
    };
    let World { scene, input, .. } = &mut *world(lua);
    scene.update_transforms();
    let aspect = input.devices.aspect.unwrap_or(scene.aspect);
    match scene.project(point, camera, aspect, &input.devices.orbit) {
        Some(seen) => give(lua, (seen.x, seen.y, seen.z)),
        None => give(lua, mlua::Nil),
    }
}
