//! What passes are given of a frame.

use super::MeshDraws;
use super::viewport::Viewport;
use crate::render::gpu_scene::buffers::BufferContents;
use crate::render::gpu_scene::history::Kept;
use crate::render::gpu_scene::titles::Title;
use crate::render::gpu_scene::{GpuScene, SceneBuffers, Uploads};
use crate::render::material::brushes::BrushSet;
use crate::render::material::curve_atlas::CurveAtlas;
use crate::render::material::scene_features::SceneFeatures;
use crate::render::material::table::MaterialTable;
use crate::render::material::textures::TextureStore;
use crate::render::polylines::StrokeSink;
use crate::render::schedule::Schedule;
use crate::render::shot::Shot;
use crate::render::view::View;
use crate::render::view::prepared_frame::{PreparedFrame, ViewFamily};
use crate::scene::{Scene, Settings};

/// A frame's views, and all that they share.
pub struct FrameData<'a> {
    pub scene: &'a Scene,
    pub settings: &'a Settings,
    pub shot: Shot,
    /// The other cameras in the order made, and last the picture's.
    pub families: Vec<ViewFamily<'a>>,
    pub features: SceneFeatures,
    pub schedule: &'a Schedule,
    pub contents: &'a BufferContents,
    pub kept: Vec<Kept>,
    /// Whether the frame leaves its kept buffers for the next.
    pub records: bool,
    pub curves: &'a CurveAtlas,
    pub brushes: &'a BrushSet,
    pub stroke_sink: Option<&'a StrokeSink>,
    pub meshes: MeshDraws<'a>,
    /// The textures of sprites, effects, the sky and the paper.
    pub other_textures: &'a TextureStore,
    pub titles: Vec<Title>,
    pub buffers: SceneBuffers,
}

impl<'a> FrameData<'a> {
    pub fn new(
        scene: &'a Scene,
        (shot, records): (&Shot, bool),
        gpu_scene: &'a GpuScene,
        PreparedFrame { families }: PreparedFrame<'a>,
        Uploads { buffers, posed, titles, kept }: Uploads,
    ) -> Self {
        let MaterialTable { material_keys, features, .. } = &gpu_scene.materials;
        Self {
            scene,
            settings: &scene.settings,
            shot: *shot,
            families,
            features: *features,
            schedule: &gpu_scene.schedule,
            contents: &gpu_scene.contents,
            kept,
            records,
            curves: &gpu_scene.curves,
            brushes: &gpu_scene.materials.brushes,
            stroke_sink: gpu_scene.stroke_sink.as_ref(),
            meshes: MeshDraws {
                store: &gpu_scene.meshes,
                textures: &gpu_scene.textures,
                material_keys,
                instances: buffers.instances,
                instance_rows: &gpu_scene.instances.rows,
                instance_extras: buffers.instance_extras,
                posed,
                scene,
            },
            other_textures: &gpu_scene.other_textures,
            titles,
            buffers,
        }
    }

    /// The whole picture, with the jitter of one of its samples.
    pub fn picture(&'a self, sample: usize) -> Viewport<'a> {
        let family = self.families.last().expect("a frame has a picture");
        Viewport::new(self, family, family.main_view(), sample)
    }

    /// The first sample of each other camera.
    pub fn other_cameras(&'a self) -> impl Iterator<Item = Viewport<'a>> {
        self.families[..self.families.len() - 1]
            .iter()
            .map(|family| Viewport::new(self, family, family.main_view(), 0))
    }

    pub fn views_mut(&mut self) -> impl Iterator<Item = &mut View<'a>> {
        self.families.iter_mut().flat_map(|family| &mut family.views)
    }

    pub fn has_ink(&self) -> bool {
        self.settings.outline.enabled && self.features.ink.widest > 0.0
    }

    pub fn has_strokes(&self) -> bool {
        self.has_ink() && self.features.strokes.enabled
    }

    /// Whether only some of the strokes are drawn so far.
    pub fn draws_on(&self) -> bool {
        self.settings.outline.progress < 1.0
    }

    /// Whether the ink must measure cut-outs, to leave out the small ones.
    pub fn inks_cutouts(&self) -> bool {
        self.has_ink() && self.features.inked_cutouts
    }
}
