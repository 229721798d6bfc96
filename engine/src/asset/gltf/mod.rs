//! Reads glTF and GLB files.
//!
//! The `gltf` crate parses and validates the JSON. Its convenience layer assumes a well-formed
//! file and panics otherwise, so the readers here follow indices and offsets themselves.

mod accessor;
mod materials;
mod meshes;
mod source;

use std::path::Path;
use std::sync::Arc;

use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json;

use self::source::Source;
use super::{Library, Model, ModelNode, Primitive};
use crate::diagnostic::{Result, ensure, fault};
use crate::watch::Watch;

pub fn load(path: &Path, name: &str, library: &Library, watch: &Watch) -> Result<Model> {
    let source = Source::open(path, watch)?;
    let materials = materials::read(&source, library)?;
    let hierarchy = Hierarchy::read(&source.root)?;

    let mut shared: Vec<Option<Arc<[Primitive]>>> = vec![None; source.root.meshes.len()];
    let mut placed_at = vec![0; source.root.nodes.len()];
    let mut nodes = Vec::new();
    for index in hierarchy.shown(&source.root)? {
        let node = &source.root.nodes[index];
        let read = |mesh, pose| meshes::read(&source, mesh, pose, &materials);
        let primitives = match (node.mesh.map(|mesh| mesh.value()), node.skin) {
            (None, _) => Arc::default(),
            (Some(mesh), Some(skin)) => {
                let pose = hierarchy.rest_pose(&source, index, skin.value());
                read(mesh, Some(pose.map_err(|error| error.within(format_args!("skin {skin}")))?))?
            }
            (Some(mesh), None) => match &shared[mesh] {
                Some(primitives) => primitives.clone(),
                None => shared[mesh].insert(read(mesh, None)?).clone(),
            },
        };
        let (scale, rotation, position) = placement(node);
        placed_at[index] = nodes.len();
        nodes.push(ModelNode {
            name: node.name.clone().unwrap_or_default(),
            parent: hierarchy.parents[index].map(|parent| placed_at[parent]),
            rest: super::Transform { position, rotation, scale },
            primitives,
            ..Default::default()
        });
    }
    Ok(Model { name: name.into(), nodes, materials, ..Default::default() })
}

fn placement(node: &json::Node) -> (Vec3, Quat, Vec3) {
    let (scale, rotation, position) = match node.matrix.map(|matrix| Mat4::from_cols_array(&matrix))
    {
        // Scaled to nothing, which is how some exporters hide a node.
        Some(matrix) if matrix.determinant() == 0.0 => {
            (Vec3::ZERO, Quat::IDENTITY, matrix.w_axis.truncate())
        }
        Some(matrix) => matrix.to_scale_rotation_translation(),
        None => (
            node.scale.map_or(Vec3::ONE, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)),
            node.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    };
    (scale, Quat::from_vec4(glam::Vec4::from(rotation).normalize_or(glam::Vec4::W)), position)
}

/// The file's nodes as a forest, in their rest pose.
struct Hierarchy {
    parents: Vec<Option<usize>>,
    /// Every node, parents first.
    order: Vec<usize>,
    world: Vec<Affine3A>,
}

impl Hierarchy {
    fn read(root: &json::Root) -> Result<Self> {
        let count = root.nodes.len();
        let children =
            |node: usize| root.nodes[node].children.iter().flatten().map(|child| child.value());
        let mut parents = vec![None; count];
        for node in 0..count {
            for child in children(node) {
                ensure!(parents[child].replace(node).is_none(), "node {child} has two parents");
            }
        }
        let mut pending: Vec<usize> =
            (0..count).rev().filter(|&node| parents[node].is_none()).collect();
        let (mut order, mut world) = (Vec::new(), vec![Affine3A::NAN; count]);
        while let Some(node) = pending.pop() {
            let (scale, rotation, position) = placement(&root.nodes[node]);
            let local = Affine3A::from_scale_rotation_translation(scale, rotation, position);
            world[node] = parents[node].map_or(local, |parent| world[parent] * local);
            ensure!(world[node].is_finite(), "node {node} has a transform that is not finite");
            order.push(node);
            pending.extend(children(node).rev());
        }
        match world.iter().position(Affine3A::is_nan) {
            Some(unreached) => Err(fault!("node {unreached} hangs from a cycle of nodes")),
            None => Ok(Self { parents, order, world }),
        }
    }

    /// The nodes of the file's default scene, parents first. A file without scenes shows them all.
    fn shown(&self, root: &json::Root) -> Result<Vec<usize>> {
        let Some(scene) = root.scenes.get(root.scene.map_or(0, |scene| scene.value())) else {
            return Ok(self.order.clone());
        };
        let mut shown = vec![false; self.order.len()];
        for node in scene.nodes.iter().map(|node| node.value()) {
            shown[node] = true;
        }
        for &node in &self.order {
            if let Some(parent) = self.parents[node] {
                ensure!(
                    shown[parent] || !shown[node],
                    "the scene lists node {node} without its parent"
                );
                shown[node] = shown[parent];
            }
        }
        Ok(self.order.iter().copied().filter(|&node| shown[node]).collect())
    }

    /// Where each joint of a skin puts its vertices, in the space of the node that wears it.
    fn rest_pose(&self, source: &Source, node: usize, skin: usize) -> Result<Vec<Affine3A>> {
        let skin = &source.root.skins[skin];
        let inverse_binds = match skin.inverse_bind_matrices {
            Some(accessor) => source.floats::<16>(accessor)?,
            None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
        };
        ensure!(inverse_binds.len() >= skin.joints.len(), "it has fewer bind matrices than joints");
        let into_node =
            Some(self.world[node].inverse()).filter(Affine3A::is_finite).unwrap_or_default();
        let pose = skin.joints.iter().zip(&inverse_binds).map(|(joint, inverse_bind)| {
            into_node
                * self.world[joint.value()]
                * Affine3A::from_mat4(Mat4::from_cols_array(inverse_bind))
        });
        Ok(pose.collect())
    }
}
