//! The VRM extensions of a glTF file: avatars of version 0.x and 1.0, and animations.
//!
//! A 0.x file's records are rewritten as 1.0's first, so that all but springs have one reader.
//! A record that names something absent is left out with a warning.

mod animation;
mod constraints;
mod expressions;
pub mod mtoon;
mod old_materials;
mod old_rig;
mod springs;

use std::collections::BTreeMap;

use glam::Vec3;
use serde_json::Value;

use super::fields::Fields;
use super::nodes::Placed;
use super::source::Source;
use crate::asset::model::rig::{GazeRange, LookAt};
use crate::asset::{Clip, Model};
use crate::diagnostic::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavor {
    Plain,
    /// VRM 0.x, which faces -Z.
    OldAvatar,
    Avatar,
    Animation,
}

impl Flavor {
    pub fn of(document: &Value) -> Self {
        let has = |name: &str| document["extensions"][name].is_object();
        let marks = [
            ("VRMC_vrm", Self::Avatar),
            ("VRM", Self::OldAvatar),
            ("VRMC_vrm_animation", Self::Animation),
        ];
        marks.into_iter().find(|mark| has(mark.0)).map_or(Self::Plain, |mark| mark.1)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "glTF 2.0",
            Self::OldAvatar => "VRM 0.x",
            Self::Avatar => "VRM 1.0",
            Self::Animation => "VRMA 1.0",
        }
    }
}

/// The file's materials as glTF and VRM 1.0 describe them.
pub fn materials(document: &Value) -> Vec<Value> {
    match Flavor::of(document) {
        Flavor::OldAvatar => old_materials::upgrade(document),
        _ => document["materials"].items().to_vec(),
    }
}

/// Fills in the rig of a model that has its nodes and materials.
pub fn read(
    source: &Source,
    placed: &[Placed],
    model: &mut Model,
    clips: &mut Vec<Clip>,
) -> Result<()> {
    let (reader, extensions) = (Reader { source, placed }, &source.document["extensions"]);
    let upgraded;
    let avatar = match Flavor::of(&source.document) {
        Flavor::Plain => &Value::Null,
        Flavor::Avatar => &extensions["VRMC_vrm"],
        Flavor::OldAvatar => {
            upgraded = old_rig::upgrade(&source.document)?;
            &upgraded
        }
        Flavor::Animation => {
            let animation = &extensions["VRMC_vrm_animation"];
            model.rig.humanoid = reader.humanoid(animation);
            return animation::read(&reader, animation, &mut model.rig, clips);
        }
    };
    model.rig.humanoid = reader.humanoid(avatar);
    model.rig.expressions = expressions::read(&reader, avatar, model);
    model.rig.look_at = look_at(&avatar["lookAt"]);
    model.rig.constraints = constraints::read(&reader);
    (model.rig.springs, model.rig.colliders) = springs::read(&reader, &model.nodes)?;
    Ok(())
}

struct Reader<'a> {
    source: &'a Source,
    placed: &'a [Placed],
}

impl Reader<'_> {
    /// The place in the model of a node that `user` names.
    fn node(&self, index: &Value, user: &str) -> Option<usize> {
        self.source.follow(index, user, "a node", |index| Some(self.placed.get(index)?.node))
    }

    fn humanoid(&self, holder: &Value) -> BTreeMap<String, usize> {
        let bone = |(name, bone): (&String, &Value)| {
            Some((name.clone(), self.node(&bone["node"], "a humanoid bone")?))
        };
        holder["humanoid"]["humanBones"].entries().filter_map(bone).collect()
    }
}

fn look_at(described: &Value) -> Option<LookAt> {
    let turns_bones = described["type"] != "expression";
    let range = |name: &str| GazeRange {
        input: described[name]["inputMaxValue"].number_or(90.0).max(0.01),
        output: described[name]["outputScale"].number_or(if turns_bones { 10.0 } else { 1.0 }),
    };
    described.is_object().then(|| LookAt {
        turns_bones,
        offset: vector(&described["offsetFromHeadBone"]),
        inner: range("rangeMapHorizontalInner"),
        outer: range("rangeMapHorizontalOuter"),
        down: range("rangeMapVerticalDown"),
        up: range("rangeMapVerticalUp"),
    })
}

fn vector(list: &Value) -> Vec3 {
    list.numbers().map_or(Vec3::ZERO, Vec3::from)
}

/// A vector of 0.x, whose Z is Unity's and so the opposite of its own nodes'.
fn old_vector(parts: &Value) -> Vec3 {
    let [x, y, z] = ["x", "y", "z"].map(|axis| parts[axis].number_or(0.0));
    Vec3::new(x, y, -z)
}
