//! A model as it stands when nothing moves it.

use glam::Affine3A;

use super::ModelNode;

/// Each node's transform in the model's space.
pub fn rest_pose(nodes: &[ModelNode]) -> Vec<Affine3A> {
    let mut pose: Vec<Affine3A> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let local = node.rest.matrix();
        pose.push(node.parent.map_or(local, |parent| pose[parent] * local));
    }
    pose
}
