//! A file's nodes as a forest, and the scenes that show its trees.

use std::collections::BTreeSet;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json;

use crate::asset::Transform;
use crate::diagnostic::{Result, ensure, fault};

/// All its indices are the file's.
pub struct Hierarchy {
    pub parents: Vec<Option<usize>>,
    /// Every node, each followed by its descendants.
    pub order: Vec<usize>,
    /// The roots of each scene. A file without scenes has one that shows everything.
    pub scenes: Vec<BTreeSet<usize>>,
    /// Whether some scene shows the node. Others may still serve as joints.
    pub shown: Vec<bool>,
}

impl Hierarchy {
    pub fn read(root: &json::Root) -> Result<Self> {
        let count = root.nodes.len();
        let children =
            |node: usize| root.nodes[node].children.iter().flatten().map(|child| child.value());
        let mut parents = vec![None; count];
        for node in 0..count {
            for child in children(node) {
                ensure!(
                    parents[child].replace(node).is_none(),
                    "node {child} has two parents; export it again"
                );
            }
        }
        let roots: BTreeSet<usize> = (0..count).filter(|&node| parents[node].is_none()).collect();
        let mut pending: Vec<usize> = roots.iter().rev().copied().collect();
        let (mut order, mut world) = (Vec::new(), vec![Affine3A::NAN; count]);
        let mut tops = vec![0; count];
        while let Some(node) = pending.pop() {
            let local = placement(&root.nodes[node]).matrix();
            world[node] = parents[node].map_or(local, |parent| world[parent] * local);
            ensure!(
                world[node].is_finite(),
                "node {node} has a transform that is not finite; export it again"
            );
            tops[node] = parents[node].map_or(node, |parent| tops[parent]);
            order.push(node);
            pending.extend(children(node).rev());
        }
        if let Some(unreached) = world.iter().position(Affine3A::is_nan) {
            return Err(fault!("node {unreached} hangs from a cycle of nodes; export it again"));
        }

        // Some exporters list children among a scene's roots.
        let trees =
            |scene: &json::Scene| scene.nodes.iter().map(|node| tops[node.value()]).collect();
        let mut scenes: Vec<BTreeSet<usize>> = root.scenes.iter().map(trees).collect();
        if scenes.is_empty() {
            scenes.push(roots);
        }
        let shown_roots: BTreeSet<&usize> = scenes.iter().flatten().collect();
        let shown = tops.iter().map(|top| shown_roots.contains(top)).collect();
        Ok(Self { parents, order, scenes, shown })
    }
}

pub fn placement(node: &json::Node) -> Transform {
    let (scale, rotation, position) = match node.matrix.map(|matrix| Mat4::from_cols_array(&matrix))
    {
        Some(matrix) => decompose(matrix),
        None => (
            node.scale.map_or(Vec3::ONE, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)),
            node.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    };
    Transform { position, rotation: unit_rotation(rotation.into()), scale }
}

/// Exporters flatten a node by scaling one axis to nothing, and hide it by scaling them all.
fn decompose(mut matrix: Mat4) -> (Vec3, Quat, Vec3) {
    let mut kept = Vec3::ONE;
    for axis in 0..3 {
        if matrix.col(axis).truncate() == Vec3::ZERO {
            let [next, last] = [1, 2].map(|step| matrix.col((axis + step) % 3).truncate());
            *matrix.col_mut(axis) = next.cross(last).normalize_or_zero().extend(0.0);
            kept[axis] = 0.0;
        }
    }
    if matrix.determinant() == 0.0 {
        return (Vec3::ZERO, Quat::IDENTITY, matrix.w_axis.truncate());
    }
    let (scale, rotation, position) = matrix.to_scale_rotation_translation();
    (scale * kept, rotation, position)
}

pub fn unit_rotation(parts: Vec4) -> Quat {
    Quat::from_vec4(parts.normalize_or(Vec4::W))
}
