//! Ellipsoids that move the edges of the bands inside them.

use glam::{Affine3A, Vec3};

use crate::asset::Pick;
use crate::diagnostic::warn_once;
use crate::handle::table;
use crate::scene::{Kind, Scene};

table! {
    ShadeEdits by ShadeEditId {
        node: u32 = 0,
        shift: f32 = 0.5,
        radius: f32 = 0.1,
        softness: f32 = 0.6,
    }
}

impl Scene {
    /// Replaces the shade edits that a model has from its look. Nodes that the model lacks are ignored.
    pub(in crate::scene) fn place_look_edits(&mut self, row: usize) {
        for (_, edit) in std::mem::take(&mut self.models.look_edits[row]) {
            self.destroy_if_live(edit);
        }
        let model = self.object_at(self.models.root[row] as usize);
        let by_node = self.models.look[row].field("shade_edits").cloned().unwrap_or_default();
        for (node, edits) in by_node.fields() {
            let Ok(node) = self.model_node(model, Pick::Named(node)) else { continue };
            for (name, fields) in edits.fields() {
                let Ok(edit) = self.create(Kind::ShadeEdit).inspect_err(|error| warn_once(error))
                else {
                    return;
                };
                self.names.insert(edit, name.clone());
                self.store_fields(edit, fields);
                self.set_parent(edit.key.row(), node.key.row() as u32);
                self.models.look_edits[row].push((name.clone(), edit));
            }
        }
    }

    pub(in crate::scene) fn add_shade_edit(&mut self, node: usize) -> usize {
        let edit = self.shade_edits.insert().row();
        self.shade_edits.node[edit] = node as u32;
        edit
    }

    /// The row of each that does anything, and what places the unit ball there.
    pub fn active_shade_edits(&self) -> impl Iterator<Item = (usize, Affine3A)> {
        let edits = &self.shade_edits;
        edits.slots.rows().filter_map(|edit| {
            let node = edits.node[edit] as usize;
            let ball =
                self.nodes.world[node] * Affine3A::from_scale(Vec3::splat(edits.radius[edit]));
            (self.nodes.shown[node] && edits.shift[edit] != 0.0 && ball.inverse().is_finite())
                .then_some((edit, ball))
        })
    }
}
