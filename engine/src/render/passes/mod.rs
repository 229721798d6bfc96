//! One short function for each pass, and the inputs that they share.

pub mod accumulate;
pub mod edges;
pub mod effects;
pub mod forward;
pub mod gbuffer;
pub mod ink;
pub mod inspect;
pub mod light_bins;
pub mod lighting;
mod mesh_draws;
pub mod output;
pub mod pop;
pub mod shadows;
pub mod skin;

use glam::Vec4;
pub use mesh_draws::MeshDraws;

use super::atlas::AtlasImages;
use super::batches::Visible;
use super::camera::Camera;
use super::lights::Lights;
use super::materials::{Effect, Features};
use super::shadow_maps::ShadowMaps;
use super::shared::Lighting;
use crate::gpu::{BufferSlice, Format, Sampling};
use crate::graph::{Image, Pass};
use crate::scene::Settings;

/// Linear light with premultiplied alpha.
pub const LIGHT_FORMAT: Format = Format::Rgba16Float;

/// All that was worked out and uploaded for one frame, and that every view of it shares.
pub struct FrameData<'a> {
    pub settings: &'a Settings,
    pub camera: Camera,
    pub visible: Visible<'a>,
    pub lights: Lights,
    pub lighting: Lighting,
    pub shadow_maps: ShadowMaps<'a>,
    pub features: Features,
    pub effects: &'a [Effect],
    pub meshes: MeshDraws<'a>,
    pub tables: Tables,
}

#[derive(Default)]
pub struct Tables {
    pub materials: BufferSlice,
    pub lights: BufferSlice,
    pub volumes: BufferSlice,
    pub lighting: BufferSlice,
    pub shadow_maps: BufferSlice,
}

/// One rendering of the frame: a sample of it, with its own jitter.
#[derive(Clone, Copy)]
pub struct FrameView<'a> {
    pub frame: &'a FrameData<'a>,
    pub uniforms: BufferSlice,
    /// Whether edges are smoothed within this one view.
    pub smooth: bool,
}

impl<'a> FrameView<'a> {
    pub fn inputs<'g>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.data("view", self.uniforms)
            .data("materials", self.frame.tables.materials)
            .define("SMOOTH", self.smooth)
    }

    /// The pixels that toon surfaces may cover, as two corners.
    fn toon_rect(&self) -> Option<Vec4> {
        let bounds = self.frame.visible.toon_bounds;
        (!bounds.is_empty()).then(|| self.frame.camera.box_rect(bounds))
    }
}

/// What `include/light.glsl` reads.
pub struct LightInputs<'a> {
    pub frame: &'a FrameData<'a>,
    pub atlas: AtlasImages,
    pub shadows: Option<Image>,
}

impl<'a> LightInputs<'a> {
    pub fn inputs<'g>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        let FrameData { tables, features, lights, .. } = self.frame;
        let binned = &lights.rows[lights.sun_count as usize..];
        pass.data("lights", tables.lights)
            .data("lighting", tables.lighting)
            .sample("atlas", &self.atlas.curves)
            .sample("atlas_sums", &self.atlas.sums)
            .define("SUNS", lights.sun_count > 0)
            .define("BINNED_SHADOWS", binned.iter().any(|light| light.map_count > 0))
            .define("PBR", features.pbr)
            .define("HIGHLIGHTS", features.highlights)
            .define("RAMPS", features.ramps)
            .define("SHIFT_MAPS", features.shift_maps)
            .with_some(self.shadows.as_ref(), |pass, atlas| {
                pass.define("SHADOWS", true).data("shadow_maps", tables.shadow_maps).sample_with(
                    "shadow_atlas",
                    atlas,
                    Sampling::Shadow,
                )
            })
    }
}
