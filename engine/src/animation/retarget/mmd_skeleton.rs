//! MMD's customary skeleton with another humanoid's proportions, to solve a motion on for it.

use std::f32::consts::PI;

use glam::{Quat, Vec3};

use crate::animation::Humanoid;
use crate::asset::Model;
use crate::asset::formats::mmd::document::{Bone, Document};
use crate::asset::formats::mmd::names::{SIDES, fingers};
use crate::asset::formats::mmd::skeleton;
use crate::asset::model::mmd_rig::{Chain, Link, Step};
use crate::diagnostic::{Result, fault};

/// Of the models that most motions were made on: the hip joints' height in metres, and how far the
/// arms hang below the horizontal.
const LEG_HEIGHT: f32 = 0.86;
const ARM_DEGREES: f32 = 37.0;
/// The centre bone's height, as a share of the hip joints'.
const CENTER_SHARE: f32 = 0.75;

#[derive(Default)]
struct Builder(Document);

impl Builder {
    fn add(&mut self, name: &str, position: Vec3, parent: impl Into<Option<usize>>) -> usize {
        self.0.bones.push(Bone {
            name: name.into(),
            position,
            parent: parent.into(),
            fixed_axis: None,
        });
        self.0.bones.len() - 1
    }

    fn append(&mut self, node: usize, source: usize, turn: f32) {
        self.0.steps.push(((false, 0), Step::Append { node, source, turn, travel: 0.0 }));
    }

    fn reach(&mut self, goal: usize, tip: usize, turns: u32, links: Vec<Link>) {
        self.0
            .steps
            .push(((false, 1), Step::Reach(Chain { goal, tip, turns, stride: 2.0, links })));
    }
}

pub fn standard_skeleton(body: &Humanoid) -> Result<Model> {
    let lacks =
        |bone: &str| fault!("'{}' has no {bone} bone, which an MMD motion needs", body.model.name);
    let leg = body.joint("leftUpperLeg").ok_or_else(|| lacks("leftUpperLeg"))?;
    let optional = |bone: &str| Some(body.joint(bone)? * LEG_HEIGHT / leg.y.max(1e-6));
    let at = |bone: &str| optional(bone).ok_or_else(|| lacks(bone));
    let (mut file, hips, head) = (Builder::default(), at("hips")?, at("head")?);
    let (waist, middle) = (optional("spine").unwrap_or(hips), Vec3::Y * LEG_HEIGHT * CENTER_SHARE);
    let root = file.add("全ての親", Vec3::ZERO, None);
    let roots = [("センター", middle), ("グルーブ", middle), ("腰", hips)];
    let fork = roots.into_iter().fold(root, |parent, (name, place)| file.add(name, place, parent));
    let lower = file.add("下半身", waist, fork);
    file.add("pelvis", hips, lower);
    let trunk = [("上半身", waist), ("上半身2", optional("chest").unwrap_or(waist))];
    let chest = trunk.into_iter().fold(fork, |parent, (name, place)| file.add(name, place, parent));
    let neck = file.add("首", optional("neck").unwrap_or(head), chest);
    let head_bone = file.add("頭", head, neck);
    let eyes = file.add("両目", head, head_bone);

    for ((side, japanese), outwards) in SIDES.into_iter().zip([1.0, -1.0]) {
        let (at, named) =
            (|bone: &str| at(&format!("{side}{bone}")), |bone: &str| format!("{japanese}{bone}"));
        let eye = file.add(&named("目"), head, head_bone);
        file.append(eye, eyes, 1.0);

        let arm = at("UpperArm")?;
        let hang = Quat::from_rotation_z(-outwards * ARM_DEGREES.to_radians());
        let hung = |bone: &str| at(bone).map(|place| arm + hang * (place - arm));
        let (shoulder, elbow, hand) =
            (at("Shoulder").unwrap_or(arm), hung("LowerArm")?, hung("Hand")?);
        let shrug = file.add(&named("肩P"), shoulder, chest);
        let shoulder = file.add(&named("肩"), shoulder, shrug);
        let level = file.add(&named("肩C"), arm, shoulder);
        file.append(level, shrug, -1.0);
        let chain = [("腕", arm), ("腕捩", elbow), ("ひじ", elbow), ("手捩", hand), ("手首", hand)];
        let wrist = chain
            .into_iter()
            .fold(level, |parent, (name, place)| file.add(&named(name), place, parent));
        for finger in fingers() {
            finger.iter().fold(wrist, |parent, (english, name)| {
                file.add(&named(name), hung(english).unwrap_or(hand), parent)
            });
        }

        let (ankle, thigh) = (at("Foot")?, file.add(&named("足"), at("UpperLeg")?, lower));
        let (toes, knee) = (
            (ankle + Vec3::Z * 0.15).with_y(0.0),
            file.add(&named("ひざ"), at("LowerLeg")?, thigh),
        );
        let foot = file.add(&named("足首"), ankle, knee);
        let tip = file.add(&named("つま先"), toes, foot);
        let sole = file.add(&named("足IK親"), ankle.with_y(0.0), root);
        let goal = file.add(&named("足ＩＫ"), ankle, sole);
        let toe_goal = file.add(&named("つま先ＩＫ"), toes, goal);
        let hinge = Link { node: knee, limits: Some([Vec3::X * PI / 360.0, Vec3::X * PI]) };
        file.reach(goal, foot, 40, vec![hinge, Link { node: thigh, limits: None }]);
        file.reach(toe_goal, tip, 3, vec![Link { node: foot, limits: None }]);
    }
    let mut model = Model::default();
    skeleton::build(&mut file.0, &mut model)?;
    // The lower body turns about the waist, and carries the hips with it.
    model.rig.humanoid.insert("hips".into(), model.find_node("pelvis")?);
    Ok(model)
}
