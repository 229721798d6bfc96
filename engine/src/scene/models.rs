//! Copies of models: nodes and materials of their own, over meshes and textures that all share.

use std::sync::Arc;

use super::nodes::NodeId;
use super::schema::Value;
use super::{Kind, MOST_MATERIALS, MOST_OBJECTS, MaterialId, Object, Scene, ensure_room};
use crate::asset::Model;
use crate::diagnostic::{Result, fault, suggest};
use crate::handle::table;

table! {
    Models by ModelId {
        asset: Option<Arc<Model>> = None,
        /// In the asset's order, as are the materials.
        nodes: Box<[NodeId]> = Box::default(),
        materials: Box<[MaterialId]> = Box::default(),
        /// Checked material fields.
        overrides: Value = Value::Nil,
    }
}

impl Scene {
    pub fn create_model(&mut self, asset: Arc<Model>) -> Result<Object> {
        let draws = asset.nodes.iter().map(|node| node.primitives.len()).sum();
        ensure_room(&self.nodes.slots, asset.nodes.len() + 1, MOST_OBJECTS, "objects")?;
        ensure_room(&self.draws.slots, draws, MOST_OBJECTS, "meshes")?;
        ensure_room(&self.materials.slots, asset.materials.len(), MOST_MATERIALS, "materials")?;
        let model = self.create(Kind::Model)?;
        let materials: Box<[MaterialId]> = asset
            .materials
            .iter()
            .map(|look| self.add_material(look.clone()))
            .collect::<Result<_>>()?;
        let mut nodes: Vec<NodeId> = Vec::with_capacity(asset.nodes.len());
        for source in &asset.nodes {
            let id = self.add_node(Kind::Group);
            let node = id.row();
            (self.nodes.position[node], self.nodes.scale[node]) =
                (source.rest.position, source.rest.scale);
            self.nodes.set_rotation(node, source.rest.rotation);
            self.set_parent(
                node,
                source.parent.map_or(model.key.row(), |parent| nodes[parent].row()) as u32,
            );
            for primitive in source.primitives.iter() {
                let draw = self.add_draw(node);
                self.draws.mesh[draw] = Some(primitive.mesh.clone());
                self.draws.material[draw] = materials[primitive.material];
            }
            nodes.push(id);
        }
        let row = self.nodes.part[model.key.row()] as usize;
        (self.models.asset[row], self.models.nodes[row], self.models.materials[row]) =
            (Some(asset), nodes.into(), materials);
        Ok(model)
    }

    pub(super) fn remove_model(&mut self, row: usize) {
        for material in std::mem::take(&mut self.models.materials[row]) {
            self.materials.remove(material.row());
        }
        self.revisions.materials += 1;
        self.models.remove(row);
    }

    /// Starts again from the model's own materials, and sets `fields` on each.
    pub(super) fn set_overrides(&mut self, row: usize, fields: Value) {
        let Some(asset) = self.models.asset[row].clone() else { return };
        for (index, own) in asset.materials.iter().enumerate() {
            let id = self.models.materials[row][index];
            (self.materials.look[id.row()], self.materials.curves[id.row()]) = (own.clone(), None);
            (self.materials.custom[id.row()], self.materials.reach[id.row()]) =
                (Default::default(), super::materials::DEFAULT_REACH);
            self.store_fields(Object { kind: Kind::Material, key: id.0 }, &fields);
        }
        self.revisions.materials += 1;
        self.models.overrides[row] = fields;
    }

    /// The first of a model's nodes that has this name.
    pub fn model_node(&self, model: Object, name: &str) -> Result<Object> {
        let row = self.nodes.part[model.key.row()] as usize;
        let asset = self.models.asset[row].as_deref();
        let nodes = asset.iter().flat_map(|asset| &asset.nodes).zip(&self.models.nodes[row]);
        let named =
            nodes.filter(|(node, id)| !node.name.is_empty() && self.nodes.slots.holds(id.0));
        match named.clone().find(|(node, _)| node.name == name) {
            Some((_, id)) => Ok(self.object_at(id.row())),
            None => {
                let remedy = suggest(name, named.map(|(node, _)| node.name.as_str()));
                Err(fault!(
                    "'{}' has no node '{name}'; {remedy}",
                    asset.map_or("", |asset| &asset.name)
                ))
            }
        }
    }
}
