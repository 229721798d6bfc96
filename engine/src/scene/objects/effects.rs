//! Full-screen effects, and the user's shader that an effect or a material runs.

use std::sync::Arc;

use crate::handle::table;
use crate::scene::Scene;
use crate::scene::schema::{Property, Value};
use crate::shader::ShaderFile;

#[derive(Clone, Default)]
pub struct ShaderInstance {
    pub file: Option<Arc<ShaderFile>>,
    /// The parameters' values, sorted by name.
    pub parameters: Vec<(&'static Property, Value)>,
}

table! {
    Effects by EffectId {
        /// Effects run in the order made.
        serial: u64 = 0,
        visible: bool = true,
        shader: ShaderInstance = ShaderInstance::default(),
    }
}

impl Scene {
    pub(in crate::scene) fn add_effect(&mut self) -> EffectId {
        let id = self.effects.insert();
        self.effects.serial[id.row()] = self.made;
        id
    }
}

impl Effects {
    /// The effects' rows, in the order in which they run.
    pub fn in_order(&self) -> Vec<usize> {
        let mut rows: Vec<usize> = self.slots.rows().collect();
        rows.sort_by_key(|&row| self.serial[row]);
        rows
    }
}
