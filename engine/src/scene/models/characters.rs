//! Models that are drawn as characters: in pieces by part, and with a face.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::materials::Selector;
use crate::animation::rig::springs::scale_of;
use crate::asset::character::{Corrections, analyse};
use crate::asset::{Character, Face, Part, Texture};
use crate::bounds::Aabb;
use crate::diagnostic::{Result, ensure};
use crate::scene::schema::Value;
use crate::scene::{Kind, MaterialId, Object, Scene};

/// The height of the crown above the eyes, in face space.
const CROWN: f32 = 1.5;
/// The steps of `face_scale` for each doubling.
const SCALE_STEPS: f32 = 16.0;

impl Scene {
    /// Analyses the model again with a script's `parts`. Nothing changes if that finds no face.
    pub(in crate::scene) fn correct_parts(&mut self, row: usize, parts: &Value) -> Result<()> {
        let (asset, mut corrections) = (&self.models.asset[row], Corrections::default());
        for (name, part) in parts.fields() {
            let Some(part) = part.as_text().and_then(Part::named) else { continue };
            match Selector::of(asset, name)? {
                Selector::Part(found) => corrections.parts.push((found, part)),
                selector => {
                    let named =
                        (0..asset.materials.len()).filter(|&one| selector.holds(asset, one));
                    corrections.materials.extend(named.map(|material| (material, part)));
                }
            }
        }
        if parts.fields().is_empty() {
            self.models.corrected[row] = None;
            return Ok(());
        }
        let name = &asset.name;
        ensure!(
            asset.bones().is_some(),
            "'{name}' has no human skeleton, so it has no parts to correct"
        );
        let corrected = analyse(asset, &corrections)?;
        ensure!(
            corrected.is_some(),
            "no face was found on the head of '{name}'; name its material, as in parts = {{ Skin = \"face\" }}"
        );
        self.models.corrected[row] = corrected.map(Arc::new);
        Ok(())
    }

    /// Follows a change to the model's look or its parts.
    pub(in crate::scene) fn rebuild_materials(&mut self, row: usize) {
        let models = &self.models;
        let wanted = models.corrected[row].as_ref().or(models.asset[row].character.as_ref());
        let wanted = wanted.filter(|_| !matches!(models.look[row], Value::Bool(false)));
        if wanted.map(Arc::as_ptr) != models.character[row].as_ref().map(Arc::as_ptr) {
            self.wear(row, wanted.cloned());
        }
        self.apply_overrides(row);
    }

    /// Gives the model the materials and the draws of a character's pieces, or else its file's own.
    pub(super) fn wear(&mut self, row: usize, character: Option<Arc<Character>>) {
        let asset = self.models.asset[row].clone();
        let mut materials = self.models.materials[row].to_vec();
        for id in materials.split_off(asset.materials.len()) {
            self.destroy_if_live(Object { kind: Kind::Material, key: id.0 });
        }
        for &id in &materials {
            if let Some(first) = self.materials.find(id) {
                self.materials.part[first] = None;
            }
        }
        for (index, piece) in character.iter().flat_map(|one| one.pieces.iter().enumerate()) {
            if index >= asset.materials.len() {
                materials.push(self.add_piece(materials[piece.material]));
            }
            if let Some(own) = self.materials.find(materials[index]) {
                self.materials.part[own] = piece.part;
            }
        }
        for index in 0..asset.nodes.len() {
            let Some(node) = self.nodes.find(self.models.nodes[row][index]) else { continue };
            self.remove_draws(node);
            for primitive in asset.primitives(character.as_deref(), index) {
                let draw = self.add_draw(node);
                self.draws.mesh[draw] = Some(primitive.mesh.clone());
                self.draws.material[draw] = materials[primitive.material];
            }
            self.mark_moved(node);
        }
        // The curve sets of the last character go with it, and are known by their addresses.
        self.revisions.curves += u64::from(self.models.character[row].is_some());
        (self.models.materials[row], self.models.character[row]) = (materials.into(), character);
    }

    /// A piece may have gone already, with the one before it.
    pub(in crate::scene) fn destroy_if_live(&mut self, object: Object) {
        if self.exists(object) {
            self.destroy(object);
        }
    }

    /// Another row for a file's material. One that the script has destroyed stays destroyed.
    fn add_piece(&mut self, whole: MaterialId) -> MaterialId {
        let Some(first) = self.materials.find(whole) else { return whole };
        let (id, all) = (self.materials.insert(), &mut self.materials);
        (all.model[id.row()], all.first_piece[id.row()]) = (all.model[first], Some(whole));
        all.next_piece[id.row()] = all.next_piece[first].replace(id);
        id
    }

    pub(in crate::scene) fn next_piece(&self, object: Object) -> Option<Object> {
        let row = Some(object.key.row()).filter(|_| object.kind == Kind::Material)?;
        let piece = Object { kind: Kind::Material, key: self.materials.next_piece[row]?.0 };
        self.exists(piece).then_some(piece)
    }

    /// A character's face, and the transform from its face space into the world.
    pub fn face(&self, model: usize) -> Option<(&Face, Affine3A)> {
        let face = &self.models.character[model].as_ref()?.face;
        let head = Object { kind: Kind::Group, key: self.models.nodes[model][face.head].0 };
        Some((face, self.head_frame(head)? * face.to_head))
    }

    pub fn face_map(&self, model: usize) -> Option<&Arc<Texture>> {
        let character = self.models.character[model].as_ref()?;
        Some(self.models.face_map[model].as_ref().unwrap_or_else(|| character.face_map()))
    }

    pub(in crate::scene) fn face_bounds(&self, model: usize) -> Option<Aabb> {
        let (face, to_world) = self.face(model)?;
        let head = Aabb::around([Vec3::new(-1.0, face.chin.y, -1.0), Vec3::new(1.0, CROWN, 1.0)]);
        Some(head.transformed(&to_world))
    }

    /// The materials of a character hold lengths in the world, so they follow its scale.
    pub(in crate::scene) fn follow_face_scale(&mut self, node: usize) {
        let Some(model) = self.models.find(self.nodes.owner[node]) else { return };
        let head = self.models.character[model].as_ref().map(|character| character.face.head);
        if head != Some(self.nodes.part[node] as usize) {
            return;
        }
        let scale = self.face(model).map_or(0.0, |(_, to_world)| scale_of(&to_world));
        let scale = ((scale.log2() * SCALE_STEPS).round() / SCALE_STEPS).exp2();
        if scale.is_finite()
            && std::mem::replace(&mut self.models.face_scale[model], scale) != scale
        {
            self.touch_model_materials(model);
        }
    }

    /// The rows of the models that are drawn as characters, each with the bounds of what shows of it.
    pub fn characters(&self) -> impl Iterator<Item = (usize, Aabb)> {
        let characters =
            self.models.slots.rows().filter(|&row| self.models.character[row].is_some());
        characters.map(|row| {
            let nodes = self.models.nodes[row].iter().filter_map(|&id| self.nodes.find(id));
            let draws = nodes.flat_map(|node| self.draws_of(node));
            (row, draws.map(|draw| self.draws.bounds[draw]).fold(Aabb::EMPTY, Aabb::union))
        })
    }
}
