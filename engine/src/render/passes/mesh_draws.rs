//! Draws batches of meshes, for whichever pass asks.

use crate::asset::Map;
use crate::diagnostic::Result;
use crate::gpu::{Binding, BufferSlice, Cull};
use crate::graph::Recorder;
use crate::render::batches::Batch;
use crate::render::materials::Style;
use crate::render::meshes::MeshStore;
use crate::render::textures::TextureStore;

/// Each map's define and its sampler, as `include/maps.glsl` has them.
fn glsl_names(map: Map) -> (&'static str, &'static str) {
    match map {
        Map::Base => ("BASE_MAP", "base_map"),
        Map::Shade => ("SHADE_MAP", "shade_map"),
        Map::Normal => ("NORMAL_MAP", "normal_map"),
        Map::Emission => ("EMISSION_MAP", "emission_map"),
        Map::Roughness => ("ROUGHNESS_MAP", "roughness_map"),
        Map::Pop => ("POP_MAP", "pop_map"),
    }
}

pub struct MeshDraws<'a> {
    pub store: &'a MeshStore,
    pub textures: &'a TextureStore,
    pub styles: &'a [Style],
    pub instances: BufferSlice,
}

impl MeshDraws<'_> {
    /// Draws each batch once for each of the culling modes that `sides` gives it.
    pub fn draw(
        &self,
        recorder: &mut Recorder,
        batches: &[Batch],
        sides: impl Fn(&Batch, &Style) -> &'static [Cull],
    ) -> Result<()> {
        let mut bound = None;
        for batch in batches {
            if bound.is_none() {
                self.store.bind(recorder.frame, self.instances);
            }
            let style = &self.styles[batch.key.style as usize];
            let state = Some((batch.key.style, batch.key.cutout, batch.mesh.has_colors));
            if std::mem::replace(&mut bound, state) != state {
                self.bind_style(recorder, batch, style)?;
            }
            for &cull in sides(batch, style) {
                recorder.frame.set_culling(cull, batch.key.mirrored);
                self.store.draw(recorder.frame, batch.mesh, batch.instances.clone());
            }
        }
        Ok(())
    }

    fn bind_style(&self, recorder: &mut Recorder, batch: &Batch, style: &Style) -> Result<()> {
        let is_textured = style.textures().next().is_some();
        let switches = [
            ("CUTOUT", batch.key.cutout),
            ("VERTEX_COLORS", batch.mesh.has_colors),
            ("TEXTURED", is_textured),
        ];
        let defines = switches.into_iter().filter(|switch| switch.1).map(|switch| switch.0);
        recorder.use_variant(defines.chain(style.textures().map(|(map, _)| glsl_names(map).0)))?;
        if is_textured {
            let placements =
                ("placements", Binding::Buffer(recorder.frame.stream(&style.placements())?));
            let maps = style
                .textures()
                .map(|(map, texture)| (glsl_names(map).1, self.textures.binding(map, texture)));
            recorder.bind_batch(&maps.chain([placements]).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}
