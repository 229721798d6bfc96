//! Each take as a clip. ufbx bakes its layers, pivots and curves into linear keys.

use std::sync::Arc;

use glam::Vec4;

use super::{allocator, damaged, rotation, vector};
use crate::asset::{Channel, Clip, KeyInterpolation, Track};
use crate::budget::Reservation;
use crate::diagnostic::{Result, ensure};

/// Mixamo gives every take this name.
const UNNAMED: &str = "mixamo.com";

fn track(channel: Channel, keys: impl Iterator<Item = (f64, Vec4)>) -> Option<Track> {
    let (times, values): (Vec<f32>, Vec<Vec4>) =
        keys.map(|(time, value)| (time as f32, value)).unzip();
    (!times.is_empty()).then(|| Track {
        channel,
        interpolation: KeyInterpolation::Linear,
        times: times.into(),
        values: values.into(),
    })
}

fn vectors(keys: &[ufbx::BakedVec3], scale: f32) -> impl Iterator<Item = (f64, Vec4)> {
    keys.iter().map(move |key| (key.time, vector(key.value).extend(0.0) * scale))
}

/// `channels` has the element of each of the model's morphs. `title` names a take that has no name of its own.
pub fn read(
    scene: &ufbx::Scene,
    places: &[usize],
    channels: &[u32],
    title: &str,
) -> Result<Vec<Arc<Clip>>> {
    let mut clips = Vec::new();
    // Keys on the file's own frames are exact there.
    let frame_rate =
        Some(scene.settings.frames_per_second).filter(|rate| (1.0..=240.0).contains(rate));
    let resample_rate = frame_rate.map_or(30.0, |rate| rate * (29.0 / rate).ceil());
    for take in &scene.anim_stacks {
        let name = Some(&*take.element.name).filter(|&name| name != UNNAMED).unwrap_or(title);
        let options = ufbx::BakeOpts {
            temp_allocator: allocator(),
            result_allocator: allocator(),
            trim_start_time: true,
            resample_rate,
            ..Default::default()
        };
        let baked = ufbx::bake_anim(scene, &take.anim, options)
            .map_err(|error| damaged(error).within(format_args!("take '{name}'")))?;
        let mut tracks = Vec::new();
        for node in &baked.nodes {
            let place = places[node.typed_id as usize];
            tracks.extend(track(Channel::Position(place), vectors(&node.translation_keys, 1.0)));
            tracks.extend(track(
                Channel::Rotation(place),
                node.rotation_keys.iter().map(|key| (key.time, rotation(key.value).into())),
            ));
            tracks.extend(track(Channel::Scale(place), vectors(&node.scale_keys, 1.0)));
        }
        for element in &baked.elements {
            let Some(percent) = element.props.iter().find(|one| &*one.name == "DeformPercent")
            else {
                continue;
            };
            let morphs = (0..channels.len()).filter(|&morph| channels[morph] == element.element_id);
            tracks
                .extend(morphs.filter_map(|morph| {
                    track(Channel::Morph(morph), vectors(&percent.keys, 0.01))
                }));
        }
        let is_sound = |track: &Track| {
            track.times.is_sorted()
                && track.times.iter().all(|time| time.is_finite())
                && track.values.iter().all(|value| value.is_finite())
        };
        ensure!(
            tracks.iter().all(is_sound),
            "take '{name}': a key is not a finite number; export it again"
        );
        let last = tracks.iter().filter_map(|track| track.times.last().copied()).reduce(f32::max);
        // Exporters add empty takes, which would otherwise be the ones that play by default.
        let Some(last) = last else { continue };
        let seconds = Some(baked.playback_duration as f32)
            .filter(|&declared| declared > 0.0)
            .map_or(last, |declared| declared.min(last))
            .max(0.0);
        let reservation = Reservation::new(
            tracks
                .iter()
                .map(|track| size_of_val(&*track.values) + size_of_val(&*track.times))
                .sum(),
        )?;
        clips.push(Arc::new(Clip {
            name: name.into(),
            seconds,
            tracks,
            reservation,
            root_path: None,
        }));
    }
    Ok(clips)
}
