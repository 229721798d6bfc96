//! One short function for each pass, and the inputs that they share.

pub mod accumulate;
pub mod assemble;
pub mod bloom;
pub mod bounce;
pub mod canny;
pub mod edges;
pub mod effects;
pub mod forward;
pub mod gbuffer;
pub mod glass;
pub mod ink;
pub mod inspect;
pub mod light_bins;
pub mod lighting;
mod mesh_draws;
pub mod occlusion;
pub mod output;
pub mod page;
pub mod pencil;
pub mod pop;
pub mod rays;
pub mod reflections;
pub mod shadows;
pub mod skin;
pub mod sky;
pub mod sprites;
pub mod text;

use bounce::Bounced;
use glam::{UVec2, Vec2, Vec4Swizzles};
pub use mesh_draws::MeshDraws;
use shadows::GlassShadows;
use skin::Skinned;

use super::atlas::AtlasImages;
use super::batches::Visible;
use super::camera::Camera;
use super::lettering::Label;
use super::lights::Lights;
use super::materials::{Effect, Features};
use super::quads::Quads;
use super::rays::RayTables;
use super::shadow_cache::KeptShadows;
use super::shadow_maps::ShadowMaps;
use super::shared::{Lighting, View};
use super::sight::Reflection;
use super::textures::TextureStore;
use super::tiles::{Region, Tile};
use super::{Antialiasing, RayParts, Shot};
use crate::asset::{Filter, Sampler, Wrap};
use crate::bounds::Aabb;
use crate::diagnostic::Result;
use crate::gpu::{Binding, BufferSlice, Format, Sampling};
use crate::graph::{Image, Pass};
use crate::scene::Settings;

/// Linear light with premultiplied alpha.
pub const LIGHT_FORMAT: Format = Format::Rgba16Float;

/// For reading one of the frame's images between its pixels.
const FILTERED: Sampling = Sampling::Texture(Sampler {
    magnify: Filter::Linear,
    minify: Filter::Linear,
    mipmaps: None,
    wrap: [Wrap::Clamp; 2],
});

/// For a texture that tiles the picture, which is never seen at a slant.
const TILED: Sampler = Sampler {
    magnify: Filter::Linear,
    minify: Filter::Linear,
    mipmaps: Some(Filter::Nearest),
    wrap: [Wrap::Repeat; 2],
};

/// All that was worked out and uploaded for one frame, and that every view of it shares.
pub struct FrameData<'a> {
    pub settings: &'a Settings,
    /// Of the whole picture, as are the culling, the lights and the shadows.
    pub camera: Camera,
    /// Whether it is a mirror's, and leaves out what is behind that.
    pub is_clipped: bool,
    pub tiles: Vec<Tile>,
    pub visible: Visible<'a>,
    pub lights: Lights,
    pub lighting: Lighting,
    pub shadow_maps: ShadowMaps<'a>,
    /// None without a device.
    pub kept_shadows: Option<KeptShadows>,
    /// Each face is a frame of its own, which borrows this one's shadows.
    pub reflections: Vec<Reflection<FrameData<'a>>>,
    pub rays: RayParts,
    pub features: Features,
    pub effects: &'a [Effect],
    pub meshes: MeshDraws<'a>,
    pub quads: Quads<'a>,
    /// Of sprites, the sky and the page.
    pub pictures: &'a TextureStore,
    pub labels: Vec<Label>,
    pub tables: Tables,
}

impl<'a> FrameData<'a> {
    /// What `include/fog.glsl` reads.
    fn fog_inputs<'g>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.data("lighting", self.tables.lighting).define("FOG", self.settings.fog.is_some())
    }

    /// One for each jitter. `upload` puts a view's uniforms where shaders can read them.
    pub fn samples(
        &'a self,
        shot: &Shot,
        jitters: Vec<Vec2>,
        mut upload: impl FnMut(View) -> Result<BufferSlice>,
    ) -> Result<Vec<Sample<'a>>> {
        let smooth = shot.antialiasing == Antialiasing::Fast;
        let sample = |jitter| {
            let mut view = |region| {
                let uniforms = upload(self.camera.view(region, jitter))?;
                Ok(FrameView { frame: self, region, uniforms, smooth })
            };
            let tiles = self.tiles.iter().map(|tile| view(tile.drawn)).collect::<Result<_>>()?;
            Ok(Sample { tiles, whole: view(Region::whole(shot.size))? })
        };
        jitters.into_iter().map(sample).collect()
    }
}

/// The views that share one jitter.
pub struct Sample<'a> {
    pub tiles: Vec<FrameView<'a>>,
    pub whole: FrameView<'a>,
}

#[derive(Clone, Copy, Default)]
pub struct Tables {
    /// Only of a reflection, which has just the one.
    pub view: BufferSlice,
    pub rays: Option<RayTables>,
    pub shade_edits: BufferSlice,
    pub materials: BufferSlice,
    pub lights: BufferSlice,
    pub volumes: BufferSlice,
    pub lighting: BufferSlice,
    pub shadow_maps: BufferSlice,
    pub quads: BufferSlice,
    pub sky: BufferSlice,
    pub grade: BufferSlice,
    pub palette: BufferSlice,
}

/// One rendering of the frame: a region of it, with its own jitter.
#[derive(Clone, Copy)]
pub struct FrameView<'a> {
    pub frame: &'a FrameData<'a>,
    /// The view's images have this size.
    pub region: Region,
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

    /// For a pass that draws meshes.
    fn mesh_inputs<'g>(&self, pass: Pass<'g, 'a>, skinned: &Skinned) -> Pass<'g, 'a> {
        skinned.inputs(self.inputs(pass)).define("CLIPPED", self.frame.is_clipped)
    }

    /// For a fullscreen pass that reads many uniforms. `include/data.glsl` says why.
    fn relay<'g>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        self.inputs(pass).data("lighting", self.frame.tables.lighting).define("RELAY", true)
    }

    /// The pixels that toon surfaces may cover, as two corners.
    fn toon_rect(&self) -> Option<[UVec2; 2]> {
        self.rect_around(self.frame.visible.toon_bounds)
    }

    fn rect_around(&self, bounds: Aabb) -> Option<[UVec2; 2]> {
        let Region { corner, size } = self.region;
        let rect = (!bounds.is_empty()).then(|| self.frame.camera.box_rect(bounds))?;
        Some([rect.xy(), rect.zw()].map(|pixel| pixel.as_uvec2().saturating_sub(corner).min(size)))
    }
}

/// What `include/light.glsl` reads.
pub struct LightInputs {
    pub atlas: AtlasImages,
    pub shadows: Option<Image>,
    pub glass: Option<GlassShadows>,
    pub bounced: Option<Bounced>,
}

impl LightInputs {
    pub fn inputs<'g, 'a>(&self, frame: &FrameData<'a>, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        let pass = pass.with_some(self.bounced.as_ref(), |pass, bounced| bounced.inputs(pass));
        if frame.rays.contains(RayParts::SHADOWS) {
            return self.traced_inputs(frame, pass);
        }
        self.shared_inputs(frame, pass)
            .with_some(self.glass.as_ref(), |pass, glass| glass.inputs(pass))
            .with_some(self.shadows.as_ref(), |pass, atlas| {
                let pass =
                    pass.define("SHADOWS", true).data("shadow_maps", frame.tables.shadow_maps);
                pass.sample_with("shadow_atlas", atlas, Sampling::Shadow)
            })
    }

    /// With shadows by rays, and so with what `include/trace.glsl` reads.
    fn traced_inputs<'g, 'a>(&self, frame: &FrameData<'a>, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        self.shared_inputs(frame, pass)
            .define("RAY_SHADOWS", true)
            .define("SOFT_SHADOWS", frame.lights.rows.iter().any(|light| light.size > 0.0))
            .define("ANY_GLASS", frame.features.has_optics)
            .define("ANY_TEXTURES", frame.features.varying_colors)
            .define("ANY_HOLES", frame.features.has_holes || frame.visible.has_vertex_colors())
            .with_some(frame.tables.rays, |pass, tables| {
                pass.data("world", tables.world)
                    .data("sheet_places", tables.sheet_places)
                    .bind("sheet", Binding::Image(tables.sheet, FILTERED))
                    .with_some(tables.structure, |pass, all| {
                        pass.bind("structure", Binding::Structure(all))
                    })
            })
    }

    fn shared_inputs<'g, 'a>(&self, frame: &FrameData<'a>, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        let FrameData { tables, features, lights, .. } = frame;
        let binned = &lights.rows[lights.sun_count as usize..];
        pass.data("lights", tables.lights)
            .with(|pass| frame.fog_inputs(pass))
            .sample("atlas", &self.atlas.curves)
            .sample("atlas_sums", &self.atlas.sums)
            .define("ONE_SUN", lights.sun_count == 1)
            .define("SUNS", lights.sun_count > 0)
            .define("ONLY_POINT_LIGHTS", lights.are_points())
            .define("BINNED_SHADOWS", binned.iter().any(|light| light.map_count > 0))
            .define("PBR", features.pbr)
            .define("HIGHLIGHTS", features.highlights)
            .define("RAMPS", features.ramps)
            .define("TINT_LIMITS", features.tint_limits)
            .define("LINKED", lights.rows.iter().any(|light| light.layers != u32::MAX))
            .define("SLOPED_CURVES", features.sloped_curves)
            .define("SHIFT_MAPS", features.shift_maps)
            .define("SHADE_EDITS", frame.lighting.shade_edit_count > 0)
            .data("shade_edits", tables.shade_edits)
    }
}
