//! Separates a clip's travel over the ground from the rest of its motion.

use std::sync::Arc;

use glam::Vec3;

use super::Pose;
use crate::asset::{Channel, Clip, KeyInterpolation, Model, Track};
use crate::budget::Reservation;
use crate::diagnostic::Result;

/// The path is the hips' mean over this many seconds to either side, so their sway stays in the clip.
const SMOOTHING_SECONDS: f32 = 0.5;
const SMOOTHING_TAPS: i32 = 15;

/// The clip played on the spot, with what was taken out as its `root_path`.
pub fn in_place(clip: &Clip, model: &Model) -> Result<Clip> {
    let mut travels = vec![false; model.nodes.len()];
    for track in &clip.tracks {
        if let Channel::Position(node) = track.channel {
            travels[node] = true;
        }
    }
    // MMD moves its feet's goals apart from its body, so there may be several.
    let is_root =
        |&node: &usize| travels[node] && !model.lineage(node).skip(1).any(|one| travels[one]);
    let roots = Vec::from_iter((0..model.nodes.len()).filter(is_root));
    let mut made = Clip {
        name: clip.name.clone(),
        seconds: clip.seconds,
        tracks: clip.tracks.clone(),
        ..Clip::default()
    };
    let hips = model.bones().and_then(|bones| bones.get("hips").copied());
    let Some(anchor) = hips.or(roots.first().copied()) else { return Ok(made) };

    let times: Arc<[f32]> = clip.sample_times()?.into();
    made.reservation = Reservation::new(times.len() * (roots.len() + 1) * size_of::<glam::Vec4>())?;
    let track = |node, values: Vec<Vec3>| Track {
        channel: Channel::Position(node),
        interpolation: KeyInterpolation::Linear,
        times: times.clone(),
        values: values.into_iter().map(|value| value.extend(0.0)).collect(),
    };
    // The path needs every offset before any root can move, so each time is visited twice. Only
    // the few tracks that place the anchor and the roots are sampled.
    let mut mask = vec![false; model.nodes.len()];
    for &node in roots.iter().chain([&anchor]) {
        model.lineage(node).for_each(|above| mask[above] = true);
    }
    let pose_at = |time: f32| {
        let mut pose = Pose::rest(model);
        pose.overlay(clip, time, 1.0, Some(&mask));
        pose
    };
    let at_rest = Pose::rest(model).origin(model, anchor);
    let offset = |&time: &f32| (pose_at(time).origin(model, anchor) - at_rest).with_y(0.0);
    let offsets = track(anchor, times.iter().map(offset).collect());
    let path = Vec::from_iter(times.iter().map(|&time| smoothed(&offsets, time, clip.seconds)));

    let mut positions = vec![Vec::new(); roots.len()];
    for (&time, &offset) in times.iter().zip(&path) {
        let mut pose = pose_at(time);
        for (&root, keys) in roots.iter().zip(&mut positions) {
            pose.translate(model, root, -offset);
            keys.push(pose.nodes[root].position);
        }
    }
    made.tracks.retain(|one| !matches!(one.channel, Channel::Position(node) if is_root(&node)));
    made.tracks.extend(roots.iter().zip(positions).map(|(&root, keys)| track(root, keys)));
    made.root_path = Some(track(anchor, path));
    Ok(made)
}

/// Past its ends the track is mirrored through its end points, which so keep their places.
fn smoothed(track: &Track, time: f32, seconds: f32) -> Vec3 {
    let extended = |time: f32| {
        let end = time.clamp(0.0, seconds);
        2.0 * track.sample(end) - track.sample(2.0 * end - time)
    };
    let step = SMOOTHING_SECONDS.min(seconds) / SMOOTHING_TAPS as f32;
    let taps =
        (-SMOOTHING_TAPS..=SMOOTHING_TAPS).map(|tap| extended(time + tap as f32 * step).truncate());
    taps.sum::<Vec3>() / (2 * SMOOTHING_TAPS + 1) as f32
}
