//! The hierarchy. Only what moved is visited, so a still object costs nothing.

use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::instances::InstanceFields;
use crate::asset::Transform;
use crate::bounds::Aabb;
use crate::handle::table;
use crate::scene::models::ModelId;
use crate::scene::models::posing::Pinned;
use crate::scene::schema::Value;
use crate::scene::{Kind, Scene};

/// The link that points to no row.
pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Links {
    pub parent: u32,
    first_child: u32,
    next: u32,
    previous: u32,
}

table! {
    Nodes by NodeId {
        kind: Kind = Kind::Group,
        /// The node's row in the table for its kind; for a model's own node, its place in the asset.
        part: u32 = 0,
        /// The model that brought it.
        owner: ModelId = ModelId::default(),
        pinned: Pinned = Pinned::empty(),
        position: Vec3 = Vec3::ZERO,
        /// The rotation in degrees, as typed, so that reading them back loses no turn.
        angles: Vec3 = Vec3::ZERO,
        rotation: Quat = Quat::IDENTITY,
        scale: Vec3 = Vec3::ONE,
        visible: bool = true,
        links: Links = Links { parent: NONE, first_child: NONE, next: NONE, previous: NONE },
        first_draw: u32 = NONE,
        world: Affine3A = Affine3A::IDENTITY,
        /// Visible, and so are all its ancestors.
        shown: bool = true,
        /// The nearest flattened model above it, or itself.
        flattened_by: u32 = NONE,
        /// The layer that the script gave it, and the bit of that or else of its parent's.
        layer: Option<u32> = None,
        layer_bit: u32 = 1,
        instances: Option<Box<InstanceFields>> = None,
        /// The nearest node above it that has copies, or itself.
        instanced_by: u32 = NONE,
        moved: bool = false,
    }
}

pub fn row(link: u32) -> Option<usize> {
    (link != NONE).then_some(link as usize)
}

fn angles_of(rotation: Quat) -> Vec3 {
    let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
    Vec3::new(x, y, z).map(f32::to_degrees)
}

impl Nodes {
    fn inherit_layer_and_instances(&mut self, node: usize) {
        let inherited = self
            .parent(node)
            .map_or((1, NONE), |parent| (self.layer_bit[parent], self.instanced_by[parent]));
        self.layer_bit[node] = self.layer[node].map_or(inherited.0, |layer| 1 << (layer - 1));
        let has_copies = self.instances[node]
            .as_ref()
            .is_some_and(|fields| !matches!(fields.source, Value::Nil));
        self.instanced_by[node] = if has_copies { node as u32 } else { inherited.1 };
    }

    pub fn set_angles(&mut self, node: usize, degrees: Vec3) {
        // Most things turn about one axis, and a sine is dear.
        let about = |axis: Vec3| match degrees.dot(axis) {
            0.0 => Quat::IDENTITY,
            angle => Quat::from_axis_angle(axis, angle.to_radians()),
        };
        (self.angles[node], self.rotation[node]) =
            (degrees, about(Vec3::Y) * about(Vec3::X) * about(Vec3::Z));
    }

    pub fn set_rotation(&mut self, node: usize, rotation: Quat) {
        (self.angles[node], self.rotation[node]) = (angles_of(rotation), rotation);
    }

    /// The angles that the script typed, or else those of the model's pose.
    pub fn posed_angles(&self, node: usize) -> Vec3 {
        let is_posed =
            self.owner[node] != ModelId::default() && !self.pinned[node].contains(Pinned::ROTATION);
        if is_posed { angles_of(self.rotation[node]) } else { self.angles[node] }
    }

    pub fn transform(&self, node: usize) -> Transform {
        Transform {
            position: self.position[node],
            rotation: self.rotation[node],
            scale: self.scale[node],
        }
    }

    /// A node's world transform, made from the local ones, so it is right even while `world` is out of date.
    pub fn world_of(&self, node: usize) -> Affine3A {
        self.ancestors(node)
            .fold(Affine3A::IDENTITY, |below, one| self.transform(one).matrix() * below)
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        row(self.links[node].parent)
    }

    /// The newest first.
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(row(self.links[node].first_child), |&child| {
            row(self.links[child].next)
        })
    }

    pub fn parent_world(&self, node: usize) -> Affine3A {
        self.parent(node).map_or(Affine3A::IDENTITY, |parent| self.world[parent])
    }

    /// The node itself comes first.
    pub(in crate::scene) fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    pub fn would_loop(&self, node: usize, parent: usize) -> bool {
        let has_children = self.links[node].first_child != NONE;
        node == parent || has_children && self.ancestors(parent).any(|ancestor| ancestor == node)
    }

    /// The next node of `root`'s subtree, parents first.
    fn after(&self, node: usize, root: usize) -> Option<usize> {
        let mut below_root = self.ancestors(node).take_while(|&ancestor| ancestor != root);
        row(self.links[node].first_child)
            .or_else(|| below_root.find_map(|ancestor| row(self.links[ancestor].next)))
    }
}

impl Scene {
    pub(in crate::scene) fn add_node(&mut self, kind: Kind) -> NodeId {
        let id = self.nodes.insert();
        self.nodes.kind[id.row()] = kind;
        self.mark_moved(id.row());
        id
    }

    pub(in crate::scene) fn mark_moved(&mut self, node: usize) {
        if !std::mem::replace(&mut self.nodes.moved[node], true) {
            self.moved.push(node as u32);
            self.touches += 1;
        }
    }

    pub(in crate::scene) fn subtree(&self, root: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(root), move |&node| self.nodes.after(node, root))
    }

    pub(in crate::scene) fn set_parent(&mut self, node: usize, parent: u32) {
        self.mark_body_stale(node);
        let links = &mut self.nodes.links;
        let old = links[node];
        match (row(old.previous), row(old.parent)) {
            (Some(previous), _) => links[previous].next = old.next,
            (None, Some(parent)) => links[parent].first_child = old.next,
            (None, None) => {}
        }
        if let Some(next) = row(old.next) {
            links[next].previous = old.previous;
        }
        let next = row(parent)
            .map_or(NONE, |parent| std::mem::replace(&mut links[parent].first_child, node as u32));
        if let Some(next) = row(next) {
            links[next].previous = node as u32;
        }
        links[node] = Links { parent, next, previous: NONE, ..old };
    }

    /// Brings world transforms, visibility and bounds up to date.
    pub fn update_transforms(&mut self) {
        if std::mem::take(&mut self.reach_changed) {
            for draw in 0..self.draws.node.len() {
                let has_shader = self.materials.shader[self.draw_material(draw)].file.is_some();
                if has_shader || self.draws.geometry_key[draw].is_instanced {
                    self.mark_moved(self.draws.node[draw] as usize);
                }
            }
        }
        if !self.moved.is_empty() || !self.unposed.is_empty() {
            let tracking = std::mem::take(&mut self.tracking);
            tracking.iter().for_each(|&model| self.mark_unposed(model));
            self.tracking = tracking;
            self.pose_models();
        }
        let mut moved = std::mem::take(&mut self.moved);
        for node in moved.drain(..).map(|node| node as usize) {
            if self.nodes.moved[node] {
                let ancestors = self.nodes.ancestors(node);
                let root =
                    ancestors.filter(|&ancestor| self.nodes.moved[ancestor]).last().unwrap_or(node);
                let mut next = Some(root);
                while let Some(node) = next {
                    self.place(node);
                    next = self.nodes.after(node, root);
                }
            }
        }
        self.moved = moved;
        self.bound_deformed();
        self.blocks.refit_some(&self.draws.bounds);
    }

    fn place(&mut self, node: usize) {
        self.mark_body_stale(node);
        let nodes = &mut self.nodes;
        let local = nodes.transform(node).matrix();
        (nodes.world[node], nodes.shown[node]) = match nodes.parent(node) {
            Some(parent) => {
                (nodes.world[parent] * local, nodes.shown[parent] && nodes.visible[node])
            }
            None => (local, nodes.visible[node]),
        };
        let is_flattened =
            nodes.kind[node] == Kind::Model && self.models.flatten[nodes.part[node] as usize] > 0.0;
        nodes.flattened_by[node] = match is_flattened {
            true => node as u32,
            false => nodes.parent(node).map_or(NONE, |parent| nodes.flattened_by[parent]),
        };
        if self.has_layers_or_instances {
            nodes.inherit_layer_and_instances(node);
        }
        nodes.moved[node] = false;
        if let Some(model) = self.models.find(nodes.owner[node]) {
            self.mark_deformed(model);
            if self.models.asset[model].nodes[self.nodes.part[node] as usize].is_deformable() {
                return;
            }
        }
        self.place_draws(node);
    }

    /// Updates the transforms, and gives [`Self::subtree_bounds`].
    pub fn bounds(&mut self, root: usize) -> Aabb {
        self.update_transforms();
        self.subtree_bounds(root)
    }

    /// The world bounds of what is shown of a subtree. With nothing shown, they hold the root's position.
    pub(in crate::scene) fn subtree_bounds(&self, root: usize) -> Aabb {
        let draws = self.subtree(root).flat_map(|node| self.draws_of(node));
        let bounds =
            draws.filter_map(|draw| self.tight_bounds(draw)).fold(Aabb::EMPTY, Aabb::union);
        if bounds.is_empty() {
            Aabb::around([self.nodes.world[root].translation.into()])
        } else {
            bounds
        }
    }
}
