//! Names a model's nodes, materials, morphs and clips, so that another run of the script can find them.

use serde::{Deserialize, Serialize};

use super::morph_overrides::MorphTarget;
use crate::scene::{Kind, Object, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PartKind {
    Node,
    Material,
    Morph,
    Expression,
    Clip,
    /// One that the model's look has made.
    ShadeEdit,
}

/// Where an object is in its model.
pub struct ModelPart<'a> {
    pub model: Object,
    pub kind: PartKind,
    /// Its name in the file or the look, which may be empty.
    pub name: &'a str,
    /// Its place among the model's parts of that kind, and among those of them with its name.
    pub index: usize,
    pub ordinal: usize,
    pub has_unique_name: bool,
}

impl Scene {
    fn part_names(&self, model: usize, kind: PartKind) -> Vec<&str> {
        let (models, asset) = (&self.models, &self.models.asset[model]);
        match kind {
            PartKind::Node => asset.node_names().collect(),
            PartKind::Material => asset.material_names().collect(),
            PartKind::Morph => asset.morph_names().collect(),
            PartKind::Expression => asset.expression_names().collect(),
            PartKind::Clip => {
                let clips = models.clips[model].iter();
                clips.map(|id| &*self.clips.playing[id.row()].motion.name).collect()
            }
            PartKind::ShadeEdit => models.look_edits[model].iter().map(|one| &*one.0).collect(),
        }
    }

    /// None unless a model brought the object.
    pub fn model_part(&self, object: Object) -> Option<ModelPart<'_>> {
        let (models, row) = (&self.models, object.key.row());
        let (model, kind, index) = match object.kind {
            Kind::Group => (models.find(self.nodes.owner[row])?, PartKind::Node, self.part(object)),
            Kind::Material => {
                let model = self.material_model(row)?;
                let index = models.materials[model].iter().position(|id| id.0 == object.key)?;
                (model, PartKind::Material, index)
            }
            Kind::Morph => {
                let model = models.find(self.morph_overrides.model[row])?;
                match self.morph_overrides.target[row] {
                    MorphTarget::Morph(index) => (model, PartKind::Morph, index),
                    MorphTarget::Expression(index) => (model, PartKind::Expression, index),
                }
            }
            Kind::Clip => {
                let model = self.clip_owner(row)?;
                let index = models.clips[model].iter().position(|id| id.0 == object.key)?;
                (model, PartKind::Clip, index)
            }
            Kind::ShadeEdit => {
                let model = models.find(self.nodes.owner[self.nodes.parent(row)?])?;
                let index = models.look_edits[model].iter().position(|one| one.1 == object)?;
                (model, PartKind::ShadeEdit, index)
            }
            _ => return None,
        };
        let names = self.part_names(model, kind);
        let name = *names.get(index)?;
        let count = |names: &[&str]| names.iter().filter(|&&other| other == name).count();
        Some(ModelPart {
            model: self.object_at(models.root[model] as usize),
            kind,
            name,
            index,
            ordinal: count(&names[..index]),
            has_unique_name: !name.is_empty() && count(&names) == 1,
        })
    }

    /// The part that [`Self::model_part`] describes so.
    pub fn find_part(
        &mut self,
        model: Object,
        kind: PartKind,
        name: &str,
        ordinal: usize,
    ) -> Option<Object> {
        let row = self.part(model);
        let names = self.part_names(row, kind).into_iter().enumerate();
        let (index, _) = names.filter(|one| one.1 == name).nth(ordinal)?;
        let models = &self.models;
        let found = match kind {
            PartKind::Node => Object { kind: Kind::Group, key: models.nodes[row][index].0 },
            PartKind::Material => {
                Object { kind: Kind::Material, key: models.materials[row][index].0 }
            }
            PartKind::Clip => Object { kind: Kind::Clip, key: models.clips[row][index].0 },
            PartKind::ShadeEdit => models.look_edits[row][index].1,
            PartKind::Morph => self.morph(model, name).ok()?,
            PartKind::Expression => self.expression(model, name).ok()?,
        };
        self.exists(found).then_some(found)
    }
}
