//! The one plain form that every model format is read into. Every index in it is in range, and
//! every number is finite.

pub mod bones;
pub mod character;
pub mod clip;
pub mod lookup;
pub mod mmd_material;
pub mod mmd_rig;
pub mod rest_pose;
pub mod rig;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::{Character, Clip, Material, Mesh, Rig};
use crate::color::Color;

#[derive(Clone, Default)]
pub struct Model {
    /// The file's name, as the script first wrote it.
    pub name: String,
    /// The nodes of all the model's scenes. Each is followed by its descendants.
    pub nodes: Vec<ModelNode>,
    /// One at least.
    pub scenes: Vec<ModelScene>,
    pub default_scene: usize,
    pub materials: Vec<Material>,
    pub variants: Vec<MaterialVariant>,
    pub skins: Vec<Skin>,
    /// Every node's morph targets, one node after another.
    pub morphs: Vec<Morph>,
    pub clips: Vec<Arc<Clip>>,
    pub cameras: Vec<ModelCamera>,
    pub lights: Vec<ModelLight>,
    pub rig: Rig,
    /// What was found out about it, if it is a humanoid with a face.
    pub character: Option<Arc<Character>>,
    pub origin: Origin,
    /// Such as "glTF 2.0" or "VRM 1.0".
    pub format: String,
    /// What the file says of its title, authors and terms of use: a label and a text each.
    pub licence: Vec<(String, String)>,
}

impl Model {
    /// A node and then its ancestors.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    pub fn is_below(&self, node: usize, ancestor: usize) -> bool {
        node != ancestor && self.is_at_or_below(node, ancestor)
    }

    pub fn is_at_or_below(&self, node: usize, ancestor: usize) -> bool {
        self.lineage(node).any(|one| one == ancestor)
    }

    /// A node's primitives, as a character has split them or else as the file has them.
    pub fn primitives<'a>(
        &'a self,
        character: Option<&'a Character>,
        node: usize,
    ) -> &'a [Primitive] {
        character.map_or(&self.nodes[node].primitives, |character| &character.primitives[node])
    }

    /// Roughly what its meshes, images and clips take in memory.
    pub fn bytes(&self) -> usize {
        let split = self.character.iter().flat_map(|character| &character.primitives);
        let meshes = self.nodes.iter().map(|node| &node.primitives).chain(split);
        let meshes = meshes.flat_map(|primitives| primitives.iter());
        let meshes = meshes.map(|primitive| (primitive.mesh.id, primitive.mesh.geometry.bytes()));
        let maps = self.materials.iter().flat_map(|material| material.maps.iter().flatten());
        let images = maps.map(|map| (map.image.id, map.image.bytes()));
        let distinct: HashMap<u64, usize> = meshes.chain(images).collect();
        distinct.into_values().chain(self.clips.iter().map(|clip| clip.reservation.bytes())).sum()
    }
}

/// What decides how one file's clip is played on another's model.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Gltf,
    MmdModel,
    /// An MMD motion, whose nodes are only names, and their positions are offsets from any model's own.
    MmdMotion,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }
}

impl Transform {
    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }
}

#[derive(Clone, Default)]
pub struct ModelNode {
    pub name: String,
    pub parent: Option<usize>,
    pub rest: Transform,
    pub primitives: Arc<[Primitive]>,
    /// The node's skin, which has every joint that the primitives use. The node's own transform then plays no part.
    pub skin: Option<usize>,
    /// Where its primitives' morph targets start in the model's `morphs`.
    pub first_morph: usize,
}

impl ModelNode {
    /// Whether a skin or morphs may reshape its meshes.
    pub fn is_deformable(&self) -> bool {
        self.skin.is_some() || self.primitives.iter().any(|one| !one.mesh.morph_reach.is_empty())
    }
}

pub struct Primitive {
    pub mesh: Arc<Mesh>,
    pub material: usize,
}

/// Another set of materials for the same meshes.
#[derive(Clone)]
pub struct MaterialVariant {
    pub name: String,
    /// Materials, each with the one that takes its place.
    pub replacements: BTreeMap<usize, usize>,
}

#[derive(Clone)]
pub struct ModelScene {
    pub name: String,
    /// The nodes that it shows, with their descendants. Other scenes' are hidden.
    pub roots: Vec<usize>,
}

/// The two lists are equally long.
#[derive(Clone)]
pub struct Skin {
    pub joints: Vec<usize>,
    pub inverse_binds: Vec<Affine3A>,
}

#[derive(Clone)]
pub struct Morph {
    /// Never empty.
    pub name: String,
    pub rest: f32,
}

/// A file's camera, which looks down its node's -Z.
#[derive(Clone)]
pub struct ModelCamera {
    pub name: String,
    pub node: usize,
    /// Vertical, in degrees.
    pub fov: f32,
    /// The picture's whole height, for an orthographic camera.
    pub ortho: Option<f32>,
    pub near: f32,
    pub far: Option<f32>,
}

/// A file's light, which shines down its node's -Z.
#[derive(Clone)]
pub struct ModelLight {
    pub node: usize,
    pub shape: LightShape,
    pub color: Color,
    /// Lux for a sun, and candela for a lamp.
    pub intensity: f32,
    pub range: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightShape {
    Sun,
    Point,
    /// Degrees from the axis.
    Spot {
        inner: f32,
        outer: f32,
    },
}
