//! A model's nodes, with the scenes, skins and morphs that refer to them.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Mat4, Quat};
use gltf::json;

use super::fields::Fields;
use super::hierarchy::{Hierarchy, placement};
use super::instances::instances;
use super::source::Source;
use super::vrm::Flavor;
use crate::asset::{Model, ModelNode, ModelScene, Morph, Primitive, Skin, Transform};
use crate::budget::Reservation;
use crate::diagnostic::{Result, ensure, fault};

/// About Y, for a root that makes a VRM 0.x avatar face +Z.
const HALF_TURN: Quat = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);

/// Where one of the file's nodes went in the model.
#[derive(Clone, Default)]
pub struct Placed {
    pub node: usize,
    pub morphs: Range<usize>,
}

/// Fills in those parts of `model`, and says where each of the file's nodes went.
pub fn read(
    source: &Source,
    hierarchy: &Hierarchy,
    meshes: &[Arc<[Primitive]>],
    model: &mut Model,
) -> Result<Vec<Placed>> {
    let root = &source.root;
    let last_joints: Vec<Option<usize>> = meshes.iter().map(|mesh| last_joint(mesh)).collect();
    let mut placed = vec![Placed::default(); root.nodes.len()];
    let mut reservations = Vec::new();
    let turntable = (Flavor::of(&source.document) == Flavor::OldAvatar).then(|| {
        let rest = Transform { rotation: HALF_TURN, ..Default::default() };
        model.nodes.push(ModelNode { rest, ..Default::default() });
        0
    });
    for &index in &hierarchy.order {
        let described = &root.nodes[index];
        let mut node = ModelNode {
            name: described.name.clone().unwrap_or_default(),
            parent: hierarchy.parents[index].map(|parent| placed[parent].node).or(turntable),
            rest: placement(described),
            first_morph: model.morphs.len(),
            ..Default::default()
        };
        if let Some(mesh) = described.mesh.filter(|_| hierarchy.shown[index]) {
            node.primitives = meshes[mesh.value()].clone();
            if let Some((skin, joint)) = described.skin.zip(last_joints[mesh.value()]) {
                let joints = root.skins[skin.value()].joints.len();
                ensure!(
                    joint < joints,
                    "node {index}: mesh {mesh} uses joint {joint}, but skin {skin} has {joints}; export it again"
                );
                node.skin = Some(skin.value());
            }
            let targets =
                node.primitives.first().map_or(0, |first| first.mesh.geometry.morphs.len());
            for target in 0..targets {
                let morph = morph(source, index, mesh.value(), target);
                reservations.push(Reservation::new(2 * size_of::<Morph>() + morph.name.len())?);
                model.morphs.push(morph);
            }
        }
        placed[index] =
            Placed { node: model.nodes.len(), morphs: node.first_morph..model.morphs.len() };
        let copies =
            instances(source, index).map_err(|error| error.within(format_args!("node {index}")))?;
        if copies.is_empty() || node.skin.is_some() {
            model.nodes.push(node);
            continue;
        }
        reservations.push(Reservation::new(2 * copies.len() * size_of::<ModelNode>())?);
        let (primitives, first_morph) = (std::mem::take(&mut node.primitives), node.first_morph);
        model.nodes.push(node);
        model.nodes.extend(copies.into_iter().map(|rest| ModelNode {
            parent: Some(placed[index].node),
            rest,
            primitives: primitives.clone(),
            first_morph,
            ..Default::default()
        }));
    }

    for (index, roots) in hierarchy.scenes.iter().enumerate() {
        model.scenes.push(ModelScene {
            name: source.document["scenes"][index]["name"].text().unwrap_or_default().into(),
            roots: match turntable {
                Some(turntable) => vec![turntable],
                None => roots.iter().map(|&root| placed[root].node).collect(),
            },
        });
    }
    model.default_scene = root.scene.map_or(0, |scene| scene.value());
    for (index, described) in root.skins.iter().enumerate() {
        let skin = skin(source, described, &placed);
        model.skins.push(skin.map_err(|error| error.within(format_args!("skin {index}")))?);
    }
    Ok(placed)
}

fn last_joint(mesh: &[Primitive]) -> Option<usize> {
    mesh.iter().flat_map(|primitive| &primitive.mesh.joints).map(|joint| joint.0).max()
}

fn morph(source: &Source, node: usize, mesh: usize, target: usize) -> Morph {
    let (node, mesh) = (&source.document["nodes"][node], &source.document["meshes"][mesh]);
    let mut holders = [mesh].into_iter().chain(mesh["primitives"].items());
    let names = holders.find_map(|holder| holder["extras"].get("targetNames"));
    let name = names.and_then(|names| names[target].text()).map(String::from);
    let owner = node["name"].text().or(mesh["name"].text()).unwrap_or("morph");
    Morph {
        name: name.unwrap_or_else(|| format!("{owner}.{}", target + 1)),
        rest: node["weights"][target].number().or(mesh["weights"][target].number()).unwrap_or(0.0),
    }
}

fn skin(source: &Source, described: &json::Skin, placed: &[Placed]) -> Result<Skin> {
    let joints: Vec<usize> =
        described.joints.iter().map(|joint| placed[joint.value()].node).collect();
    let Some(accessor) = described.inverse_bind_matrices else {
        return Ok(Skin { inverse_binds: vec![Affine3A::IDENTITY; joints.len()], joints });
    };
    let matrices = source.floats::<16>(accessor)?;
    let matrices = matrices.get(..joints.len()).ok_or_else(|| {
        fault!(
            "it has {} joints but {} bind matrices; export it again",
            joints.len(),
            matrices.len()
        )
    })?;
    let inverse_binds: Vec<Affine3A> =
        matrices.iter().map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array(matrix))).collect();
    match inverse_binds.iter().position(|matrix| !matrix.is_finite()) {
        Some(joint) => {
            Err(fault!("the bind matrix of joint {joint} is not finite; export it again"))
        }
        None => Ok(Skin { joints, inverse_binds }),
    }
}
