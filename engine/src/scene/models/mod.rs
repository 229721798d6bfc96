//! Copies of models: nodes and materials of their own, over meshes and textures that all share.

mod bone_maps;
mod characters;
pub mod clips;
pub mod deformation;
pub mod imports;
mod lip_sync;
mod materials;
pub mod morph_overrides;
pub mod parts;
pub mod physics;
pub mod posing;
mod targets;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::clips::{ClipId, Layer};
use self::materials::Selector;
use self::morph_overrides::MorphOverrideId;
use self::physics::Physics;
use self::targets::Targets;
use super::hierarchy::nodes::NodeId;
use super::schema::Value;
use super::{Kind, MAX_MATERIALS, MAX_OBJECTS, MaterialId, Object, Scene, ensure_room};
use crate::animation::Pose;
use crate::animation::rig::gaze::GazeBones;
use crate::asset::model::rig::MaterialChange;
use crate::asset::{Character, Model, Pick, Texture};
use crate::diagnostic::{Result, ensure, warn_once};
use crate::handle::table;

table! {
    Models by ModelId {
        /// The model as it was loaded, and as the script's map of its `bones` has made it.
        file: Arc<Model> = Arc::default(),
        asset: Arc<Model> = Arc::default(),
        bones: Value = Value::Nil,
        root: u32 = 0,
        /// The nodes and the materials are in the asset's order. A character's later pieces follow.
        nodes: Box<[NodeId]> = Box::default(),
        materials: Box<[MaterialId]> = Box::default(),
        /// Checked material fields: for all of them, and in a table by name.
        overrides: Value = Value::Nil,
        overrides_for: Value = Value::Nil,
        /// The checked sections of its look, or false.
        look: Value = Value::Nil,
        /// The shade edits that its look has made, each with its name there.
        look_edits: Vec<(Arc<str>, Object)> = Vec::new(),
        /// The script's corrections to its parts, and the character that they give.
        corrections: Value = Value::Nil,
        corrected: Option<Arc<Character>> = None,
        /// The character whose pieces it is drawn with.
        character: Option<Arc<Character>> = None,
        face_map: Option<Arc<Texture>> = None,
        /// Half its face's width in the world, in coarse steps.
        face_scale: f32 = 0.0,
        head: Option<Object> = None,
        flatten: f32 = 0.0,
        opacity: f32 = 1.0,
        scene: usize = 0,
        variant: Option<usize> = None,
        is_hidden_by_clip: bool = false,
        /// The animation layers, by ascending number.
        layers: Vec<Layer> = Vec::new(),
        clips: Vec<ClipId> = Vec::new(),
        morph_overrides: Vec<MorphOverrideId> = Vec::new(),
        pose_rate: Option<f32> = None,
        lip_sync: Option<Object> = None,
        /// A point or an object.
        look_at: Value = Value::Nil,
        gaze_bones: Option<GazeBones> = None,
        /// By the index of the node.
        targets: BTreeMap<usize, Targets> = BTreeMap::new(),
        has_physics: bool = true,
        physics: Option<Box<Physics>> = None,
        /// The cameras and lights that have been made from it.
        staged: Vec<Object> = Vec::new(),
        pose: Pose = Pose::default(),
        /// The changes that expressions make: a material's index, the change and its weight.
        material_changes: Vec<(usize, MaterialChange, f32)> = Vec::new(),
        /// The nodes that have a skin or morphs.
        deformable: Box<[NodeId]> = Box::default(),
        /// Whether the model is in the scene's lists of these names.
        unposed: bool = false,
        deformed: bool = false,
    }
}

impl Scene {
    pub fn create_model(&mut self, asset: Arc<Model>) -> Result<Object> {
        let character = asset.character.as_deref();
        let draws =
            (0..asset.nodes.len()).map(|node| asset.primitives(character, node).len()).sum();
        let pieces = character.map_or(asset.materials.len(), |character| character.pieces.len());
        ensure_room(&self.nodes.slots, asset.nodes.len() + 1, MAX_OBJECTS, "objects")?;
        ensure_room(&self.draws.slots, draws, MAX_OBJECTS, "meshes")?;
        ensure_room(&self.materials.slots, pieces, MAX_MATERIALS, "materials")?;
        let model = self.create(Kind::Model)?;
        let (root, row) = (model.key.row(), self.part(model));
        let owner = ModelId(self.models.slots.key(row));
        let materials: Box<[MaterialId]> = asset
            .materials
            .iter()
            .map(|material| self.add_material(material.clone()))
            .collect::<Result<_>>()?;
        let mut nodes: Vec<NodeId> = Vec::with_capacity(asset.nodes.len());
        for (index, source) in asset.nodes.iter().enumerate() {
            let id = self.add_node(Kind::Group);
            let (node, all) = (id.row(), &mut self.nodes);
            (all.owner[node], all.part[node]) = (owner, index as u32);
            (all.position[node], all.rotation[node], all.scale[node]) =
                (source.rest.position, source.rest.rotation, source.rest.scale);
            self.set_parent(node, source.parent.map_or(root, |parent| nodes[parent].row()) as u32);
            nodes.push(id);
        }
        let deformable =
            nodes.iter().zip(&asset.nodes).filter(|(_, source)| source.is_deformable());
        materials.iter().for_each(|id| self.materials.model[id.row()] = owner);
        let models = &mut self.models;
        (models.deformable[row], models.pose[row]) =
            (deformable.map(|one| *one.0).collect(), Pose::rest(&asset));
        (models.root[row], models.nodes[row], models.materials[row]) =
            (root as u32, nodes.into(), materials);
        (models.file[row], models.asset[row]) = (asset.clone(), asset.clone());
        self.find_head(row);
        self.wear(row, asset.character.clone());
        if character.is_some() {
            self.apply_overrides(row);
        }
        self.show_scene(row, asset.default_scene);
        if !asset.rig.is_empty() {
            self.mark_unposed(row);
        }
        Ok(model)
    }

    pub fn model_asset(&self, model: Object) -> &Arc<Model> {
        &self.models.asset[self.part(model)]
    }

    /// What a model holds besides nodes.
    pub(super) fn model_parts(&self, row: usize) -> impl Iterator<Item = Object> {
        let materials = self.models.materials[row].iter().map(|id| (Kind::Material, id.0));
        let clips = self.models.clips[row].iter().map(|id| (Kind::Clip, id.0));
        let morph_overrides = self.models.morph_overrides[row].iter().map(|id| (Kind::Morph, id.0));
        let all =
            materials.chain(clips).chain(morph_overrides).map(|(kind, key)| Object { kind, key });
        all.filter(|&object| self.exists(object))
    }

    /// Returns the parts that went with it.
    pub(super) fn remove_model(&mut self, row: usize) -> Vec<Object> {
        let parts: Vec<Object> = self.model_parts(row).collect();
        parts.iter().for_each(|&part| self.destroy_if_live(part));
        // A node that the script has hung elsewhere lives on, without its skin.
        for id in std::mem::take(&mut self.models.deformable[row]) {
            self.nodes.find(id).into_iter().for_each(|node| self.mark_moved(node));
        }
        let materials = &self.models.asset[row].materials;
        self.revisions.curves += u64::from(materials.iter().any(|one| one.file_curves.is_some()));
        self.tracking.remove(&row);
        self.models.remove(row);
        parts
    }

    pub(super) fn show_scene(&mut self, row: usize, chosen: usize) {
        let asset = self.models.asset[row].clone();
        let is_shown = !self.models.is_hidden_by_clip[row];
        let hidden = asset.scenes.iter().flat_map(|scene| &scene.roots).map(|root| (root, false));
        for (&root, visible) in
            hidden.chain(asset.scenes[chosen].roots.iter().map(|root| (root, is_shown)))
        {
            if let Some(node) = self.nodes.find(self.models.nodes[row][root]) {
                self.nodes.visible[node] = visible;
                self.mark_moved(node);
            }
        }
        self.models.scene[row] = chosen;
    }

    pub(super) fn touch_model_materials(&mut self, model: usize) {
        let rows = self.models.materials[model].iter().filter_map(|&id| self.materials.find(id));
        rows.for_each(|row| self.changed_materials.note(row));
    }

    /// The row of the model that a material belongs to.
    pub fn material_model(&self, material: usize) -> Option<usize> {
        self.models.find(self.materials.model[material])
    }

    /// Checks the names in a field that only the model can vouch for.
    pub(super) fn check_names(&self, model: Object, field: &str, value: &Value) -> Result<()> {
        let asset = self.model_asset(model);
        match (field, value.as_pick()) {
            ("scene", Some(pick)) => asset.find_scene(pick).map(drop),
            ("variant", Some(pick)) => asset.find_variant(pick).map(drop),
            ("clip", Some(Pick::Named(imports::IDLE))) if asset.bones().is_some() => Ok(()),
            ("clip", Some(pick)) => asset.find("clip", pick, asset.clip_names()).map(drop),
            ("look_at", _) if !matches!(value, Value::Nil) => {
                if self.models.gaze_bones[self.part(model)].is_none() {
                    warn_once(format_args!(
                        "{}: look_at has nothing to turn, since the model is no humanoid with eye bones",
                        asset.name
                    ));
                }
                Ok(())
            }
            ("override_for", _) => {
                value.fields().iter().try_for_each(|field| Selector::of(asset, &field.0).map(drop))
            }
            _ => Ok(()),
        }
    }

    pub fn model_node(&self, model: Object, pick: Pick) -> Result<Object> {
        let asset = self.model_asset(model);
        let index = match pick {
            Pick::Named(name) => asset.find_node(name)?,
            Pick::At(_) => asset.find("node", pick, asset.node_names())?,
        };
        let key = self.models.nodes[self.part(model)][index].0;
        self.unless_destroyed(Object { kind: Kind::Group, key }, pick)
    }

    pub fn model_material(&self, model: Object, pick: Pick) -> Result<Object> {
        let asset = self.model_asset(model);
        let index = asset.find("material", pick, asset.material_names())?;
        let key = self.models.materials[self.part(model)][index].0;
        self.unless_destroyed(Object { kind: Kind::Material, key }, pick)
    }

    fn unless_destroyed(&self, part: Object, pick: Pick) -> Result<Object> {
        let name = || match pick {
            Pick::Named(name) => format!("'{}'", name.escape_debug()),
            Pick::At(place) => format!("{} {place}", part.kind.name()),
        };
        ensure!(
            self.exists(part),
            "this model's {} was destroyed; to keep it, hide it instead",
            name()
        );
        Ok(part)
    }

    /// What its model's expressions and morphs are doing to a material, each with its weight.
    pub fn material_changes(&self, material: usize) -> impl Iterator<Item = (MaterialChange, f32)> {
        let id = self.materials.whole(material);
        self.material_model(material).into_iter().flat_map(move |model| {
            let (changes, ids) =
                (&self.models.material_changes[model], &self.models.materials[model]);
            changes
                .iter()
                .filter(move |change| ids[change.0] == id)
                .map(|change| (change.1, change.2))
        })
    }
}
