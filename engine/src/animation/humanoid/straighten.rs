//! Recovers a T-pose from a skeleton that was saved in the middle of a motion.
//!
//! Riggers give bones axes that line up with the body's in the T-pose. So each bone, from the hips outwards,
//! is pointed the way that it would point there, and then snapped to the nearest such orientation.

use glam::{Mat3, Quat, Vec3};

use super::SIDES;
use crate::animation::Pose;
use crate::animation::two_bone_ik::swing;
use crate::asset::model::bones::{FINGERS, finger_joints};
use crate::asset::model::rig::Bones;
use crate::asset::{Clip, Model};

/// A rest pose is symmetrical to within this share of the leg's length.
const SYMMETRY: f32 = 0.004;
/// A joint that is bent further than this shows which way its hinge lies.
const BENT_DEGREES: f32 = 20.0;
/// How far below level a flat foot's toes may lie, seen from its ankle.
const INSTEP_DEGREES: [f32; 2] = [10.0, 50.0];

struct Skeleton<'a> {
    model: &'a Model,
    bones: &'a Bones,
    pose: &'a mut Pose,
}

/// Whether the saved pose is a frame of some motion. A skeleton with no rotations, as in BVH, is not.
pub fn is_mid_motion(model: &Model, bones: &Bones) -> bool {
    let rest = Pose::rest(model);
    let place = |bone: &str| rest.bone_origin(model, bones, bone);
    let distance = |from: &str, to: &str| Some(place(from)?.distance(place(to)?));
    let slack = SYMMETRY * distance("leftUpperLeg", "leftFoot").unwrap_or(1.0);
    let differs = |(center, limb): (&str, &str)| {
        let [left, right] = SIDES.map(|(side, _)| distance(center, &format!("{side}{limb}")));
        left.zip(right).is_some_and(|(left, right)| (left - right).abs() > slack)
    };
    let mut pairs = ["hips", "head"]
        .into_iter()
        .flat_map(|center| ["Hand", "LowerArm", "Foot", "Toes"].map(|limb| (center, limb)));
    let is_turned = |&node: &usize| !model.nodes[node].rest.rotation.is_near_identity();
    bones.values().any(is_turned) && pairs.any(differs)
}

/// The ankle's height and the instep's slope in radians, as medians over the moments when a foot is lowest.
pub fn flat_foot(model: &Model, bones: &Bones, clip: &Clip) -> Option<(f32, f32)> {
    const MOMENTS: usize = 60;
    let mut samples = Vec::new();
    for moment in 0..MOMENTS {
        let pose = Pose::at(model, clip, clip.seconds * moment as f32 / MOMENTS as f32);
        for (side, _) in SIDES {
            let place = |bone: &str| pose.bone_origin(model, bones, &format!("{side}{bone}"));
            let ankle = place("Foot")?;
            let slope =
                place("Toes").map_or(0.0, |toes| (ankle - toes).normalize_or_zero().y.asin());
            samples.push((ankle.y, slope));
        }
    }
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    let lowest = &mut samples[..MOMENTS / 3];
    let height = lowest[lowest.len() / 2].0;
    lowest.sort_by(|a, b| a.1.total_cmp(&b.1));
    Some((
        height,
        lowest[lowest.len() / 2]
            .1
            .clamp(INSTEP_DEGREES[0].to_radians(), INSTEP_DEGREES[1].to_radians()),
    ))
}

/// Leaves the body facing +Z, with its hips where they were.
pub fn straighten(model: &Model, bones: &Bones, pose: &mut Pose, instep: f32) -> Option<()> {
    let mut skeleton = Skeleton { model, bones, pose };
    skeleton.straighten_trunk()?;
    for (side, outwards) in SIDES {
        let (named, along) = (|bone: &str| format!("{side}{bone}"), Vec3::X * outwards);
        skeleton.align(&named("Shoulder"), &named("UpperArm"), along);
        skeleton.straighten_limb(["UpperArm", "LowerArm", "Hand"].map(named), along, Vec3::Z);
        skeleton.align(&named("Hand"), &named("MiddleProximal"), along);
        for finger in &FINGERS[1..] {
            let joints = finger_joints(finger).map(|joint| named(&format!("{finger}{joint}")));
            (0..3).for_each(|at| {
                _ = skeleton.align(&joints[at], joints.get(at + 1).map_or("", |next| next), along)
            });
        }
        skeleton.straighten_limb(
            ["UpperLeg", "LowerLeg", "Foot"].map(named),
            Vec3::NEG_Y,
            Vec3::NEG_Z,
        );
        if !bones.contains_key(&named("Toes")) {
            skeleton.snap(*bones.get(&named("Foot"))?);
            continue;
        }
        skeleton.align(&named("Foot"), &named("Toes"), Vec3::Z);
        skeleton.point(&named("Foot"), &named("Toes"), Quat::from_rotation_x(instep) * Vec3::Z);
        skeleton.align(&named("Toes"), "", Vec3::Z);
    }
    Some(())
}

fn nearest_axis(direction: Vec3) -> Vec3 {
    let axis = Vec3::AXES[direction.abs().max_position()];
    axis * direction.dot(axis).signum()
}

fn frame(x: Vec3, y: Vec3) -> Quat {
    Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y)))
}

impl Skeleton<'_> {
    fn place(&self, bone: &str) -> Option<Vec3> {
        self.pose.bone_origin(self.model, self.bones, bone)
    }

    fn straighten_trunk(&mut self) -> Option<()> {
        let (hips, left, right) =
            (self.bones["hips"], self.place("leftUpperLeg")?, self.place("rightUpperLeg")?);
        let across = (left - right).try_normalize()?;
        let up =
            (self.place("spine")? - left.midpoint(right)).reject_from(across).try_normalize()?;
        let upright = frame(across, up).inverse() * self.pose.turned(self.model, hips);
        self.pose.set_turned(self.model, hips, upright);
        self.snap(hips);
        let trunk = ["spine", "chest", "upperChest", "neck", "head"].into_iter();
        let trunk = Vec::from_iter(trunk.filter(|&bone| self.bones.contains_key(bone)));
        trunk.windows(2).for_each(|pair| _ = self.align(pair[0], pair[1], Vec3::Y));
        self.align("head", "", Vec3::Y)
    }

    /// `bend` is the way that its lower bone swings.
    fn straighten_limb(
        &mut self,
        [upper, lower, end]: [String; 3],
        along: Vec3,
        bend: Vec3,
    ) -> Option<()> {
        self.point(&upper, &lower, along)?;
        let posed = (self.place(&end)? - self.place(&lower)?).try_normalize()?.reject_from(along);
        if posed.length() > BENT_DEGREES.to_radians().sin() {
            let (node, roll) =
                (self.bones[&upper], posed.cross(bend).dot(along).atan2(posed.dot(bend)));
            let rolled = Quat::from_axis_angle(along, roll) * self.pose.turned(self.model, node);
            self.pose.set_turned(self.model, node, rolled);
        }
        for (bone, next) in [(&upper, &lower), (&lower, &end)] {
            self.align(bone, next, along);
            self.point(bone, next, along);
        }
        Some(())
    }

    /// A bone with no `next` is taken to run along the same one of its axes as its parent does.
    fn point(&mut self, bone: &str, next: &str, direction: Vec3) -> Option<()> {
        let node = *self.bones.get(bone)?;
        let like_parent =
            self.pose.turned(self.model, node) * nearest_axis(self.pose.nodes[node].position);
        let from =
            self.place(next).zip(self.place(bone)).map_or(like_parent, |(next, own)| next - own);
        swing(self.model, self.pose, node, from, direction);
        Some(())
    }

    fn align(&mut self, bone: &str, next: &str, direction: Vec3) -> Option<()> {
        self.point(bone, next, direction)?;
        self.snap(self.bones[bone]);
        Some(())
    }

    fn snap(&mut self, node: usize) {
        let turned = self.pose.turned(self.model, node);
        let y = nearest_axis(turned * Vec3::Y);
        let x = nearest_axis((turned * Vec3::X).reject_from_normalized(y));
        self.pose.set_turned(self.model, node, frame(x, y));
    }
}
