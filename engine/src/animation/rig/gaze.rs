//! Turns the eyes.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use glam::{EulerRot, Quat, Vec3};

use crate::animation::Pose;
use crate::asset::Model;
use crate::asset::model::mmd_rig::Step;
use crate::asset::model::rig::{GazeRange, LookAt};

/// The ranges for a file that gives none. Drawn eyes are large and shallow, so they turn only a little.
const INNER: GazeRange = GazeRange { input: 45.0, output: 10.0 };
const OUTER: GazeRange = GazeRange { input: 45.0, output: 15.0 };
const VERTICAL: GazeRange = GazeRange { input: 40.0, output: 10.0 };

/// A model's head, and its left and right eyes.
#[derive(Clone, Copy)]
pub struct GazeBones {
    head: usize,
    eyes: [Option<usize>; 2],
    look_at: LookAt,
    /// The direction that the head faces at rest, as a turn from +Z.
    facing: Quat,
    /// The head's rotation at rest, in the model's space.
    head_at_rest: Quat,
    /// The rotations at rest of each eye's parent and of the eye itself.
    eyes_at_rest: [[Quat; 2]; 2],
}

impl GazeBones {
    /// Finds the bones, unless the model's eyes cannot move.
    pub fn of(model: &Model, bones: &BTreeMap<String, usize>) -> Option<Self> {
        let bone = |name: &str| bones.get(name).copied();
        let (head, eyes) = (bone("head")?, ["leftEye", "rightEye"].map(bone));
        if model.rig.look_at.is_none() && eyes == [None; 2] {
            return None;
        }
        let rest = Pose::rest(model);
        let (look_at, facing) = match model.rig.look_at {
            Some(look_at) => (look_at, Quat::IDENTITY),
            None => Self::default_look_at(model, &rest, head, eyes),
        };
        let at_rest = |eye| [rest.parent_turned(model, eye), rest.turned(model, eye)];
        let eyes_at_rest = eyes.map(|eye| eye.map(at_rest).unwrap_or_default());
        Some(Self {
            head,
            eyes,
            look_at,
            facing,
            head_at_rest: rest.turned(model, head),
            eyes_at_rest,
        })
    }

    /// The eyes' ranges for a file that gives none, and the direction that the head faces at rest.
    fn default_look_at(
        model: &Model,
        rest: &Pose,
        head: usize,
        eyes: [Option<usize>; 2],
    ) -> (LookAt, Quat) {
        let place = |eye| rest.origin(model, eye);
        let [left, right] = eyes.map(|eye| eye.map(place));
        let (between, across) = match left.zip(right) {
            Some((left, right)) => (left.midpoint(right), left - right),
            None => (left.or(right).unwrap_or_default(), Vec3::X),
        };
        let quarter_turns = (across.z.atan2(across.x) / FRAC_PI_2).round();
        let ranges = LookAt {
            turns_bones: true,
            offset: rest.placed(model, head).inverse().transform_point3(between),
            inner: INNER,
            outer: OUTER,
            down: VERTICAL,
            up: VERTICAL,
        };
        (ranges, Quat::from_rotation_y(-quarter_turns * FRAC_PI_2))
    }
}

/// Turns the eyes towards `target`, in the model's space, or else as the pose's own gaze says.
pub fn look(model: &Model, bones: &GazeBones, pose: &mut Pose, target: Option<Vec3>) {
    if target.is_none() && pose.gaze == Quat::IDENTITY {
        return;
    }
    let GazeBones { head, look_at: eyes, facing, .. } = *bones;
    let ahead = match target {
        None => pose.gaze * Vec3::Z,
        Some(target) => {
            let from_eyes = target - pose.placed(model, head).transform_point3(eyes.offset);
            facing.inverse() * bones.head_at_rest * pose.turned(model, head).inverse() * from_eyes
        }
    };
    let Some(ahead) = ahead.try_normalize() else { return };
    let (left, down) = (ahead.x.atan2(ahead.z), -ahead.y.clamp(-1.0, 1.0).asin());
    let mapped = |range: GazeRange, angle: f32| {
        (angle.to_degrees() / range.input).clamp(0.0, 1.0) * range.output
    };
    if !eyes.turns_bones {
        let directions = [
            ("lookLeft", eyes.outer, left),
            ("lookRight", eyes.outer, -left),
            ("lookDown", eyes.down, down),
            ("lookUp", eyes.up, -down),
        ];
        for (name, range, angle) in directions {
            if let Some(expression) = model.expression_named(name) {
                pose.expressions[expression] = mapped(range, angle);
            }
        }
        return;
    }
    let ranges = [(eyes.outer, eyes.inner), (eyes.inner, eyes.outer)];
    for ((eye, [parent_at_rest, at_rest]), (leftwards, rightwards)) in
        bones.eyes.into_iter().zip(bones.eyes_at_rest).zip(ranges)
    {
        let Some(eye) = eye else { continue };
        // MMD's eyes take on the turn of one bone for both, by which a motion would pull them aside.
        for step in model.rig.mmd.steps.iter().flatten() {
            if let Step::Append { node, source, .. } = *step
                && node == eye
                && !model.is_at_or_below(head, source)
                && !bones.eyes.contains(&Some(source))
            {
                pose.nodes[source].rotation = model.nodes[source].rest.rotation;
            }
        }
        let yaw = mapped(leftwards, left) - mapped(rightwards, -left);
        let pitch = mapped(eyes.down, down) - mapped(eyes.up, -down);
        let turn = Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), 0.0);
        let turn = facing * turn * facing.inverse();
        pose.nodes[eye].rotation = parent_at_rest.inverse() * turn * at_rest;
    }
}
