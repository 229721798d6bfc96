//! Casts and overlaps.

use mlua::{Lua, MultiValue};

use super::{Arguments, Function, as_number, give};
use crate::diagnostic::{Result, ensure, fault, warn_once};
use crate::scene::schema::{Field, Parameter, Type, Value};
use crate::scene::{Cast, CastHit, FURTHEST, Object};
use crate::script::convert::from_lua;
use crate::script::objects::{self, handle_of};
use crate::script::values::Vector;
use crate::script::{errors, world};

const REACH: Type = Type::Number(0.0, FURTHEST as f64);

/// The options of `ink.raycast`.
#[rustfmt::skip]
pub const CASTING: [Parameter; 4] = [
    Parameter { name: "distance", ty: Type::Number(0.0, f64::INFINITY), help: "How far the cast goes, in metres. By default it has no end." },
    Parameter { name: "radius", ty: REACH, help: "Casts a sphere with this radius in place of a ray." },
    Parameter { name: "ignore", ty: Type::Either(&[Type::Placed, Type::List(&Type::Placed)]), help: "Objects that the cast passes through, with their children." },
    Parameter { name: "against", ty: Type::Choice(&["bodies", "meshes"]), help: "With \"meshes\", a ray meets the visible triangles as they are posed, whether or not they have a body." },
];

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "raycast",
        parameters: &[
            ("origin", "ink.vector"),
            ("direction", "ink.vector"),
            ("options?", "ink.casting"),
        ],
        returns: Some("ink.collidable? object, ink.vec3 point, ink.vec3 normal, number distance"),
        help: "Returns the first body that a ray or a sphere meets, followed by the point, the normal and the distance travelled. Returns nil if it meets none.",
        call: Some(raycast),
    },
    Function {
        name: "overlaps",
        parameters: &[("where", "ink.collidable|ink.vector"), ("radius", "number?")],
        returns: Some("ink.collidable[]"),
        help: "Returns a list of the bodies that touch an object, or that lie within `radius` of a point. The object needs no body, and may be hidden.",
        call: Some(overlaps),
    },
];

fn warn_if_no_bodies(lua: &Lua, function: &str) {
    if world(lua).scene.bodies.was_never_used() {
        let advice = fault!(
            "ink.{function} meets only bodies, and the scene has none; give objects body = \"static\""
        );
        warn_once(errors::located(lua, advice));
    }
}

fn raycast(lua: &Lua, given: Arguments) -> Result<MultiValue> {
    let option = objects::options(lua, "raycast", &CASTING, given.raw(2))?;
    let number = |name| Option::<f32>::from_value(option(name));
    let cast = Cast {
        origin: given.vector(0)?,
        direction: given.direction(1)?,
        distance: number("distance").unwrap_or(f32::MAX).min(4.0 * FURTHEST),
        radius: number("radius").unwrap_or(0.0),
        ignored: match option("ignore") {
            Value::Object(object) => vec![object],
            list => Vec::<Object>::from_value(list),
        },
    };
    let hit = if option("against").as_text() == Some("meshes") {
        ensure!(
            cast.radius == 0.0,
            "only a ray can be cast against meshes; leave 'radius' out, or cast against bodies"
        );
        world(lua).scene.cast_at_meshes(&cast)
    } else {
        warn_if_no_bodies(lua, "raycast");
        world(lua).scene.cast_at_bodies(&cast)
    };
    let Some(CastHit { object, point, normal, distance }) = hit else {
        return give(lua, mlua::Nil);
    };
    give(lua, (handle_of(lua, object)?, Vector(point), Vector(normal), distance))
}

fn overlaps(lua: &Lua, given: Arguments) -> Result<MultiValue> {
    let place = from_lua(given.raw(0))?;
    warn_if_no_bodies(lua, "overlaps");
    let found = match (&place, place.as_vector()) {
        (&Value::Object(object), _) if object.kind.can_have_body() => {
            ensure!(
                given.raw(1).is_nil(),
                "ink.overlaps takes a radius only with a point; pass the object's world_position"
            );
            world(lua).scene.bodies_touching(object)?
        }
        (_, Some(center)) => {
            let radius = given.get(1, "a radius from 0 to 1000000", |value| {
                as_number(value).filter(|radius| (0.0..=FURTHEST.into()).contains(radius))
            })?;
            world(lua).scene.bodies_in_sphere(center, radius as f32)
        }
        _ => {
            return Err(fault!(
                "argument 1 of ink.overlaps must be a shape, a model, a group or a point, not {place}"
            ));
        }
    };
    let handles: Vec<_> =
        found.into_iter().map(|object| handle_of(lua, object)).collect::<Result<_>>()?;
    give(lua, handles)
}
