//! The fields of everything that has a place: cameras, shapes and lights.

use glam::Vec3;

use super::types::{HUGE, METRES, UNIT};
use super::{At, Field, Property, Type, Value, property};
use crate::scene::hierarchy::nodes::NONE;
use crate::scene::models::posing::Pinned;
use crate::scene::{Kind, MaterialId, Scene};

const LENGTH: Type = Type::Number(0.0, HUGE);
const DISTANCE: Type = Type::Number(0.000_001, HUGE);
const AUTOMATIC: Type = Type::Optional(&Type::Bool);
const POSE_NODE: fn(&mut Scene, At) = |scene, at| scene.pose_node(at.node);
const UPDATE_TRANSFORMS: fn(&mut Scene, At) = |scene, _| scene.update_transforms();

#[rustfmt::skip]
pub const PLACED: &[Property] = &[
    property!("position", Type::Vector, "In metres, in its parent's space.",
        |scene, at| scene.nodes.position[at.node], refresh POSE_NODE, then scene.pin(at.node, Pinned::POSITION)),
    Property {
        name: "rotation",
        ty: Type::Vector,
        help: "Degrees about x, y and z: roll (z) first, then pitch (x), then yaw (y).",
        refresh: Some(POSE_NODE),
        get: |scene, at| Ok(scene.nodes.posed_angles(at.node).to_value()),
        set: Some(|scene, at, value| {
            scene.nodes.set_angles(at.node, Field::from_value(value));
            scene.pin(at.node, Pinned::ROTATION);
            if scene.nodes.kind[at.node] == Kind::Camera {
                scene.cameras.turned[at.row] = true;
            }
        }),
    },
    property!("scale", Type::Scale, "Scales it and its children. A negative scale mirrors.",
        |scene, at| scene.nodes.scale[at.node], refresh POSE_NODE, then scene.pin(at.node, Pinned::SCALE)),
    Property {
        name: "parent",
        ty: Type::Optional(&Type::Placed),
        help: "What it moves, hides and is destroyed with.",
        refresh: None,
        get: |scene, at| Ok(scene.nodes.parent(at.node).map_or(Value::Nil, |parent| Value::Object(scene.object_at(parent)))),
        set: Some(|scene, at, value| match value {
            Value::Object(parent) => scene.set_parent(at.node, parent.key.row() as u32),
            _ => scene.set_parent(at.node, NONE),
        }),
    },
    property!("visible", Type::Bool, "False hides it and its children.",
        |scene, at| scene.nodes.visible[at.node]),
    Property {
        name: "world_position",
        ty: Type::Vector,
        help: "Where it is in the world. Read-only.",
        refresh: Some(|scene, at| scene.pose_ancestors(at.node)),
        get: |scene, at| Ok(Vec3::from(scene.nodes.world_of(at.node).translation).to_value()),
        set: None,
    },
    Property {
        name: "bounds",
        ty: Type::Bounds,
        help: "The box around what is visible of it and its children, in the world. Read-only.",
        refresh: Some(UPDATE_TRANSFORMS),
        get: |scene, at| {
            let bounds = scene.subtree_bounds(at.node);
            let parts = [("min", bounds.min), ("max", bounds.max), ("center", bounds.center()), ("size", bounds.max - bounds.min)];
            Value::table(Vec::new(), parts.map(|(name, part)| (name.into(), Vec3::from(part).to_value())).into())
        },
        set: None,
    },
];

#[rustfmt::skip]
pub const CAMERA: &[Property] = &[
    property!("target", Type::Optional(&Type::Vector), "The point that it faces, in its parent's space; of `rotation` only the roll then counts. With neither, it faces the origin.",
        |scene, at| scene.cameras.target[at.row], reads scene.cameras.aim(at.row)),
    property!("fov", Type::Number(0.01, 179.0), "The vertical field of view, in degrees.",
        |scene, at| scene.cameras.lens[at.row].fov),
    property!("ortho", Type::Optional(&DISTANCE), "Makes it orthographic, this many metres high.",
        |scene, at| scene.cameras.lens[at.row].ortho),
    property!("near", DISTANCE, "Nothing nearer is drawn.",
        |scene, at| scene.cameras.lens[at.row].near),
    property!("far", Type::Optional(&DISTANCE), "Nothing further is drawn. Without it there is no limit, or one of 2 km under `ortho`.",
        |scene, at| scene.cameras.lens[at.row].far),
    property!("orbit", Type::Bool, "Lets the mouse turn, pan and zoom it in the window.",
        |scene, at| scene.cameras.orbit[at.row]),
];

pub const SHAPE: &[Property] = &[Property {
    name: "material",
    ty: Type::Optional(&Type::Object(Kind::Material)),
    help: "Without one it is white toon.",
    refresh: None,
    get: |scene, at| Ok(scene.draws.material[scene.nodes.first_draw[at.node] as usize].to_value()),
    set: Some(|scene, at, value| {
        let material = Option::<MaterialId>::from_value(value).unwrap_or_default();
        scene.draws.material[scene.nodes.first_draw[at.node] as usize] = material;
    }),
}];

/// A field that a shape's mesh depends on.
macro_rules! dimension {
    ($name:literal, $ty:expr, $help:literal, |$shapes:ident, $row:ident| $place:expr) => {
        Property {
            name: $name,
            ty: $ty,
            help: $help,
            refresh: None,
            get: |scene, at| {
                let ($shapes, $row) = (&scene.shapes, at.row);
                Ok($place.to_value())
            },
            set: Some(|scene, at, value| {
                let ($shapes, $row) = (&mut scene.shapes, at.row);
                $place = Field::from_value(value);
                $shapes.stale[$row] = true;
            }),
        }
    };
}

/// One of a mesh's lists. Other shapes have none, so the lists are made on the first assignment.
macro_rules! mesh_list {
    ($list:ident, $item:expr, $help:literal) => {
        Property {
            name: stringify!($list),
            ty: Type::Optional(&Type::List(&$item)),
            help: $help,
            refresh: None,
            get: |scene, at| {
                let lists = scene.shapes.lists[at.row].as_ref();
                Ok(lists.map_or(Value::Nil, |lists| lists.$list.to_value()))
            },
            set: Some(|scene, at, value| {
                scene.shapes.lists[at.row].get_or_insert_default().$list = Field::from_value(value);
                scene.shapes.stale[at.row] = true;
            }),
        }
    };
}

pub const PLANE: &[Property] =
    &[dimension!("size", Type::Area, "In metres.", |shapes, row| shapes.size[row])];

pub const BOX: &[Property] =
    &[dimension!("size", Type::Size, "In metres.", |shapes, row| shapes.size[row])];

#[rustfmt::skip]
pub const ROUND: &[Property] = &[
    dimension!("radius", LENGTH, "In metres. A torus's reaches the middle of its tube.",
        |shapes, row| shapes.radius[row]),
    dimension!("segments", Type::Integer(3, 2048), "Slices around Y. A sphere has half as many rings.",
        |shapes, row| shapes.segments[row]),
];

#[rustfmt::skip]
pub const TALL: &[Property] = &[
    dimension!("height", LENGTH, "From end to end, in metres.",
        |shapes, row| shapes.height[row]),
];

#[rustfmt::skip]
pub const CYLINDER: &[Property] = &[
    dimension!("top_radius", Type::Optional(&LENGTH), "Tapers it; 0 makes a cone. Without it, `radius`.",
        |shapes, row| shapes.top_radius[row]),
];

#[rustfmt::skip]
pub const TORUS: &[Property] = &[
    dimension!("thickness", LENGTH, "The tube's diameter, in metres.",
        |shapes, row| shapes.thickness[row]),
];

#[rustfmt::skip]
pub const MESH: &[Property] = &[
    mesh_list!(positions, Type::Vector, "The vertices."),
    mesh_list!(indices, Type::Integer(1, u32::MAX), "Three for each triangle, counted from 1. Without them, each three positions make one."),
    mesh_list!(normals, Type::Direction, "One for each position. Without them it is flat-shaded."),
    mesh_list!(uvs, Type::Uv, "One for each position; {0, 0} is a texture's top left."),
    mesh_list!(colors, Type::Color, "One for each position."),
];

#[rustfmt::skip]
pub const LIGHT: &[Property] = &[
    property!("color", Type::Color, "The light's colour.",
        |scene, at| scene.lights.color[at.row]),
    property!("intensity", Type::Number(0.0, 10_000.0), "Multiplies its colour. Below 1 a pop light fades out.",
        |scene, at| scene.lights.intensity[at.row]),
    property!("pop", Type::Bool, "Replaces a toon surface's colour with its own.",
        |scene, at| scene.lights.pop[at.row]),
    property!("priority", Type::Number(-HUGE, HUGE), "Where pop lights overlap the highest wins, and among equals the one made last.",
        |scene, at| scene.lights.priority[at.row]),
    property!("spill", Type::Optional(&Type::Number(0.0, 10_000.0)), "How strongly a pop light shines on pbr surfaces.",
        |scene, at| scene.lights.spill[at.row], reads scene.spill(at.row)),
    property!("key", AUTOMATIC, "A key light paints both tones; any other only adds. True by default for the first visible ordinary sun or, without one, for every lamp.",
        |scene, at| scene.lights.key[at.row], refresh UPDATE_TRANSFORMS, reads scene.is_key(at.row, scene.main_sun())),
    property!("shadows", AUTOMATIC, "Whether it casts shadows. True by default for an ordinary sun only.",
        |scene, at| scene.lights.shadows[at.row], reads scene.casts_shadows(at.row)),
    Property {
        name: "layers",
        ty: Type::Optional(&Type::List(&Type::Integer(1, 32))),
        help: "It shines only on materials whose `light_layer` is among these. Without them, on all.",
        refresh: None,
        get: |scene, at| scene.lights.layers[at.row].map_or(Ok(Value::Nil), |bits| {
            Value::list((1..=32_u32).filter(|layer| bits >> (layer - 1) & 1 == 1).map(|layer| layer.to_value()).collect())
        }),
        set: Some(|scene, at, layers| {
            let bits = layers.items().iter().fold(0, |bits, layer| bits | 1 << (u32::from_value(layer.clone()) - 1));
            scene.lights.layers[at.row] = (!matches!(layers, Value::Nil)).then_some(bits);
        }),
    },
    property!("size", LENGTH, "Under `--raytrace`, softens its shadows: a lamp's width in metres, or a sun's in degrees.",
        |scene, at| scene.lights.size[at.row]),
    property!("shadow_size", Type::Integer(16, 8192), "The side of each of its shadow maps, in texels.",
        |scene, at| scene.lights.shadow_size[at.row]),
];

#[rustfmt::skip]
pub const AIMED: &[Property] = &[
    property!("direction", Type::Direction, "The way that its light travels. Its own and its parents' rotations turn this.",
        |scene, at| scene.lights.direction[at.row]),
];

#[rustfmt::skip]
pub const SUN: &[Property] = &[
    property!("cascades", Type::Integer(1, 8), "The most shadow maps that it spreads over the view.",
        |scene, at| scene.lights.cascades[at.row]),
];

#[rustfmt::skip]
pub const LAMP: &[Property] = &[
    property!("range", LENGTH, "How far it reaches, in metres, whatever its scale.",
        |scene, at| scene.lights.range[at.row]),
];

#[rustfmt::skip]
pub const SPOT: &[Property] = &[
    property!("angle", Type::Number(0.1, 180.0), "Degrees from the cone's axis to its edge.",
        |scene, at| scene.lights.angle[at.row]),
    property!("softness", Type::Number(0.0, 1.0), "The share of `angle` over which it falls off.",
        |scene, at| scene.lights.softness[at.row]),
];

#[rustfmt::skip]
pub const SHADE_EDIT: &[Property] = &[
    property!("shift", Type::Number(-1.0, 1.0), "The amount added to the `shift` of toon surfaces at the edit's centre. Where that passes 0.25, cast shadows lift too.",
        |scene, at| scene.shade_edits.shift[at.row]),
    property!("radius", METRES, "The radius of the edit's sphere, in metres. `scale` makes it an ellipsoid.",
        |scene, at| scene.shade_edits.radius[at.row]),
    property!("softness", UNIT, "The fraction of the radius over which the edit fades out.",
        |scene, at| scene.shade_edits.softness[at.row]),
];
