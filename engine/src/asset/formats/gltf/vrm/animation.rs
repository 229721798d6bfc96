//! VRM animation files, in which some nodes stand for expressions and for the gaze.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use super::{Reader, expressions};
use crate::asset::model::rig::Expression;
use crate::asset::{Channel, Clip, Rig, Track};
use crate::budget::Reservation;
use crate::diagnostic::Result;

/// Lists the expressions in `rig`, which has its bones, and leaves one clip that moves them.
pub fn read(reader: &Reader, holder: &Value, rig: &mut Rig, clips: &mut Vec<Clip>) -> Result<()> {
    let mut stand_ins: HashMap<usize, Vec<Channel>> = HashMap::new();
    for (name, described) in expressions::by_name(holder) {
        if let Some(node) = reader.node(&described["node"], "an expression") {
            stand_ins.entry(node).or_default().push(Channel::Expression(rig.expressions.len()));
            rig.expressions.push(Expression { name: name.into(), ..Default::default() });
        }
    }
    let gaze = reader.node(&holder["lookAt"]["node"], "the gaze");
    let bones: BTreeSet<usize> = rig.humanoid.values().copied().collect();
    let hips = rig.humanoid.get("hips").copied();

    clips.truncate(1);
    let Some(clip) = clips.first_mut() else { return Ok(()) };
    let max = clip.tracks.len().saturating_mul(stand_ins.values().map(Vec::len).max().unwrap_or(1));
    let _fits = Reservation::new(max.saturating_mul(size_of::<Track>()))?;
    let retarget = |track: &Track| {
        let channels = match track.channel {
            Channel::Position(node) if stand_ins.contains_key(&node) => stand_ins[&node].clone(),
            Channel::Rotation(node) if Some(node) == gaze => vec![Channel::Gaze],
            Channel::Position(node) if Some(node) == hips => vec![track.channel],
            Channel::Position(node) | Channel::Scale(node) if bones.contains(&node) => Vec::new(),
            other => vec![other],
        };
        channels.into_iter().map(|channel| Track { channel, ..track.clone() }).collect::<Vec<_>>()
    };
    clip.tracks = clip.tracks.iter().flat_map(retarget).collect();
    Ok(())
}
