//! The fields of models, and of their clips and morphs.

use super::{At, Field, Property, Type, Value, property};
use crate::asset::{Part, distinct};
use crate::diagnostic::Result;
use crate::scene::models::clips::{BONE_MAP, SECONDS, SPEED};
use crate::scene::{Kind, Scene};

const MATERIAL_FIELDS: Type = Type::Fields(Kind::Material);
const TARGET: Type = Type::Optional(&Type::Either(&[Type::Vector, Type::Placed]));
const NAMES: Type = Type::List(&Type::Text);

const fn read_only(
    name: &'static str,
    ty: Type,
    help: &'static str,
    get: fn(&Scene, At) -> Result<Value>,
) -> Property {
    Property { name, ty, help, refresh: None, get, set: None }
}

fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Value> {
    Value::list(names.into_iter().map(|name| Value::Text(name.into())).collect())
}

#[rustfmt::skip]
pub const MODEL: &[Property] = &[
    property!("look", Type::Look, "A look for this model alone, such as \"anime\". `override` applies on top of it. False leaves a character exactly as its file describes it, with no parts.",
        |scene, at| scene.models.look[at.row], then {
            scene.rebuild_materials(at.row);
            scene.place_look_edits(at.row);
        }),
    property!("parts", Type::Optional(&Type::Named(&Type::Choice(&Part::NAMES))), "Corrects a character's parts. Each key is a material, or a part as it was found: `{ helmet = \"clothes\" }`.",
        |scene, at| scene.models.corrections[at.row], then scene.rebuild_materials(at.row)),
    property!("face_map", Type::Optional(&Type::Image), "A retouched face map, in place of the generated one that `inkpop face-map` exports.",
        |scene, at| scene.models.face_map[at.row], then scene.touch_model_materials(at.row)),
    Property {
        name: "face_bounds",
        ty: Type::Optional(&Type::Bounds),
        help: "The box in the world around a character's head, from the chin to the crown. Nil if the model has no face. Read-only.",
        refresh: Some(|scene, _| scene.update_transforms()),
        get: |scene, at| scene.face_bounds(at.row).map_or(Ok(Value::Nil), super::placed::bounds_table),
        set: None,
    },
    property!("override", Type::Optional(&MATERIAL_FIELDS), "Material fields to set on top of each of the model's own materials. Each assignment starts from the file's materials again. An `opacity` here multiplies theirs.",
        |scene, at| scene.models.overrides[at.row], then scene.apply_overrides(at.row)),
    property!("override_for", Type::Optional(&Type::Named(&MATERIAL_FIELDS)), "Material fields for single materials or parts by name, set on top of `override`: `{ skin = { shift = 0.1 } }`. Where a material has a part's name, write the part as \"part:skin\". \"material:3\" is the file's third material, whatever its name.",
        |scene, at| scene.models.overrides_for[at.row], then scene.apply_overrides(at.row)),
    property!("opacity", Type::Number(0.0, 1.0), "Fades the whole model as one picture, with its ink and its shadow.",
        |scene, at| scene.models.opacity[at.row], then scene.touch_model_materials(at.row)),
    property!("lip_sync", Type::Optional(&Type::Object(Kind::Sound)), "A sound whose speech moves the mouth, through VRM's or MMD's five vowels, or morphs named aa, ih, ou, ee and oh.",
        |scene, at| scene.models.lip_sync[at.row], then scene.mark_unposed(at.row)),
    property!("pose_rate", Type::Optional(&Type::Number(0.01, 10_000.0)), "Steps the animation to this many poses a second: 12 animates on twos and 8 on threes. The model's own transform stays smooth.",
        |scene, at| scene.models.pose_rate[at.row], then scene.mark_unposed(at.row)),
    property!("flatten", Type::Number(0.0, 1.0), "Removes sideways perspective from the model and its children, so that their shape stays the same across the screen.",
        |scene, at| scene.models.flatten[at.row]),
    property!("physics", Type::Bool, "False stops the simulation of the model's hair and cloth.",
        |scene, at| scene.models.has_physics[at.row], then if !scene.models.has_physics[at.row] {
            scene.models.physics[at.row] = None;
            scene.mark_unposed(at.row);
        }),
    property!("look_at", TARGET, "A point in the world, or an object, for an avatar's eyes to follow.",
        |scene, at| scene.models.look_at[at.row], then scene.note_tracking(at.row)),
    property!("bones", Type::Optional(&BONE_MAP), "Corrects which nodes are which human bones: `{ hips = \"Bone01\" }`. It applies to the clips that are played afterwards.",
        |scene, at| scene.models.bones[at.row], then scene.rebuild_materials(at.row)),
    Property {
        name: "variant",
        ty: Type::Optional(&Type::NAME_OR_INDEX),
        help: "Which of the file's material variants is shown. Nil shows its plain materials.",
        refresh: None,
        get: |scene, at| Ok(scene.models.variant[at.row].map(|index| index as u32 + 1).to_value()),
        set: Some(|scene, at, value| {
            scene.models.variant[at.row] = value.as_pick().and_then(|pick| scene.models.asset[at.row].find_variant(pick).ok());
            scene.apply_overrides(at.row);
        }),
    },
    Property {
        name: "scene",
        ty: Type::NAME_OR_INDEX,
        help: "Which of the file's scenes is shown. The file names the default.",
        refresh: None,
        get: |scene, at| Ok((scene.models.scene[at.row] as u32 + 1).to_value()),
        set: Some(|scene, at, value| {
            let chosen = value.as_pick().and_then(|pick| scene.models.asset[at.row].find_scene(pick).ok());
            chosen.into_iter().for_each(|chosen| scene.show_scene(at.row, chosen));
        }),
    },
    Property {
        name: "clip",
        ty: Type::Optional(&Type::NAME_OR_INDEX),
        help: "The clip in the model's first layer. Assigning one of its own clips loops that in step with the scene's time, and `play` gives more control.",
        refresh: None,
        get: |scene, at| Ok(scene.base_clip_name(at.row)),
        set: Some(|scene, at, value| scene.loop_own_clip(scene.object_at(at.node), &value)),
    },
    read_only("humanoid", Type::Bool, "Whether the model has a human skeleton, and so can play other humanoids' clips and \"idle\". Read-only.",
        |scene, at| Ok(scene.models.asset[at.row].bones().is_some().to_value())),
    read_only("root_motion", Type::Vector, "How far clips that play with `root_motion = \"remove\"` would have carried the model in this step. Add it to `position`. Read-only.",
        |scene, at| Ok(scene.root_motion(at.row).to_value())),
    read_only("variants", NAMES, "The names of the model's material variants. Read-only.",
        |scene, at| list(scene.models.asset[at.row].variant_names())),
    read_only("clips", NAMES, "The names of the model's clips, in the file's order. Read-only.",
        |scene, at| list(scene.models.asset[at.row].clip_names())),
    read_only("nodes", NAMES, "The names of the model's nodes. Read-only.",
        |scene, at| list(distinct(scene.models.asset[at.row].node_names()))),
    read_only("materials", NAMES, "The names of the model's materials. Read-only.",
        |scene, at| list(distinct(scene.models.asset[at.row].material_names()))),
    read_only("morphs", NAMES, "The names of the model's morphs. Read-only.",
        |scene, at| list(distinct(scene.models.asset[at.row].morph_names()))),
    read_only("expressions", NAMES, "The names of an avatar's expressions. Read-only.",
        |scene, at| list(distinct(scene.models.asset[at.row].expression_names()))),
];

macro_rules! target_property {
    ($name:literal, $ty:expr, $field:ident, $help:literal) => {
        Property {
            name: $name,
            ty: $ty,
            help: $help,
            refresh: None,
            get: |scene, at| Ok(scene.targets(at.node).$field.to_value()),
            set: Some(|scene, at, value| {
                scene.edit_targets(at.node, |targets| targets.$field = Field::from_value(value))
            }),
        }
    };
}

#[rustfmt::skip]
pub const TARGETS: &[Property] = &[
    target_property!("ik_target", TARGET, reach, "For a model's node: a point in the world, or an object, that it reaches by bending the two bones above it."),
    target_property!("ik_pole", TARGET, pole, "A point or an object that the elbow or the knee bends towards. Without one, it bends as it is posed."),
    target_property!("aim_target", TARGET, aim, "For a model's node: a point in the world, or an object, that it turns towards."),
    target_property!("aim_axis", Type::Optional(&Type::Direction), aim_axis, "The direction in the node's own space that aims. By default a head or a spine aims its front, and another bone its length."),
    target_property!("target_weight", Type::Number(0.0, 1.0), weight, "How far `ik_target` and `aim_target` replace the pose."),
];

#[rustfmt::skip]
pub const CLIP: &[Property] = &[
    Property {
        name: "time",
        ty: SECONDS,
        help: "The playback position, in seconds into the clip. Assigning it seeks.",
        refresh: None,
        get: |scene, at| Ok(scene.clips.playing[at.row].position(scene.time).to_value()),
        set: Some(|scene, at, value| scene.seek(at.row, f32::from_value(value).into())),
    },
    Property {
        name: "speed",
        ty: SPEED,
        help: "The playback speed. 0 pauses the clip, and below 0 it plays backwards.",
        refresh: None,
        get: |scene, at| Ok(scene.clips.playing[at.row].speed.to_value()),
        set: Some(|scene, at, value| {
            scene.anchor(at.row);
            scene.clips.playing[at.row].speed = Field::from_value(value);
        }),
    },
    Property {
        name: "loop",
        ty: Type::Bool,
        help: "Whether the clip loops. False holds the last pose.",
        refresh: None,
        get: |scene, at| Ok(scene.clips.playing[at.row].looping.to_value()),
        set: Some(|scene, at, value| scene.set_looping(at.row, Field::from_value(value))),
    },
    property!("weight", Type::Number(0.0, 1.0), "How far the clip replaces the layers below it.",
        |scene, at| scene.clips.playing[at.row].weight),
    read_only("name", Type::Text, "The clip's name in its file. Read-only.",
        |scene, at| Ok(Value::Text((*scene.clips.playing[at.row].motion.name).into()))),
    read_only("length", SECONDS, "The clip's length in seconds, at a speed of 1. Read-only.",
        |scene, at| Ok(scene.clips.playing[at.row].motion.seconds.to_value())),
    read_only("moves", Type::Bool, "False if the clip is one still pose. Read-only.",
        |scene, at| Ok(scene.clips.playing[at.row].motion.moves().to_value())),
    read_only("playing", Type::Bool, "False once the clip has been stopped or replaced, or has reached its end. Read-only.",
        |scene, at| Ok((scene.is_playing(at.row) && !scene.clips.playing[at.row].is_over(scene.time)).to_value())),
];

#[rustfmt::skip]
pub const MORPH: &[Property] = &[
    property!("weight", Type::Optional(&Type::Number(-100.0, 100.0)), "How far the morph is applied, usually from 0 to 1. This value overrides clips until it is set to nil.",
        |scene, at| scene.morph_overrides.weight[at.row], refresh |scene, at| scene.refresh_morph_weight(at.row), reads scene.morph_weight(at.row)),
];
