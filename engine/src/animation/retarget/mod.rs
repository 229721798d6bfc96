//! Makes one file's clip into a clip for another's model.

pub mod mmd_binding;
pub mod mmd_skeleton;

use glam::Vec4;

use super::Pose;
use super::humanoid::{Humanoid, Stance};
use crate::asset::{AnimatedProperty, Channel, Clip, Model, Origin, Track};
use crate::diagnostic::{Result, ensure, fault, listed};

pub fn retarget(clip: &Clip, source: &Model, target: &Model) -> Result<Clip> {
    if source.origin == Origin::MmdMotion {
        return of_mmd_motion(clip, source, target);
    }
    let namesakes: Vec<Option<usize>> = source
        .nodes
        .iter()
        .map(|node| {
            let bare = |name| str::rsplit(name, ':').next();
            let mut named = target.nodes.iter().enumerate().filter(|(_, counterpart)| {
                !node.name.is_empty() && bare(&counterpart.name) == bare(&node.name)
            });
            // A bone and the mesh that it carries often share a name.
            let alike = named.clone().find(|(_, counterpart)| {
                counterpart.primitives.is_empty() == node.primitives.is_empty()
            });
            alike.or(named.next()).map(|found| found.0)
        })
        .collect();
    let is_same = is_same_skeleton(clip, source, target, &namesakes);
    let humanoids =
        Humanoid::performing(source, clip).zip(Humanoid::of(target)).filter(|_| !is_same);
    let mut made = match &humanoids {
        Some((from, to)) => between_humanoids(clip, from, to)?,
        None => Clip::default(),
    };

    // What moves a humanoid's bones is in their keys already.
    let is_baked = |node: usize| {
        humanoids
            .iter()
            .flat_map(|(_, to)| to.bones.values())
            .any(|&bone| target.is_at_or_below(bone, node))
    };
    for track in &clip.tracks {
        let namesake = |node: usize| namesakes[node].filter(|&counterpart| !is_baked(counterpart));
        let mut add = |channel| made.tracks.push(Track { channel, ..track.clone() });
        match track.channel {
            Channel::Position(node) if !is_same => {
                made.tracks.extend(namesake(node).map(|counterpart| {
                    // Keeps the target's proportions: it moves from its own rest as far as the source does.
                    track.shifted(
                        counterpart,
                        target.nodes[counterpart].rest.position - source.nodes[node].rest.position,
                    )
                }))
            }
            Channel::Position(node) => {
                namesake(node).map(Channel::Position).into_iter().for_each(add)
            }
            Channel::Rotation(node) => {
                namesake(node).map(Channel::Rotation).into_iter().for_each(add)
            }
            Channel::Scale(node) => namesake(node).map(Channel::Scale).into_iter().for_each(add),
            Channel::Morph(morph) => {
                target.morphs_named(&source.morphs[morph].name).map(Channel::Morph).for_each(add)
            }
            Channel::Expression(one) => target
                .expression_named(&source.rig.expressions[one].name)
                .map(Channel::Expression)
                .into_iter()
                .for_each(add),
            Channel::Gaze => add(Channel::Gaze),
            Channel::Angles(_)
            | Channel::Ik(_)
            | Channel::Lens
            | Channel::LightColor
            | Channel::Property(_) => {}
        }
    }
    let mut moved: Vec<&str> = clip
        .tracks
        .iter()
        .filter_map(|track| Some(&*source.nodes[track.channel.node()?].name))
        .collect();
    moved.dedup();
    ensure!(
        !made.tracks.is_empty() || moved.is_empty(),
        "'{}' moves nothing that '{}' has, and they are not both humanoids; name the model's bones as it does, or give `bones`: {}",
        source.name,
        target.name,
        listed(&moved)
    );
    Ok(Clip { name: clip.name.clone(), seconds: clip.seconds, ..made })
}

/// Whether most of what the clip moves has a namesake that sits in the same place on its parent.
fn is_same_skeleton(
    clip: &Clip,
    source: &Model,
    target: &Model,
    namesakes: &[Option<usize>],
) -> bool {
    let moved = || clip.tracks.iter().filter_map(|track| track.channel.node());
    let is_alike = |&node: &usize| {
        let place = source.nodes[node].rest.position;
        namesakes[node].is_some_and(|counterpart| {
            target.nodes[counterpart].rest.position.distance(place) <= 0.01 * place.length() + 1e-5
        })
    };
    5 * moved().filter(is_alike).count() >= 4 * moved().count()
}

/// Any other humanoid gets it by way of an MMD skeleton, on which its IK is solved.
fn of_mmd_motion(clip: &Clip, motion: &Model, target: &Model) -> Result<Clip> {
    if target.origin == Origin::MmdModel {
        return mmd_binding::bind(clip, motion, target, target);
    }
    let no_body = || {
        fault!(
            "'{}' is for an MMD model or a humanoid, and '{}' is neither",
            motion.name,
            target.name
        )
    };
    let body = Humanoid::of(target).ok_or_else(no_body)?;
    let standard_skeleton = mmd_skeleton::standard_skeleton(&body)?;
    let mut bound = mmd_binding::bind(clip, motion, &standard_skeleton, target)?;
    let is_for_target = |track: &mut Track| {
        matches!(
            track.channel,
            Channel::Morph(_)
                | Channel::Expression(_)
                | Channel::Property(AnimatedProperty::Visible)
        )
    };
    let direct: Vec<Track> = bound.tracks.extract_if(.., is_for_target).collect();
    let mut made = match bound.tracks.is_empty() {
        true => Clip::default(),
        false => between_humanoids(
            &bound,
            &Humanoid::of(&standard_skeleton).ok_or_else(no_body)?,
            &body,
        )?,
    };
    for track in direct {
        // Several meshes may have a morph of one name.
        let channels = match track.channel {
            Channel::Morph(first) => {
                target.morphs_named(&target.morphs[first].name).map(Channel::Morph).collect()
            }
            other => vec![other],
        };
        made.tracks.extend(channels.into_iter().map(|channel| Track { channel, ..track.clone() }));
    }
    Ok(Clip { name: bound.name, seconds: bound.seconds, ..made })
}

fn between_humanoids(clip: &Clip, from: &Humanoid, to: &Humanoid) -> Result<Clip> {
    let mut baked = to.bake(&clip.sample_times()?, |time| {
        let mut pose = Pose::at(from.model, clip, time);
        from.model.rig.mmd.before_physics(from.model, &mut pose);
        let (travel, feet) = (from.travel(&pose), from.footprints(&pose));
        Stance { travel, feet, turns: move |bone: &str, _| from.turn(&pose, bone) }
    })?;

    // A bone that the clip leaves alone is left to the layers below.
    let is_keyed = |node: usize| {
        let mut counterpart = to
            .bones
            .iter()
            .filter(|bone| *bone.1 == node)
            .filter_map(|bone| from.bones.get(bone.0));
        counterpart.any(|&bone| clip.tracks.iter().any(|track| track.channel.node() == Some(bone)))
    };
    baked.tracks.retain(|track| {
        let Some(node) = track.channel.node() else { return true };
        let rest = to.model.nodes[node].rest;
        let is_at_rest = |value: &Vec4| match track.channel {
            Channel::Rotation(_) => value.dot(rest.rotation.into()).abs() > 1.0 - 1e-6,
            _ => value.truncate().abs_diff_eq(rest.position, 1e-5),
        };
        is_keyed(node) || !track.values.iter().all(is_at_rest)
    });
    Ok(baked)
}
