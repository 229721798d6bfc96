//! A model's skeleton as a human one, whatever its bones' names, axes and rest pose.

mod feet;
mod saved_pose;
mod straighten;

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, Vec4};

use self::feet::Footprint;
use super::Pose;
use super::two_bone_ik::Limb;
use crate::asset::model::rig::Bones;
use crate::asset::{Channel, Clip, KeyInterpolation, Model, Origin, Track};
use crate::budget::Reservation;
use crate::diagnostic::Result;

pub const SIDES: [(&str, f32); 2] = [("left", 1.0), ("right", -1.0)];

/// A limb that rests nearer than this to the T-pose is taken to be built that way.
const BUILT_SO_DEGREES: f32 = 15.0;

const HIPS_OVER_LEGS: f32 = 1.06;

/// A humanoid's "common space" has +Y up and the body facing +Z.
pub struct Humanoid<'a> {
    pub model: &'a Model,
    pub bones: Bones,
    hips: usize,
    /// The node that takes the hips' travel. MMD hangs the spine beside the hips, so there it is above both.
    carrier: usize,
    t_pose: Pose,
    /// The rotation from the model's space to the common one.
    facing: Quat,
    /// The point that stands for the hips, in their own space.
    pelvis: Vec3,
    /// That point in the model's space, as is its height above the ground.
    hips_at_rest: Vec3,
    hips_height: f32,
}

/// One moment of a humanoid's motion, in terms that fit any other.
pub struct Stance<Turns> {
    /// As [`Humanoid::travel`] gives it.
    pub travel: Vec3,
    /// From a bone and its parent's turn to its own. A bone with none follows its parent.
    pub turns: Turns,
    /// The left and the right. A foot with none goes where its leg takes it.
    pub feet: [Option<Footprint>; 2],
}

impl<'a> Humanoid<'a> {
    pub fn of(model: &'a Model) -> Option<Self> {
        Self::new(model, None)
    }

    /// The skeleton that one of a file's clips is measured against.
    pub fn performing(model: &'a Model, clip: &Clip) -> Option<Self> {
        Self::new(
            model,
            Some(clip).filter(|_| model.skins.is_empty() && model.origin == Origin::Gltf),
        )
    }

    /// With a clip, the nodes' own pose is not trusted.
    fn new(model: &'a Model, clip: Option<&Clip>) -> Option<Self> {
        let bones = model.bones()?;
        let (hips, mut t_pose) = (*bones.get("hips")?, Pose::rest(model));
        clip.and_then(|clip| saved_pose::stand_up(model, &bones, clip, &mut t_pose));
        let place = |pose: &Pose, bone: &str| pose.bone_origin(model, &bones, bone);
        let spine = bones.get("spine").copied().unwrap_or(hips);
        let carrier = model.lineage(hips).find(|&node| model.is_at_or_below(spine, node));
        let (carrier, mut hips_at_rest) = (carrier.unwrap_or(hips), place(&t_pose, "hips")?);
        if let Some(leg) =
            place(&t_pose, "leftUpperLeg").filter(|_| model.origin == Origin::MmdModel)
        {
            // Its bone for them is up at the waist.
            hips_at_rest.y = hips_at_rest.y.min(HIPS_OVER_LEGS * leg.y);
        }
        let pelvis = t_pose.placed(model, hips).inverse().transform_point3(hips_at_rest);
        let pelvis = if pelvis.is_finite() { pelvis } else { Vec3::ZERO };
        let across = place(&t_pose, "leftUpperArm").zip(place(&t_pose, "rightUpperArm"));
        let across = across.map_or(Vec3::X, |(left, right)| left - right);
        let facing =
            Quat::from_rotation_y((across.z.atan2(across.x) / FRAC_PI_2).round() * FRAC_PI_2);
        let feet = SIDES.iter().filter_map(|(side, _)| place(&t_pose, &format!("{side}Foot")));
        let ground = feet.fold(0.0, |lowest, foot| foot.y.min(lowest));
        let ground =
            clip.and_then(|clip| saved_pose::ground(model, &bones, clip)).unwrap_or(ground);

        for (side, outwards) in SIDES {
            let arm = (["UpperArm", "LowerArm", "Hand"], Vec3::X * outwards);
            for (chain, direction) in [arm, (["UpperLeg", "LowerLeg", "Foot"], Vec3::NEG_Y)] {
                for pair in chain.map(|bone| format!("{side}{bone}")).windows(2) {
                    let ends = place(&t_pose, &pair[0]).zip(place(&t_pose, &pair[1]));
                    let Some(now) = ends.and_then(|(from, to)| (to - from).try_normalize()) else {
                        continue;
                    };
                    let (node, wanted) = (bones[&pair[0]], facing.inverse() * direction);
                    if now.angle_between(wanted).to_degrees() > BUILT_SO_DEGREES {
                        let turned =
                            Quat::from_rotation_arc(now, wanted) * t_pose.turned(model, node);
                        t_pose.set_turned(model, node, turned);
                    }
                }
            }
        }
        let hips_height = (hips_at_rest.y - ground).max(1e-6);
        Some(Self {
            model,
            bones,
            hips,
            carrier,
            t_pose,
            facing,
            pelvis,
            hips_at_rest,
            hips_height,
        })
    }

    /// Where a bone is in the T-pose, in the common space, from the ground under the hips.
    pub fn joint(&self, bone: &str) -> Option<Vec3> {
        let place = self.t_pose.bone_origin(self.model, &self.bones, bone)?;
        Some(self.facing * (place - self.hips_at_rest) + Vec3::Y * self.hips_height)
    }

    /// How far a bone has turned from the T-pose, in the common space.
    pub fn turn(&self, pose: &Pose, bone: &str) -> Option<Quat> {
        let node = *self.bones.get(bone)?;
        let turn = pose.turned(self.model, node) * self.t_pose.turned(self.model, node).inverse();
        Some(self.facing * turn * self.facing.inverse())
    }

    /// How far the hips have moved, in the common space and in their own heights.
    pub fn travel(&self, pose: &Pose) -> Vec3 {
        let hips = pose.placed(self.model, self.hips).transform_point3(self.pelvis);
        self.facing * (hips - self.hips_at_rest) / self.hips_height
    }

    /// The way that it faces, in the model's space.
    pub fn ahead(&self) -> Vec3 {
        self.facing.inverse() * Vec3::Z
    }

    /// None unless each of the bones hangs from the one before.
    pub fn limb(&self, bones: [String; 3]) -> Option<Limb> {
        let [root, middle, tip] = bones.map(|bone| self.bones.get(&bone).copied());
        let limb = Limb { root: root?, middle: middle?, tip: tip? };
        (self.model.is_below(limb.tip, limb.middle) && self.model.is_below(limb.middle, limb.root))
            .then_some(limb)
    }

    fn move_hips(&self, pose: &mut Pose, by: Vec3) {
        pose.translate(self.model, self.carrier, by);
    }

    /// A clip with a key at each of `times`.
    pub fn bake<Turns: Fn(&str, Quat) -> Option<Quat>>(
        &self,
        times: &[f32],
        stance: impl Fn(f32) -> Stance<Turns>,
    ) -> Result<Clip> {
        let reservation =
            Reservation::new(times.len() * (self.bones.len() + 1) * size_of::<Quat>())?;
        let model = self.model;
        let mut bones: Vec<(usize, &str)> =
            self.bones.iter().map(|(bone, &node)| (node, &**bone)).collect();
        bones.sort_unstable();
        let (mut rotations, mut positions) = (vec![Vec::new(); bones.len()], Vec::new());
        for &time in times {
            let (Stance { travel, turns, feet }, mut pose) = (stance(time), self.t_pose.clone());
            for &(node, bone) in &bones {
                let inherited = self.turn(&pose, bone).unwrap_or_default();
                if let Some(turn) = turns(bone, inherited) {
                    let turned = self.facing.inverse()
                        * turn
                        * self.facing
                        * self.t_pose.turned(model, node);
                    pose.set_turned(model, node, turned);
                }
            }
            let left = self.facing.inverse() * (travel - self.travel(&pose)) * self.hips_height;
            self.move_hips(&mut pose, left);
            self.plant_feet(&mut pose, feet);
            for (bone, keys) in bones.iter().zip(&mut rotations) {
                keys.push(pose.nodes[bone.0].rotation.into());
            }
            positions.push(pose.nodes[self.carrier].position.extend(0.0));
        }
        let channels = bones
            .iter()
            .map(|bone| Channel::Rotation(bone.0))
            .chain([Channel::Position(self.carrier)]);
        let times: std::sync::Arc<[f32]> = times.into();
        let tracks =
            channels.zip(rotations.into_iter().chain([positions])).map(|(channel, values)| Track {
                channel,
                interpolation: KeyInterpolation::Linear,
                times: times.clone(),
                values: values.into(),
            });
        // IK would pull the limbs back to goals that nothing moves.
        let chains = model.rig.mmd.chains().filter(|chain| {
            chain.links.iter().any(|link| bones.iter().any(|bone| bone.0 == link.node))
        });
        let switches = chains.map(|chain| Track {
            channel: Channel::Ik(chain.goal),
            interpolation: KeyInterpolation::Step,
            times: [0.0].into(),
            values: [Vec4::ZERO].into(),
        });
        Ok(Clip {
            name: String::new(),
            seconds: times.last().copied().unwrap_or(0.0),
            tracks: tracks
                .chain(switches)
                .filter(|track| track.values.iter().all(|value| value.is_finite()))
                .collect(),
            root_path: None,
            reservation,
        })
    }
}
