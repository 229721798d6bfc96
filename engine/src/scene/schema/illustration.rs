//! The fields that make surfaces and lines look drawn by hand.

use super::field::Choice;
use super::looks::{IMAGE, UNIT};
use super::{Field, Property, Type, Value, property, share_or_map};
use crate::asset::{Map, PatternSpace};

pub const DEGREES: Type = Type::Number(-1e9, 1e9);
pub const TEXTURE_SCALE: Type = Type::Number(0.01, 1000.0);

#[rustfmt::skip]
pub const ILLUSTRATION: &[Property] = &[
    property!("bright_tone", Type::Optional(&Type::Color), "A tone above the lit one, where a key light strikes most squarely. Its alpha lets the lit tone through.",
        |scene, at| scene.materials.look[at.row].illustration.bright_tone),
    property!("bright_threshold", UNIT, "The light angle from which it shows.",
        |scene, at| scene.materials.look[at.row].illustration.bright_threshold),
    property!("peak_tone", Type::Optional(&Type::Color), "A second such tone, over the first.",
        |scene, at| scene.materials.look[at.row].illustration.peak_tone),
    property!("peak_threshold", UNIT, "The light angle from which that shows.",
        |scene, at| scene.materials.look[at.row].illustration.peak_threshold),
    share_or_map!("tone_mask", Map::Tones, "How much of both it takes: a number, or the red channel of an image. 0 keeps them off skin.", illustration.tone_mask),
    property!("rim_softness", UNIT, "1 makes `rim` a gradient, and 0 a band with a hard edge.",
        |scene, at| scene.materials.look[at.row].illustration.rim_softness),
    property!("rim_lit_side", UNIT, "1 keeps the rim, the matcap and the hair band to the side that a key light reaches.",
        |scene, at| scene.materials.look[at.row].illustration.rim_lit_side),
    property!("rim_width", Type::Number(0.0, 100.0), "Above 0, an opaque surface's rim is a band this wide inside its silhouette, in pixels of a picture 1080 high.",
        |scene, at| scene.materials.look[at.row].illustration.rim_width),
    property!("pattern", IMAGE, "Chooses between the lit and the shade colour in shaded areas: \"strokes\", \"hatch\", \"crosshatch\", \"dots\", or an image whose dark texels take the shade first.",
        |scene, at| scene.materials.look[at.row].maps[Map::Pattern as usize]),
    property!("pattern_space", Type::Choice(PatternSpace::NAMES), "Whether it sticks to the surface or to the screen.",
        |scene, at| scene.materials.look[at.row].illustration.pattern_space),
    property!("pattern_scale", TEXTURE_SCALE, "The size of its texels, in pixels of a picture 1080 high.",
        |scene, at| scene.materials.look[at.row].illustration.pattern_scale),
    property!("pattern_angle", DEGREES, "Turns it anticlockwise.",
        |scene, at| scene.materials.look[at.row].illustration.pattern_angle),
    property!("pattern_drift", Type::Uv, "Moves it, in tiles a second.",
        |scene, at| scene.materials.look[at.row].illustration.pattern_drift),
    property!("pattern_density", UNIT, "The share that it covers in the lightest shade. That grows to all in the darkest.",
        |scene, at| scene.materials.look[at.row].illustration.pattern_density),
    property!("hue_shift", DEGREES, "Turns the hue of its lit and shade colours: 120 takes red to green.",
        |scene, at| scene.materials.look[at.row].illustration.hue_shift),
    property!("hue_texture", IMAGE, "Its red says where `hue_shift` applies.",
        |scene, at| scene.materials.look[at.row].maps[Map::Hue as usize]),
    property!("faceted", Type::Bool, "Gives each triangle one tone.",
        |scene, at| scene.materials.look[at.row].illustration.is_faceted),
];

#[rustfmt::skip]
pub const PENCIL: &[Property] = &[
    property!("strength_by_light", UNIT, "At 1, the ink's opacity follows the key light's brightness, up to 1.",
        |scene, _| scene.settings.outline.strength_by_light),
    property!("pencil", Type::Integer(0, 8), "Draws each line as this many pencil strokes. 0 is ink.",
        |scene, _| scene.settings.outline.pencil.strokes),
    property!("pencil_spread", Type::Number(0.0, 50.0), "How far a stroke strays, in pixels of a picture 1080 high.",
        |scene, _| scene.settings.outline.pencil.spread),
    property!("pencil_rate", Type::Number(0.0, 1000.0), "How many times a second the strokes are drawn anew. 0 holds them.",
        |scene, _| scene.settings.outline.pencil.rate),
    property!("pencil_grain", UNIT, "How much of a stroke the paper's hollows miss.",
        |scene, _| scene.settings.outline.pencil.grain),
    property!("pencil_pressure", UNIT, "How much a stroke fades and swells along its length.",
        |scene, _| scene.settings.outline.pencil.pressure),
    property!("pencil_texture", IMAGE, "The paper for the grain, in place of \"tooth\".",
        |scene, _| scene.settings.outline.pencil.texture),
];
