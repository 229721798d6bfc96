//! Turns the eyes.

use glam::{EulerRot, Quat, Vec3};

use crate::asset::rig::GazeRange;
use crate::asset::{Model, Pose};

/// Towards `target`, in the model's space, or else as the pose's own gaze says.
pub fn look(model: &Model, rest: &Pose, pose: &mut Pose, target: Option<Vec3>) {
    let bone = |name: &str| model.rig.humanoid.get(name).copied();
    let (Some(eyes), Some(head)) = (&model.rig.look_at, bone("head")) else { return };
    let ahead = match target {
        None if pose.gaze == Quat::IDENTITY => return,
        None => pose.gaze * Vec3::Z,
        Some(target) => {
            let from_eyes = target - pose.placed(model, head).transform_point3(eyes.offset);
            rest.turned(model, head) * pose.turned(model, head).inverse() * from_eyes
        }
    };
    let Some(ahead) = ahead.try_normalize() else { return };
    let (left, down) = (ahead.x.atan2(ahead.z), -ahead.y.clamp(-1.0, 1.0).asin());
    let mapped = |range: GazeRange, angle: f32| {
        (angle.to_degrees() / range.input).clamp(0.0, 1.0) * range.output
    };
    if !eyes.turns_bones {
        let ways = [
            ("lookLeft", eyes.outer, left),
            ("lookRight", eyes.outer, -left),
            ("lookDown", eyes.down, down),
            ("lookUp", eyes.up, -down),
        ];
        for (name, range, angle) in ways {
            if let Some(expression) = model.expression_named(name) {
                pose.expressions[expression] = mapped(range, angle);
            }
        }
        return;
    }
    for (name, leftwards, rightwards) in
        [("leftEye", eyes.outer, eyes.inner), ("rightEye", eyes.inner, eyes.outer)]
    {
        let Some(eye) = bone(name) else { continue };
        let yaw = mapped(leftwards, left) - mapped(rightwards, -left);
        let pitch = mapped(eyes.down, down) - mapped(eyes.up, -down);
        let turn = Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), 0.0);
        pose.nodes[eye].rotation =
            rest.parent_turned(model, eye).inverse() * turn * rest.turned(model, eye);
    }
}
