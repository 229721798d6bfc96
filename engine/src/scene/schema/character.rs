//! The material fields that drawn characters need.

use super::looks::{IMAGE, UNIT};
use super::{Field, Property, Type, property};
use crate::asset::Map;

#[rustfmt::skip]
pub const CHARACTER: &[Property] = &[
    property!("head", Type::Optional(&Type::Placed), "What `face_texture` and `round_normals` follow. A skinned humanoid's materials have its head bone.",
        |scene, at| scene.materials.head[at.row]),
    property!("face_texture", IMAGE, "A threshold map that decides where ordinary lights reach, in place of the normal.",
        |scene, at| scene.materials.look[at.row].maps[Map::Face as usize]),
    property!("round_normals", UNIT, "Bends normals towards those of a ball around `head`, or around the object without one.",
        |scene, at| scene.materials.look[at.row].character.round_normals),
    property!("round_center", Type::Vector, "From there to the ball's centre, in metres, with the model at rest.",
        |scene, at| scene.materials.look[at.row].character.round_center),
    property!("hair_band", Type::Color, "The colour of a hard band of shine that is added around the crown.",
        |scene, at| scene.materials.look[at.row].character.hair_band),
    property!("hair_band_height", Type::Number(-1.0, 1.0), "Where it lies: the upward part of the normal, as the camera sees it.",
        |scene, at| scene.materials.look[at.row].character.hair_band_height),
    property!("hair_band_width", Type::Number(0.0, 2.0), "Its width, in the same measure.",
        |scene, at| scene.materials.look[at.row].character.hair_band_width),
    property!("hair_band_texture", IMAGE, "Its red moves the band by up to its width, to break it into strands. Mid-grey leaves it.",
        |scene, at| scene.materials.look[at.row].maps[Map::HairBand as usize]),
    property!("show_through", UNIT, "Its opacity where only a `veil` hides it, as for eyes and brows behind a fringe.",
        |scene, at| scene.materials.look[at.row].character.show_through),
    property!("show_through_depth", Type::Number(0.0, 1e6), "How many metres behind the veil it may be.",
        |scene, at| scene.materials.look[at.row].character.show_through_depth),
    property!("veil", Type::Bool, "Lets materials with `show_through` be seen through it.",
        |scene, at| scene.materials.look[at.row].character.is_veil),
    property!("light_layer", Type::Integer(1, 32), "Lights that list `layers` reach it only if this is among them.",
        |scene, at| scene.materials.look[at.row].character.light_layer),
    property!("tint_limit", UNIT, "The most saturated that ordinary and ambient light may be on it. 0 makes them grey.",
        |scene, at| scene.materials.look[at.row].character.tint_limit),
];
