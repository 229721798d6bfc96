//! A file's bones as nodes, and all that names them.

use glam::{Affine3A, Vec3};

use super::document::Document;
use super::names;
use crate::asset::model::mmd_rig::{MmdRig, MorphEffect, Step};
use crate::asset::model::rig::Expression;
use crate::asset::{Model, ModelNode, Morph, Skin, Transform};
use crate::diagnostic::{Result, ensure, fault};

const MAX_DEPTH: usize = 1024;
const MAX_IK_TURNS: u32 = 256;
/// The limit on nodes visited in solving every chain once: some fifty times what a dancer's takes at worst.
const MAX_IK_WORK: usize = 4_000_000;

/// Each bone's node and depth, so that a node is followed by its descendants.
fn order(file: &Document) -> Result<Vec<(usize, usize)>> {
    let (mut children, mut pending) = (vec![Vec::new(); file.bones.len()], Vec::new());
    for (bone, described) in file.bones.iter().enumerate().rev() {
        match described.parent.filter(|&parent| parent != bone) {
            Some(parent) => children[parent].push(bone),
            None => pending.push((bone, 1)),
        }
    }
    let (mut placed, mut next) = (vec![None; file.bones.len()], 0..);
    while let Some((bone, depth)) = pending.pop() {
        ensure!(
            depth <= MAX_DEPTH,
            "bone {bone}: it is more than {MAX_DEPTH} deep; shorten its chain"
        );
        placed[bone] = next.next().map(|node| (node, depth));
        pending.extend(children[bone].iter().map(|&child| (child, depth + 1)));
    }
    let or_loop = |(bone, placed): (usize, Option<_>)| {
        placed.ok_or_else(|| fault!("bone {bone}: its parents form a loop; mend them in an editor"))
    };
    placed.into_iter().enumerate().map(or_loop).collect()
}

/// Gives the model its nodes, its one skin with a joint for each bone, its morphs' names and its rig.
pub fn build(file: &mut Document, model: &mut Model) -> Result<()> {
    let (nodes, depths): (Vec<usize>, Vec<usize>) = order(file)?.into_iter().unzip();
    model.nodes.resize_with(nodes.len(), ModelNode::default);
    let mut mmd_rig = MmdRig::default();
    for (index, (bone, &node)) in file.bones.iter().zip(&nodes).enumerate() {
        let parent = bone.parent.filter(|&parent| parent != index);
        let position =
            bone.position - parent.map_or(Vec3::ZERO, |parent| file.bones[parent].position);
        model.nodes[node] = ModelNode {
            name: bone.name.clone(),
            parent: parent.map(|parent| nodes[parent]),
            rest: Transform { position, ..Transform::default() },
            ..ModelNode::default()
        };
        mmd_rig.fixed_axes.extend(bone.fixed_axis.map(|axis| (node, axis)));
    }
    file.steps.sort_by_key(|step| step.0);
    let mut work = 0;
    for ((is_late, _), mut step) in file.steps.drain(..) {
        if let Step::Reach(chain) = &mut step {
            chain.turns = chain.turns.min(MAX_IK_TURNS);
            let round: usize =
                chain.links.iter().map(|link| depths[link.node] + depths[chain.tip]).sum();
            work += round * chain.turns as usize;
            ensure!(
                work <= MAX_IK_WORK,
                "bone {}: the IK chains are too long to solve; lower their loop counts",
                chain.goal
            );
        }
        step.nodes_mut().into_iter().for_each(|bone| *bone = nodes[*bone]);
        mmd_rig.steps[usize::from(is_late)].push(step);
    }
    for (index, morph) in file.morphs.iter_mut().enumerate() {
        let name =
            if morph.name.is_empty() { format!("morph {index}") } else { morph.name.clone() };
        model.morphs.push(Morph { name, rest: 0.0 });
        for mut effect in morph.effects.drain(..) {
            if let MorphEffect::Node(bone, ..) = &mut effect {
                *bone = nodes[*bone];
            }
            mmd_rig.effects.push((index, effect));
        }
    }
    mmd_rig.paints = file.materials.iter().map(|material| material.paint).collect();
    (mmd_rig.bodies, mmd_rig.joints) =
        (std::mem::take(&mut file.bodies), std::mem::take(&mut file.joints));
    mmd_rig.bodies.iter_mut().flat_map(|body| &mut body.node).for_each(|bone| *bone = nodes[*bone]);

    let inverse_binds = file.bones.iter().map(|bone| Affine3A::from_translation(-bone.position));
    model.skins.extend(
        (!nodes.is_empty()).then(|| Skin { joints: nodes, inverse_binds: inverse_binds.collect() }),
    );
    let expression = |(name, morph): (&str, &str)| {
        let morphs = vec![(model.morphs_named(morph).next()?, 1.0)];
        Some(Expression { name: name.into(), morphs, ..Expression::default() })
    };
    model.rig.expressions = names::EXPRESSIONS.into_iter().filter_map(expression).collect();
    (model.rig.humanoid, model.rig.mmd) = (names::human_bones(model), mmd_rig);
    Ok(())
}
