//! What passes are given of a frame, and of each view of it.

use glam::{UVec2, Vec2, Vec4Swizzles};

use super::MeshDraws;
use super::geometry::skinning::Skinned;
use crate::bounds::Aabb;
use crate::diagnostic::Result;
use crate::gpu::BufferSlice;
use crate::graph::Pass;
use crate::render::gpu_scene::raytrace::RayTables;
use crate::render::gpu_scene::shadow_cache::KeptShadows;
use crate::render::gpu_scene::text::Label;
use crate::render::gpu_scene::textures::TextureStore;
use crate::render::material::scene_features::SceneFeatures;
use crate::render::material::table::Effect;
use crate::render::shader_types::{Lighting, View};
use crate::render::view::Reflection;
use crate::render::view::camera::Camera;
use crate::render::view::draw_lists::DrawLists;
use crate::render::view::lights::Lights;
use crate::render::view::quads::Quads;
use crate::render::view::shadow_maps::ShadowMaps;
use crate::render::view::tiles::{Region, Tile};
use crate::render::{Antialiasing, RayParts, Shot};
use crate::scene::Settings;

/// All that was worked out and uploaded for one frame, and that every view of it shares.
pub struct FrameData<'a> {
    pub settings: &'a Settings,
    /// Of the whole picture, as are the culling, the lights and the shadows.
    pub camera: Camera,
    /// Whether it is a mirror's, and leaves out what is behind that.
    pub is_clipped: bool,
    pub tiles: Vec<Tile>,
    pub visible: DrawLists<'a>,
    pub lights: Lights,
    pub lighting: Lighting,
    pub shadow_maps: ShadowMaps<'a>,
    /// None without a device.
    pub kept_shadows: Option<KeptShadows>,
    /// Each face is a frame of its own, which borrows this one's shadows.
    pub reflections: Vec<Reflection<FrameData<'a>>>,
    pub rays: RayParts,
    pub features: SceneFeatures,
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
    pub(super) fn fog_inputs<'g>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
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
                Ok(FrameView { frame: self, visible: &self.visible, region, uniforms, smooth })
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
    /// The frame's own lists, or those of an offscreen layer.
    pub visible: &'a DrawLists<'a>,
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
    pub(super) fn mesh_inputs<'g>(&self, pass: Pass<'g, 'a>, skinned: &Skinned) -> Pass<'g, 'a> {
        skinned.inputs(self.inputs(pass)).define("CLIPPED", self.frame.is_clipped)
    }

    /// For a fullscreen pass that reads many uniforms. `include/data.glsl` says why.
    pub(super) fn relay<'g>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        self.inputs(pass).data("lighting", self.frame.tables.lighting).define("RELAY", true)
    }

    /// The pixels that toon surfaces may cover, as two corners.
    pub(super) fn toon_rect(&self) -> Option<[UVec2; 2]> {
        self.rect_around(self.visible.toon_bounds)
    }

    /// The same for any bounds, with room for the lines around what is in them.
    pub fn inked_rect(&self, bounds: Aabb) -> [UVec2; 2] {
        let FrameData { features, settings, camera, .. } = self.frame;
        let reach = features.line_reach(&settings.outline, camera.size.y).ceil() as u32;
        self.rect_around(bounds).map_or([UVec2::ZERO; 2], |[first, end]| {
            [first.map(|side| side.saturating_sub(reach)), (end + reach).min(self.region.size)]
        })
    }

    pub(super) fn rect_around(&self, bounds: Aabb) -> Option<[UVec2; 2]> {
        let Region { corner, size } = self.region;
        let rect = (!bounds.is_empty()).then(|| self.frame.camera.box_rect(bounds))?;
        Some([rect.xy(), rect.zw()].map(|pixel| pixel.as_uvec2().saturating_sub(corner).min(size)))
    }
}
