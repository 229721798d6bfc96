//! The fields of everything that has a place: cameras, shapes and lights.

use std::sync::Arc;

use glam::Vec3;

use super::field::Choice;
use super::types::{HUGE, LAYERS, METRES, UNIT};
use super::{At, Field, Property, Type, Value, property};
use crate::bounds::Aabb;
use crate::diagnostic::Result;
use crate::scene::hierarchy::nodes::NONE;
use crate::scene::models::posing::Pinned;
use crate::scene::objects::buffers::MAX_COUNT;
use crate::scene::{Kind, LightSpace, MaterialId, Scene};

const LENGTH: Type = Type::Number(0.0, HUGE);
const DISTANCE: Type = Type::Number(0.000_001, HUGE);
const AUTOMATIC: Type = Type::Optional(&Type::Bool);
const POSE_NODE: fn(&mut Scene, At) = |scene, at| scene.pose_node(at.node);
const UPDATE_TRANSFORMS: fn(&mut Scene, At) = |scene, _| scene.update_transforms();

pub const NAME: Property = Property {
    name: "name",
    ty: Type::Optional(&Type::Text),
    help: "What the inspector and `ink.find` call it. A model and its parts start with their file's names.",
    refresh: None,
    get: |scene, at| Ok(scene.name_of(scene.object_of(at)).map(Arc::<str>::from).to_value()),
    set: Some(|scene, at, value| {
        let object = scene.object_of(at);
        match value {
            Value::Text(name) => scene.names.insert(object, name),
            _ => scene.names.remove(&object),
        };
    }),
};

#[rustfmt::skip]
pub const PLACED: &[Property] = &[
    NAME,
    property!("position", Type::Vector, "The object's position in its parent's space, in metres.",
        |scene, at| scene.nodes.position[at.node], refresh POSE_NODE, then scene.pin(at.node, Pinned::POSITION)),
    Property {
        name: "rotation",
        ty: Type::Vector,
        help: "The object's rotation in degrees about x, y and z. Roll (z) is applied first, then pitch (x), then yaw (y).",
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
    property!("scale", Type::Scale, "Scales the object and its children. A negative scale mirrors them.",
        |scene, at| scene.nodes.scale[at.node], refresh POSE_NODE, then scene.pin(at.node, Pinned::SCALE)),
    Property {
        name: "parent",
        ty: Type::Optional(&Type::Placed),
        help: "The object's parent. An object moves with its parent, and is hidden and destroyed with it.",
        refresh: None,
        get: |scene, at| Ok(scene.nodes.parent(at.node).map_or(Value::Nil, |parent| Value::Object(scene.object_at(parent)))),
        set: Some(|scene, at, value| match value {
            Value::Object(parent) => scene.set_parent(at.node, parent.key.row() as u32),
            _ => scene.set_parent(at.node, NONE),
        }),
    },
    property!("visible", Type::Bool, "False hides the object and its children.",
        |scene, at| scene.nodes.visible[at.node]),
    Property {
        name: "world_position",
        ty: Type::Vector,
        help: "The object's position in world space. Read-only.",
        refresh: Some(|scene, at| match scene.is_camera_light(at.node) {
            true => scene.update_transforms(),
            false => scene.pose_ancestors(at.node),
        }),
        get: |scene, at| Ok(match scene.is_camera_light(at.node) {
            true => scene.light_position(at.row, &scene.viewpoint()),
            false => scene.nodes.world_of(at.node).translation.into(),
        }.to_value()),
        set: None,
    },
    Property {
        name: "bounds",
        ty: Type::Bounds,
        help: "The world-space box around the visible parts of the object and its children. Read-only.",
        refresh: Some(UPDATE_TRANSFORMS),
        get: |scene, at| bounds_table(scene.subtree_bounds(at.node)),
        set: None,
    },
];

pub(super) fn bounds_table(bounds: Aabb) -> Result<Value> {
    let parts = [
        ("min", bounds.min),
        ("max", bounds.max),
        ("center", bounds.center()),
        ("size", bounds.max - bounds.min),
    ];
    Value::table(
        Vec::new(),
        parts.map(|(name, part)| (name.into(), Vec3::from(part).to_value())).into(),
    )
}

#[rustfmt::skip]
pub const CAMERA: &[Property] = &[
    property!("target", Type::Optional(&Type::Vector), "The point that the camera faces, in its parent's space. With a target, only the roll of `rotation` counts. With neither a target nor a rotation, the camera faces the origin.",
        |scene, at| scene.cameras.target[at.row], reads scene.cameras.aim(at.row)),
    property!("track", Type::Optional(&Type::Placed), "An object or a bone that the camera keeps facing. `target` is then an offset from it, in world space.",
        |scene, at| scene.cameras.track[at.row]),
    property!("fov", Type::Number(0.01, 179.0), "The vertical field of view, in degrees.",
        |scene, at| scene.cameras.lens[at.row].fov),
    property!("ortho", Type::Optional(&DISTANCE), "Makes the camera orthographic, with a view this many metres high.",
        |scene, at| scene.cameras.lens[at.row].ortho),
    property!("near", DISTANCE, "The distance of the near clipping plane, in metres. Nothing nearer is drawn.",
        |scene, at| scene.cameras.lens[at.row].near),
    property!("far", Type::Optional(&DISTANCE), "The distance of the far clipping plane, in metres. Without it a perspective camera has no limit, and an orthographic one sees 2 km.",
        |scene, at| scene.cameras.lens[at.row].far),
    property!("aperture", Type::Number(0.0, 10.0), "The diameter of the lens in metres, which gives depth of field. Something far behind is blurred by this much, as measured at the `focus`. An orthographic camera has none.",
        |scene, at| scene.cameras.lens[at.row].aperture),
    property!("focus", Type::Optional(&Type::Either(&[DISTANCE, Type::Placed])), "The distance or the object that is sharp. Without it, what the camera faces is.",
        |scene, at| scene.cameras.focus[at.row]),
    property!("blades", Type::Integer(0, 16), "The number of the aperture's sides, which shapes the bokeh. With fewer than three it is round.",
        |scene, at| scene.cameras.lens[at.row].blades),
    property!("shutter", Type::Number(0.0, 1.0), "The fraction of a frame's time that the shutter is open, which gives motion blur. Films use 0.5.",
        |scene, at| scene.cameras.lens[at.row].shutter),
    property!("orbit", Type::Bool, "Lets the mouse orbit, pan and zoom the camera in the window.",
        |scene, at| scene.cameras.orbit[at.row]),
    property!("output", Type::Optional(&Type::Object(Kind::Buffer)), "A buffer that the camera draws into. The camera then never becomes the active one.",
        |scene, at| scene.cameras.output[at.row]),
    property!("viewport", Type::Optional(&Type::Numbers(4)), "A part of the picture that the camera draws into, as `{left, top, width, height}` in fractions of it. The camera then never becomes the active one.",
        |scene, at| scene.cameras.viewport[at.row]),
    property!("layers", LAYERS, "The camera sees only objects whose `layer` is in this list. Without a list, it sees them all.",
        |scene, at| scene.cameras.layers[at.row]),
    property!("background", Type::Optional(&Type::Color), "A colour that takes the place of the scene's background and sky for this camera. In a buffer or a viewport, its alpha counts.",
        |scene, at| scene.cameras.background[at.row]),
    property!("effects", Type::Bool, "False leaves the effects out of this camera's picture, apart from those of the \"final\" stage. A camera with an `output` never has them.",
        |scene, at| scene.cameras.has_effects[at.row]),
];

#[rustfmt::skip]
pub const LAYERED: &[Property] = &[
    property!("layer", Type::Optional(&Type::Integer(1, 32)), "The layer by which cameras choose what they see. Without one, the object is in its parent's layer, or else in layer 1.",
        |scene, at| scene.nodes.layer[at.node], then scene.has_layers_or_instances = true),
];

/// One of the fields that a node has only once it is given copies.
macro_rules! instance_field {
    ($name:literal, $field:ident, $ty:expr, $help:literal) => {
        Property {
            name: $name,
            ty: $ty,
            help: $help,
            refresh: None,
            get: |scene, at| {
                Ok(scene.nodes.instances[at.node].clone().unwrap_or_default().$field.to_value())
            },
            set: Some(|scene, at, value| {
                scene.nodes.instances[at.node].get_or_insert_default().$field =
                    Field::from_value(value);
                scene.has_layers_or_instances = true;
                scene.revisions.effects += 1;
            }),
        }
    };
}

#[rustfmt::skip]
pub const INSTANCED: &[Property] = &[
    instance_field!("instances", source, Type::Optional(&Type::Either(&[Type::Object(Kind::Buffer), Type::Integer(0, MAX_COUNT)])),
        "Draws the meshes of the object and its children once for each record of an array, or this many times. A record's `position`, `rotation`, `scale` and `color` apply to its copy."),
    instance_field!("instance_reach", reach, METRES,
        "How far from the object its copies may be, in metres, when a shader places them. Culling and shadows allow for that distance."),
];

pub const SHAPE: &[Property] = &[Property {
    name: "material",
    ty: Type::Optional(&Type::Object(Kind::Material)),
    help: "The shape's material. Without one, the shape is white with toon shading.",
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
    &[dimension!("size", Type::Area, "The plane's size, in metres.", |shapes, row| shapes.size
        [row])];

pub const BOX: &[Property] =
    &[dimension!("size", Type::Size, "The box's size, in metres.", |shapes, row| shapes.size[row])];

#[rustfmt::skip]
pub const ROUND: &[Property] = &[
    dimension!("radius", LENGTH, "The radius, in metres. A torus's radius reaches the middle of its tube.",
        |shapes, row| shapes.radius[row]),
    dimension!("segments", Type::Integer(3, 2048), "The number of slices around Y. A sphere has half as many rings.",
        |shapes, row| shapes.segments[row]),
];

#[rustfmt::skip]
pub const TALL: &[Property] = &[
    dimension!("height", LENGTH, "The height from end to end, in metres.",
        |shapes, row| shapes.height[row]),
];

#[rustfmt::skip]
pub const CYLINDER: &[Property] = &[
    dimension!("top_radius", Type::Optional(&LENGTH), "The radius at the top, which tapers the cylinder; 0 makes a cone. Without it, the top has `radius`.",
        |shapes, row| shapes.top_radius[row]),
];

#[rustfmt::skip]
pub const TORUS: &[Property] = &[
    dimension!("thickness", LENGTH, "The tube's diameter, in metres.",
        |shapes, row| shapes.thickness[row]),
];

#[rustfmt::skip]
pub const MESH: &[Property] = &[
    mesh_list!(positions, Type::Vector, "The positions of the vertices."),
    mesh_list!(indices, Type::Integer(1, u32::MAX), "Three vertex indices for each triangle, counted from 1. Without them, every three positions make a triangle."),
    mesh_list!(normals, Type::Direction, "One normal for each position. Without them the mesh is flat-shaded."),
    mesh_list!(uvs, Type::Uv, "One texture coordinate for each position, where {0, 0} is a texture's top left."),
    mesh_list!(colors, Type::Color, "One vertex colour for each position."),
    dimension!("share", Type::Optional(&Type::Placed), "Another shape or mesh, whose triangles this one uses as they are now, in place of lists of its own. The two are then stored once and drawn together.",
        |shapes, row| shapes.shares[row]),
];

#[rustfmt::skip]
pub const LIGHT: &[Property] = &[
    property!("color", Type::Color, "The light's colour.",
        |scene, at| scene.lights.color[at.row]),
    property!("intensity", Type::Number(0.0, 10_000.0), "Multiplies the light's colour. Below 1, a pop light fades out.",
        |scene, at| scene.lights.intensity[at.row]),
    property!("space", Type::Choice(LightSpace::NAMES), "With \"camera\", the light is fixed to the camera that takes the picture: x is right, y is up and the camera looks along -z. Its parent then does not move it.",
        |scene, at| scene.lights.space[at.row]),
    property!("pop", Type::Bool, "True makes a pop light, which replaces a toon surface's colour with its own.",
        |scene, at| scene.lights.pop[at.row]),
    property!("priority", Type::Number(-HUGE, HUGE), "Where pop lights overlap, the one with the highest priority wins. Among equals, the one made last wins.",
        |scene, at| scene.lights.priority[at.row]),
    property!("spill", Type::Optional(&Type::Number(0.0, 10_000.0)), "How strongly a pop light shines on pbr surfaces.",
        |scene, at| scene.lights.spill[at.row], reads scene.spill(at.row)),
    property!("key", AUTOMATIC, "Whether this is a key light, which gives a surface both its lit and its shade tone. Other lights only add light. The default is true for the first visible ordinary sun or, without one, for every lamp.",
        |scene, at| scene.lights.key[at.row], refresh UPDATE_TRANSFORMS, reads scene.is_key(at.row, scene.main_sun())),
    property!("shadows", AUTOMATIC, "Whether the light casts shadows. The default is true only for an ordinary sun.",
        |scene, at| scene.lights.shadows[at.row], reads scene.casts_shadows(at.row)),
    property!("layers", LAYERS, "The light shines only on materials whose `light_layer` is in this list. Without a list, it shines on all of them.",
        |scene, at| scene.lights.layers[at.row]),
    property!("size", LENGTH, "Under `--raytrace`, the light's size softens its shadows. It is a lamp's width in metres, or a sun's in degrees.",
        |scene, at| scene.lights.size[at.row]),
    property!("shadow_size", Type::Integer(16, 8192), "The width and height of each of the light's shadow maps, in texels.",
        |scene, at| scene.lights.shadow_size[at.row]),
];

#[rustfmt::skip]
pub const AIMED: &[Property] = &[
    property!("direction", Type::Direction, "The direction in which the light travels. It rotates with the light and its parents.",
        |scene, at| scene.lights.direction[at.row]),
];

#[rustfmt::skip]
pub const SUN: &[Property] = &[
    property!("cascades", Type::Integer(1, 8), "The largest number of shadow cascades that the sun spreads over the view.",
        |scene, at| scene.lights.cascades[at.row]),
];

#[rustfmt::skip]
pub const LAMP: &[Property] = &[
    property!("range", LENGTH, "How far the lamp reaches, in metres, whatever its scale.",
        |scene, at| scene.lights.range[at.row]),
];

#[rustfmt::skip]
pub const SPOT: &[Property] = &[
    property!("angle", Type::Number(0.1, 180.0), "The angle from the cone's axis to its edge, in degrees.",
        |scene, at| scene.lights.angle[at.row]),
    property!("softness", Type::Number(0.0, 1.0), "The fraction of `angle` over which the light falls off.",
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
