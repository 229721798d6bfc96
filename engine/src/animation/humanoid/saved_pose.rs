//! A file of clips has no skin to define its rest pose. Its nodes hold whichever pose it was saved in, so the
//! skeleton is stood upright over the origin before its keys are measured from there.

use glam::{Mat3, Quat, Vec3};

use super::BUILT_SO_DEGREES;
use super::straighten::{flat_foot, is_mid_motion, straighten};
use crate::animation::Pose;
use crate::animation::two_bone_ik::rotate;
use crate::asset::model::rig::Bones;
use crate::asset::{Channel, Clip, Model};

/// The height of the hips over that of the hips above the ankles.
const WITH_FEET: f32 = 1.08;
/// Over the height of the hips above the ankles. Ankles that stay higher than this never touch the ground.
const MAX_ANKLE_HEIGHT: f32 = 0.16;
/// Hips that rest nearer than this to where they would stand, in their own heights, are taken to stand there.
const STANDING_TOLERANCE: f32 = 0.12;

/// The height of the hips when the legs are straight.
fn standing_height(model: &Model, bones: &Bones) -> Option<f32> {
    let rest = Pose::rest(model);
    let [hips, left, right, knee, ankle] =
        ["hips", "leftUpperLeg", "rightUpperLeg", "leftLowerLeg", "leftFoot"]
            .map(|bone| rest.bone_origin(model, bones, bone));
    Some(
        WITH_FEET
            * (hips?.distance(left?.midpoint(right?))
                + left?.distance(knee?)
                + knee?.distance(ankle?)),
    )
}

/// 0, if the clip moves the hips about a floor at that height. Some files have their hips at the origin instead.
pub fn ground(model: &Model, bones: &Bones, clip: &Clip) -> Option<f32> {
    let hips = *bones.get("hips")?;
    let moves_hips = |node| model.is_at_or_below(hips, node);
    clip.tracks
        .iter()
        .find(|track| matches!(track.channel, Channel::Position(node) if moves_hips(node)))?;
    let height_at = |share: f32| Pose::at(model, clip, share * clip.seconds).origin(model, hips).y;
    // Lying down is as low as a tenth of the height, whereas hips about the origin mostly sink below it.
    (height_at(0.0) + height_at(0.5) + height_at(1.0) > 0.25 * standing_height(model, bones)?)
        .then_some(0.0)
}

/// Turns a bone in the model's space, unless the turn is slight.
fn turn(model: &Model, pose: &mut Pose, node: usize, by: Quat) {
    if by.angle_between(Quat::IDENTITY).to_degrees() > BUILT_SO_DEGREES {
        rotate(model, pose, node, by);
    }
}

fn turn_upright(model: &Model, bones: &Bones, pose: &mut Pose) -> Option<()> {
    let hips = *bones.get("hips")?;
    let at = |pose: &Pose, bone: &str| pose.bone_origin(model, bones, bone);
    let (left, right) = (at(pose, "leftUpperLeg")?, at(pose, "rightUpperLeg")?);
    let across = (left - right).try_normalize()?;
    let above = at(pose, "chest").or(at(pose, "head"))?;
    let up = (above - left.midpoint(right)).reject_from(across).try_normalize()?;
    // An upright body that faces along an axis was built to face that way.
    let along_axis = [Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
        .into_iter()
        .find(|axis| axis.dot(across).min(up.y) > 0.98)
        .unwrap_or(Vec3::X);
    let frame = |across: Vec3, up| Quat::from_mat3(&Mat3::from_cols(across, up, across.cross(up)));
    turn(model, pose, hips, frame(along_axis, Vec3::Y) * frame(across, up).inverse());
    let trunk = Vec::from_iter(
        ["chest", "upperChest", "neck"].into_iter().filter(|&bone| bones.contains_key(bone)),
    );
    for pair in trunk.windows(2) {
        let direction = (at(pose, pair[1])? - at(pose, pair[0])?).normalize_or(Vec3::Y);
        turn(model, pose, bones[pair[0]], Quat::from_rotation_arc(direction, Vec3::Y));
    }
    Some(())
}

pub fn stand_up(model: &Model, bones: &Bones, clip: &Clip, pose: &mut Pose) -> Option<()> {
    let hips = *bones.get("hips")?;
    if is_mid_motion(model, bones) {
        let (ankle_height, instep) = flat_foot(model, bones, clip)?;
        straighten(model, bones, pose, instep)?;
        let leg = pose.origin(model, hips).y - pose.bone_origin(model, bones, "leftFoot")?.y;
        let height =
            ground(model, bones, clip)? + leg + ankle_height.min(MAX_ANKLE_HEIGHT * leg).max(0.0);
        pose.translate(model, hips, Vec3::Y * height - pose.origin(model, hips));
        return Some(());
    }
    turn_upright(model, bones, pose);
    let standing = Vec3::Y * (ground(model, bones, clip)? + standing_height(model, bones)?);
    let shift = standing - pose.bone_origin(model, bones, "hips")?;
    if shift.length() > STANDING_TOLERANCE * standing.y {
        pose.translate(model, hips, shift);
    }
    Some(())
}
