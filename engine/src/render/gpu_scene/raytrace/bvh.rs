//! Bounding volume hierarchies in the form that `raytrace/trace.glsl` walks without a stack.
//!
//! A node is two cells: its least corner and the node after its subtree, then its greatest corner
//! and, in a leaf, where its item is. Its first child follows it. Places count from the root.

use std::time::Duration;

use glam::{UVec4, Vec3};
use obvhs::BvhBuildParams;
use obvhs::bvh2::builder::build_bvh2;

use crate::bounds::Aabb;

pub const NODE_CELLS: usize = 2;
const NO_ITEM: u32 = u32::MAX;

/// The shape of a hierarchy, which outlasts any move of its items. The default has no nodes.
#[derive(Default)]
pub struct Tree {
    /// For each node: the one after its subtree, and its item.
    nodes: Vec<[u32; 2]>,
}

pub fn cell(vector: Vec3, word: u32) -> UVec4 {
    UVec4::from(vector.extend(0.0).to_array().map(f32::to_bits)).with_w(word)
}

impl Tree {
    /// Builds a tree with a leaf for each box.
    pub fn new(boxes: &[Aabb]) -> Self {
        let convert = |one: &Aabb| {
            obvhs::aabb::Aabb::new(one.min.to_array().into(), one.max.to_array().into())
        };
        let effort = BvhBuildParams { max_prims_per_leaf: 1, ..BvhBuildParams::fast_build() };
        let built = build_bvh2(
            &Vec::from_iter(boxes.iter().map(convert)),
            effort,
            &mut Duration::default(),
        );
        let (mut nodes, mut pending) = (Vec::new(), Vec::from_iter(built.nodes.first()));
        while let Some(node) = pending.pop() {
            let first = node.first_index as usize;
            if node.is_leaf() {
                nodes.push([0, built.primitive_indices[first]]);
            } else {
                nodes.push([0, NO_ITEM]);
                pending.extend([&built.nodes[first + 1], &built.nodes[first]]);
            }
        }
        for node in (0..nodes.len()).rev() {
            nodes[node][0] = match nodes[node][1] {
                NO_ITEM => nodes[nodes[node + 1][0] as usize][0],
                _ => node as u32 + 1,
            };
        }
        Self { nodes }
    }

    pub fn cell_count(&self) -> usize {
        NODE_CELLS * self.nodes.len()
    }

    /// Fitted to where the items are now. They are to follow these cells, with `item_cells` each.
    pub fn cells(&self, boxes: &[Aabb], item_cells: usize) -> Vec<UVec4> {
        let mut fitted = vec![Aabb::EMPTY; self.nodes.len()];
        for (node, &[_, item]) in self.nodes.iter().enumerate().rev() {
            fitted[node] = match item {
                NO_ITEM => fitted[node + 1].union(fitted[self.nodes[node + 1][0] as usize]),
                _ => boxes[item as usize],
            };
        }
        let node = |(&[next, item], bounds): (&[u32; 2], Aabb)| {
            let item =
                if item == NO_ITEM { 0 } else { self.cell_count() + item as usize * item_cells };
            [
                cell(bounds.min.into(), next * NODE_CELLS as u32),
                cell(bounds.max.into(), item as u32),
            ]
        };
        self.nodes.iter().zip(fitted).flat_map(node).collect()
    }
}
