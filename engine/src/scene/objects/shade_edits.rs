//! Ellipsoids that move the edges of the bands inside them.

use glam::{Affine3A, Vec3};

use crate::handle::table;
use crate::scene::Scene;

table! {
    ShadeEdits by ShadeEditId {
        node: u32 = 0,
        shift: f32 = 0.5,
        radius: f32 = 0.1,
        softness: f32 = 0.6,
    }
}

impl Scene {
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
