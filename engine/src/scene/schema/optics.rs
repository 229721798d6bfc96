//! The fields of shaped highlights, glass, metal and mirrors, and of edits to the shade.

use super::illustration::DEGREES;
use super::looks::UNIT;
use super::{Field, Property, Type, property};

const METRES: Type = Type::Number(0.0, 1e6);

#[rustfmt::skip]
pub const HIGHLIGHT: &[Property] = &[
    property!("highlight_size", Type::Optional(&Type::Number(0.00001, 0.9)), "In place of `shininess`: the highlight ends where N.H falls to 1 minus this.",
        |scene, at| scene.materials.look[at.row].highlight_size),
    property!("highlight_offset", Type::Uv, "Moves it right and up over a ball, by up to about 1.",
        |scene, at| scene.materials.look[at.row].highlight_shape.offset),
    property!("highlight_angle", DEGREES, "Turns its shape anticlockwise.",
        |scene, at| scene.materials.look[at.row].highlight_shape.angle),
    property!("highlight_stretch", Type::Uv, "Multiplies its width and its height.",
        |scene, at| scene.materials.look[at.row].highlight_shape.stretch),
    property!("highlight_split", Type::Uv, "Pulls it apart along its width and its height. It parts at about the root of twice its size.",
        |scene, at| scene.materials.look[at.row].highlight_shape.split),
    property!("highlight_square", Type::Number(-3.0, 3.0), "1 makes it a square. More draws its corners out into a star.",
        |scene, at| scene.materials.look[at.row].highlight_shape.square),
    property!("highlight_streaks", METRES, "For panes and blades: above 0, it is pairs of streaks this many metres apart, which slide with the view.",
        |scene, at| scene.materials.look[at.row].highlight_shape.streaks),
];

#[rustfmt::skip]
pub const OPTICS: &[Property] = &[
    property!("glass", UNIT, "How much of what is behind it shows through, bent, and tinted by `color`.",
        |scene, at| scene.materials.look[at.row].optics.glass),
    property!("ior", Type::Number(1.0, 5.0), "The glass's index of refraction. 1 bends nothing, and water's is 1.33.",
        |scene, at| scene.materials.look[at.row].optics.ior),
    property!("thickness", Type::Optional(&METRES), "Makes the glass a wall this thick. Without it a closed mesh is solid, and an open one has no thickness.",
        |scene, at| scene.materials.look[at.row].optics.thickness),
    property!("absorption", Type::Color, "What is left of white light after `absorption_distance` inside the glass.",
        |scene, at| scene.materials.look[at.row].optics.absorption),
    property!("absorption_distance", Type::Number(0.000001, 1e9), "In metres.",
        |scene, at| scene.materials.look[at.row].optics.absorption_distance),
    property!("fresnel", Type::Color, "The colour of the glass where it turns away. Its alpha is how much that covers.",
        |scene, at| scene.materials.look[at.row].optics.fresnel),
    property!("fresnel_bands", Type::Integer(0, 16), "How many hard steps that takes. 0 is a gradient.",
        |scene, at| scene.materials.look[at.row].optics.fresnel_bands),
    property!("reflection", UNIT, "Makes it metal: how much its surroundings show in it, in the tones of its curves.",
        |scene, at| scene.materials.look[at.row].optics.reflection),
    property!("mirror", UNIT, "For a flat surface: how much of it is a true mirror, tinted by `color`. About 0.2 polishes a floor.",
        |scene, at| scene.materials.look[at.row].optics.mirror),
];

#[rustfmt::skip]
pub const SHADE_EDIT: &[Property] = &[
    property!("shift", Type::Number(-1.0, 1.0), "What it adds to the `shift` of toon surfaces at its middle. Where that passes 0.25, cast shadows lift too.",
        |scene, at| scene.shade_edits.shift[at.row]),
    property!("radius", METRES, "In metres. `scale` makes it an ellipsoid.",
        |scene, at| scene.shade_edits.radius[at.row]),
    property!("softness", UNIT, "The share of its radius over which it fades.",
        |scene, at| scene.shade_edits.softness[at.row]),
];
