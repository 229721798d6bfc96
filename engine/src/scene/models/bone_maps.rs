//! A script's own word on which nodes are which human bones.

use std::sync::Arc;

use crate::animation::rig::gaze::GazeBones;
use crate::asset::Model;
use crate::asset::character::{Corrections, analyse};
use crate::asset::model::rig::Bones;
use crate::diagnostic::Result;
use crate::scene::schema::Value;
use crate::scene::{Kind, Object, Scene};

/// A model's bones with a checked table of corrections, or none if the table is empty.
pub(super) fn mapped_bones(model: &Model, map: &Value) -> Result<Option<Bones>> {
    let pairs =
        map.fields().iter().map(|(bone, node)| (&**bone, node.as_text().unwrap_or_default()));
    (!map.fields().is_empty()).then(|| model.bones_with(pairs)).transpose()
}

/// A copy of a model that shares its meshes and clips.
pub(super) fn with_bones(model: &Model, bones: Bones) -> Model {
    let mut copy = model.clone();
    copy.rig.humanoid = bones;
    copy
}

impl Scene {
    /// Gives a model the asset that its file makes with a script's `bones`. Copies with one map share it.
    pub(in crate::scene) fn map_bones(&mut self, row: usize, map: &Value) -> Result<()> {
        let (models, file) = (&self.models, self.models.file[row].clone());
        self.models.asset[row] = match mapped_bones(&file, map)? {
            None => file,
            Some(bones) => {
                let is_alike = |&other: &usize| {
                    Arc::ptr_eq(&models.file[other], &file)
                        && models.asset[other].rig.humanoid == bones
                };
                match models.slots.rows().find(is_alike) {
                    Some(other) => models.asset[other].clone(),
                    None => {
                        let mut model = with_bones(&file, bones);
                        model.character = analyse(&model, &Corrections::default())?.map(Arc::new);
                        model.into()
                    }
                }
            }
        };
        self.find_head(row);
        Ok(())
    }

    /// Notes the head that a model's materials face with, and the bones of its gaze.
    pub(super) fn find_head(&mut self, row: usize) {
        let asset = &self.models.asset[row];
        // Guessing bones costs more than a prop without a skin is worth.
        let bones =
            (asset.character.is_some() || !asset.skins.is_empty()).then(|| asset.bones()).flatten();
        let head = bones.as_ref().and_then(|bones| bones.get("head").copied());
        let head =
            head.map(|node| Object { kind: Kind::Group, key: self.models.nodes[row][node].0 });
        self.models.gaze_bones[row] =
            GazeBones::of(asset, bones.as_ref().unwrap_or(&asset.rig.humanoid));
        self.models.head[row] = head;
        for &id in &self.models.materials[row] {
            self.materials
                .find(id)
                .into_iter()
                .for_each(|material| self.materials.head[material] = head);
        }
    }
}
