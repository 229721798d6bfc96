//! The one plain form that every model format is read into.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::{Material, Mesh};

pub struct Model {
    /// As the script first wrote it.
    pub name: String,
    /// Parents come before their children.
    pub nodes: Vec<ModelNode>,
    pub materials: Vec<Material>,
}

pub struct ModelNode {
    pub name: String,
    pub parent: Option<usize>,
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub primitives: Arc<[Primitive]>,
}

pub struct Primitive {
    pub mesh: Arc<Mesh>,
    pub material: usize,
}
