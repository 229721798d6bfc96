//! A script's hold on a model's morphs and expressions.

use super::ModelId;
use crate::animation::Pose;
use crate::diagnostic::Result;
use crate::handle::table;
use crate::scene::{Kind, Object, Scene};

/// A morph or an expression, by its index in the model's list. A morph stands for all that share its name.
#[derive(Clone, Copy, PartialEq)]
pub enum MorphTarget {
    Morph(usize),
    Expression(usize),
}

table! {
    MorphOverrides by MorphOverrideId {
        model: ModelId = ModelId::default(),
        target: MorphTarget = MorphTarget::Morph(0),
        /// The script's weight. Without one, the clips decide.
        weight: Option<f32> = None,
    }
}

impl Scene {
    pub fn morph(&mut self, model: Object, name: &str) -> Result<Object> {
        let morph = self.model_asset(model).find_morph(name)?;
        Ok(self.morph_override(self.part(model), MorphTarget::Morph(morph)))
    }

    pub fn expression(&mut self, model: Object, name: &str) -> Result<Object> {
        let expression = self.model_asset(model).find_expression(name)?;
        Ok(self.morph_override(self.part(model), MorphTarget::Expression(expression)))
    }

    fn morph_override(&mut self, model: usize, target: MorphTarget) -> Object {
        let known = self.models.morph_overrides[model]
            .iter()
            .find(|id| self.morph_overrides.target[id.row()] == target);
        let id = known.copied().unwrap_or_else(|| {
            let id = self.morph_overrides.insert();
            (self.morph_overrides.model[id.row()], self.morph_overrides.target[id.row()]) =
                (ModelId(self.models.slots.key(model)), target);
            self.models.morph_overrides[model].push(id);
            id
        });
        Object { kind: Kind::Morph, key: id.0 }
    }

    pub(in crate::scene) fn overlay_morph_overrides(&self, model: usize, pose: &mut Pose) {
        let asset = &self.models.asset[model];
        for morph_override in self.models.morph_overrides[model].iter().map(|id| id.row()) {
            match (
                self.morph_overrides.target[morph_override],
                self.morph_overrides.weight[morph_override],
            ) {
                (_, None) => {}
                (MorphTarget::Expression(expression), Some(weight)) => {
                    pose.expressions[expression] = weight
                }
                (MorphTarget::Morph(first), Some(weight)) => asset
                    .morphs_named(&asset.morphs[first].name)
                    .for_each(|morph| pose.morphs[morph] = weight),
            }
        }
    }

    /// The script's weight, or else the pose's.
    /// Poses the models, unless the script's weight makes the pose irrelevant.
    pub(in crate::scene) fn refresh_morph_weight(&mut self, morph_override: usize) {
        if self.morph_overrides.weight[morph_override].is_none() {
            self.pose_models();
        }
    }

    pub(in crate::scene) fn morph_weight(&self, morph_override: usize) -> f32 {
        let Some(model) = self.models.find(self.morph_overrides.model[morph_override]) else {
            return 0.0;
        };
        self.morph_overrides.weight[morph_override].unwrap_or_else(|| {
            match self.morph_overrides.target[morph_override] {
                MorphTarget::Morph(morph) => self.models.pose[model].morphs[morph],
                MorphTarget::Expression(expression) => {
                    self.models.pose[model].expressions[expression]
                }
            }
        })
    }

    pub(in crate::scene) fn morph_name(&self, morph_override: usize) -> Option<&str> {
        let asset =
            &self.models.asset[self.models.find(self.morph_overrides.model[morph_override])?];
        Some(match self.morph_overrides.target[morph_override] {
            MorphTarget::Morph(morph) => &asset.morphs[morph].name,
            MorphTarget::Expression(expression) => &asset.rig.expressions[expression].name,
        })
    }
}
