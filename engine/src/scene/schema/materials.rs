//! The fields of materials and curve sets.

use super::placed::NAME;
use super::types::*;
use super::{Choice, Field, Group, Property, Value, help, property};
use crate::asset::{
    AlphaMode, HullUnit, Map, PatternSpace, RimMode, Shading, SphereMode, with_material_fields,
};
use crate::curve::Interpolation;

/// Generates [`MATERIAL`] from the declarations in `asset/material/fields.rs`: one group for each topic.
macro_rules! material_properties {
    ($($topic:literal {$(
        $(#[doc = $help:literal])+
        $name:ident: $Type:ty = $default:expr, $script_type:expr
        $(, reads $method:ident)? $(, or_texture $map:expr)? $(, gpu $Gpu:ty $(= $convert:expr)?)?;
    )+} textures {$(
        $(#[doc = $texture_help:literal])+
        $texture:ident: $texture_map:expr;
    )*})+) => {
        pub const MATERIAL: &[Group] = &[
            $(Group::topic($topic, &[
                $(material_property!($name, $script_type, help!($($help)+) $(, reads $method)? $(, or_texture $map)?),)+
                $(property!(stringify!($texture), TEXTURE, help!($($texture_help)+),
                    |scene, at| scene.materials.material[at.row].maps[$texture_map as usize]),)*
            ]),)+
            Group::topic("Name, curves, head and custom shader", MATERIAL_LINKS),
        ];
    };
}

/// The property of one declaration, with one rule for each of its options.
macro_rules! material_property {
    ($name:ident, $ty:expr, $help:expr $(, reads $method:ident)?) => {
        property!(stringify!($name), $ty, $help, |scene, at| scene.materials.material[at.row].$name
            $(, reads scene.materials.material[at.row].$method())?)
    };
    ($name:ident, $ty:expr, $help:expr, or_texture $map:expr) => {
        Property {
            name: stringify!($name),
            ty: Type::Either(&[$ty, ANY_IMAGE]),
            help: $help,
            refresh: None,
            get: |scene, at| {
                let material = &scene.materials.material[at.row];
                let map = material.maps[$map as usize].as_ref();
                Ok(map.map_or(material.$name.to_value(), Field::to_value))
            },
            set: Some(|scene, at, value| {
                let material = &mut scene.materials.material[at.row];
                (material.$name, material.maps[$map as usize]) = match value {
                    Value::Image(_) | Value::Object(_) => (1.0, Field::from_value(value)),
                    number => (Field::from_value(number), None),
                };
            }),
        }
    };
}

with_material_fields!(material_properties);

/// These fields refer to other parts of the scene, so they are columns beside the material.
#[rustfmt::skip]
const MATERIAL_LINKS: &[Property] = &[
    NAME,
    property!("curves", CURVE_SET, "The material's own curve set, in place of the scene's.",
        |scene, at| scene.materials.curves[at.row]),
    property!("head", Type::Optional(&Type::Placed), "The object that `face_texture` and `round_normals` follow. The materials of a skinned humanoid start with its head bone.",
        |scene, at| scene.materials.head[at.row]),
    property!("shader", Type::Optional(&Type::Shader), "A GLSL file with hooks of your own. In a table that names it, a name is one of the shader's parameters if it is not a material field, or if the shader uses it without declaring it. These parameters replace any earlier ones.",
        |scene, at| scene.materials.shader[at.row].file, then {
            scene.materials.shader[at.row].parameters.clear();
            scene.reach_changed = true;
        }),
    property!("shader_reach", METRES, "How far the shader may move a vertex, in metres. Culling and shadows allow for that distance.",
        |scene, at| scene.materials.reach[at.row], then scene.reach_changed = true),
];

const CURVE: Type = Type::Optional(&Type::Curve { of_colors: false });

#[rustfmt::skip]
pub const CURVES: &[Property] = &[
    NAME,
    property!("cel", CURVE, "Maps the light angle to the tone, where 0 is `shade` and 1 is `color`.",
        |scene, at| scene.curve_sets.set[at.row].cel),
    property!("specular", CURVE, "Maps the highlight term to the highlight's strength.",
        |scene, at| scene.curve_sets.set[at.row].specular),
    property!("pop", CURVE, "Maps the light angle to how much of the surface's colour a pop light replaces.",
        |scene, at| scene.curve_sets.set[at.row].pop),
    property!("band", CURVE, "Maps the light angle to the strength of a pop light's second band.",
        |scene, at| scene.curve_sets.set[at.row].band),
    property!("band_color", Type::Optional(&Type::Curve { of_colors: true }), "Maps a pop light's saturation to the colour and opacity of its second band.",
        |scene, at| scene.curve_sets.set[at.row].band_color),
    property!("ramp", Type::Ramp, "Maps the light angle to a colour that multiplies `color`, in place of `shade`. False drops an inherited ramp.",
        |scene, at| scene.curve_sets.set[at.row].ramp),
    property!("penumbra", CURVE, "Under `--raytrace`, maps the visible fraction of a light that has a `size` to how lit the surface is.",
        |scene, at| scene.curve_sets.set[at.row].penumbra),
    property!("ease", Type::Choice(Interpolation::NAMES), "How this set's curves are interpolated from key to key. A curve may have an `ease` of its own.",
        |scene, at| scene.curve_sets.set[at.row].ease),
];
