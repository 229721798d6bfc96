//! A script's hold on a model's morphs and expressions.

use super::ModelId;
use crate::animation::Pose;
use crate::diagnostic::Result;
use crate::handle::table;
use crate::scene::{Kind, Object, Scene};

/// By its place in the model's list. A morph stands for all that share its name.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialled {
    Morph(usize),
    Expression(usize),
}

table! {
    Dials by DialId {
        model: ModelId = ModelId::default(),
        target: Dialled = Dialled::Morph(0),
        /// Without one, the clips decide.
        weight: Option<f32> = None,
    }
}

impl Scene {
    pub fn morph(&mut self, model: Object, name: &str) -> Result<Object> {
        let morph = self.model_asset(model).find_morph(name)?;
        Ok(self.dial(self.part(model), Dialled::Morph(morph)))
    }

    pub fn expression(&mut self, model: Object, name: &str) -> Result<Object> {
        let expression = self.model_asset(model).find_expression(name)?;
        Ok(self.dial(self.part(model), Dialled::Expression(expression)))
    }

    fn dial(&mut self, model: usize, target: Dialled) -> Object {
        let known =
            self.models.dials[model].iter().find(|id| self.dials.target[id.row()] == target);
        let id = known.copied().unwrap_or_else(|| {
            let id = self.dials.insert();
            (self.dials.model[id.row()], self.dials.target[id.row()]) =
                (ModelId(self.models.slots.key(model)), target);
            self.models.dials[model].push(id);
            id
        });
        Object { kind: Kind::Morph, key: id.0 }
    }

    pub(in crate::scene) fn overlay_dials(&self, model: usize, pose: &mut Pose) {
        let asset = &self.models.asset[model];
        for dial in self.models.dials[model].iter().map(|id| id.row()) {
            match (self.dials.target[dial], self.dials.weight[dial]) {
                (_, None) => {}
                (Dialled::Expression(expression), Some(weight)) => {
                    pose.expressions[expression] = weight
                }
                (Dialled::Morph(first), Some(weight)) => asset
                    .morphs_named(&asset.morphs[first].name)
                    .for_each(|morph| pose.morphs[morph] = weight),
            }
        }
    }

    /// The script's weight, or else the pose's.
    pub(in crate::scene) fn dial_weight(&mut self, dial: usize) -> f32 {
        let Some(model) = self.models.find(self.dials.model[dial]) else { return 0.0 };
        self.dials.weight[dial].unwrap_or_else(|| {
            self.pose_models();
            match self.dials.target[dial] {
                Dialled::Morph(morph) => self.models.pose[model].morphs[morph],
                Dialled::Expression(expression) => self.models.pose[model].expressions[expression],
            }
        })
    }

    pub(in crate::scene) fn dial_name(&self, dial: usize) -> Option<&str> {
        let asset = &self.models.asset[self.models.find(self.dials.model[dial])?];
        Some(match self.dials.target[dial] {
            Dialled::Morph(morph) => &asset.morphs[morph].name,
            Dialled::Expression(expression) => &asset.rig.expressions[expression].name,
        })
    }
}
