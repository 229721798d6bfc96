//! The clip for a humanoid that brings none: standing at ease, breathing and blinking.

use std::f32::consts::TAU;

use glam::{EulerRot, Quat, Vec3, Vec4};

use super::humanoid::{Humanoid, SIDES, Stance};
use crate::asset::{Channel, Clip, KeyInterpolation, Track};
use crate::diagnostic::Result;

const SECONDS: f32 = 8.0;
const KEYS: usize = 64;
const BREATHS: f32 = 2.0;
const BLINKS_AT: [f32; 3] = [1.7, 5.2, 5.6];
/// Seconds into a blink, and how far the lids are down. They fall faster than they rise.
const BLINK: [(f32, f32); 4] = [(0.0, 0.0), (0.06, 1.0), (0.09, 1.0), (0.22, 0.0)];

pub fn idle(humanoid: &Humanoid) -> Result<Clip> {
    let times: Vec<f32> = (0..=KEYS).map(|key| SECONDS * key as f32 / KEYS as f32).collect();
    let mut clip = humanoid.bake(&times, |time| {
        let phase = TAU * time / SECONDS;
        let travel = Vec3::X * SWAY_DEGREES.to_radians() * phase.sin();
        let turns = move |bone: &str, parent: Quat| {
            let [x, y, z] = bend(bone, phase).to_array().map(f32::to_radians);
            Some(parent * Quat::from_euler(EulerRot::ZYX, z, y, x))
        };
        Stance { travel, turns, feet: [None; 2] }
    })?;
    let blinks = BLINKS_AT
        .iter()
        .flat_map(|start| BLINK.map(|(time, lids)| (start + time, Vec4::splat(lids))));
    let (times, values): (Vec<f32>, Vec<Vec4>) = blinks.unzip();
    clip.tracks.extend(humanoid.model.expression_named("blink").map(|blink| Track {
        channel: Channel::Expression(blink),
        interpolation: KeyInterpolation::Linear,
        times: times.into(),
        values: values.into(),
    }));
    Ok(Clip { name: "idle".into(), ..clip })
}

/// How far the legs lean as the hips shift over the feet.
const SWAY_DEGREES: f32 = 0.7;

/// Degrees from the T-pose about x, then y, then z.
fn bend(bone: &str, phase: f32) -> Vec3 {
    let (sway, breath) = (phase.sin(), (BREATHS * phase).sin());
    let sided = SIDES.iter().find_map(|&(side, sign)| Some((bone.strip_prefix(side)?, sign)));
    let (part, side) = sided.unwrap_or((bone, 1.0));
    // For the left side. The arms trail the breath a little.
    let late_breath = (BREATHS * phase - 0.7).sin();
    let curl = |degrees: f32| [0.0, 0.0, -degrees];
    let [x, y, z] = match part {
        "spine" => [0.6 * breath, 1.2 * sway, 0.9 * sway],
        "chest" => [-1.4 * breath, 0.0, 0.0],
        "neck" => [1.0 + 0.6 * breath, 0.0, -0.5 * sway],
        "head" => [0.5 * late_breath, -3.0 * (phase + 0.3).sin(), -1.5 * (phase + 1.0).sin()],
        "Shoulder" => [0.0, 0.0, -3.0 + 0.9 * breath],
        "UpperArm" => [0.0, 2.0, -68.0 + 0.6 * late_breath],
        "LowerArm" => [0.0, -16.0 - 1.5 * late_breath, 0.0],
        "Hand" => [0.0, 0.0, -5.0],
        "UpperLeg" => [0.0, 5.0, -SWAY_DEGREES * sway * side],
        "Foot" => [0.0, 0.0, SWAY_DEGREES * sway * side],
        _ if part.starts_with("Thumb") => [0.0, 8.0, -6.0],
        _ if part.starts_with("Index") => curl(10.0),
        _ if part.starts_with("Middle") => curl(15.0),
        _ if part.starts_with("Ring") => curl(19.0),
        _ if part.starts_with("Little") => curl(22.0),
        _ => [0.0; 3],
    };
    Vec3::new(x, y * side, z * side)
}
