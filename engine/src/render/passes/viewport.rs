//! What passes are given of a view.

use std::ops::Deref;

use glam::{UVec2, Vec4, Vec4Swizzles};

use super::FrameData;
use super::geometry::skinning::Skinned;
use crate::bounds::Aabb;
use crate::gpu::BufferSlice;
use crate::graph::Pass;
use crate::render::shot::Antialiasing;
use crate::render::view::View;
use crate::render::view::draw_lists::DrawLists;
use crate::render::view::tiles::{Region, Tile};

/// One rendering of a view: a region of it, with the jitter of one sample.
#[derive(Clone, Copy)]
pub struct Viewport<'a> {
    pub frame: &'a FrameData<'a>,
    pub view: &'a View<'a>,
    /// The view's own lists, or those of one of its offscreen layers.
    pub draws: &'a DrawLists<'a>,
    pub sample: usize,
    /// The images of its passes have this size.
    pub region: Region,
    pub uniforms: BufferSlice,
    /// Whether edges are anti-aliased within this one sample.
    pub smooth: bool,
}

impl<'a> Deref for Viewport<'a> {
    type Target = &'a View<'a>;

    fn deref(&self) -> &Self::Target {
        &self.view
    }
}

impl<'a> Viewport<'a> {
    /// The whole of the view's target.
    pub(super) fn new(frame: &'a FrameData, view: &'a View, sample: usize) -> Self {
        Self {
            frame,
            view,
            draws: &view.draws,
            sample,
            region: view.target.region,
            uniforms: view.uniforms_of(sample, 0),
            smooth: view.target.antialiasing == Antialiasing::Fast,
        }
    }

    pub fn tiles(self) -> impl Iterator<Item = (Tile, Self)> {
        (1..).zip(&self.view.target.tiles).map(move |(index, &tile)| {
            (
                tile,
                Self { region: tile.drawn, uniforms: self.uniforms_of(self.sample, index), ..self },
            )
        })
    }

    pub fn inputs<'g>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.data("view", self.uniforms)
            .data("materials", self.frame.buffers.materials)
            .define("SMOOTH", self.smooth)
    }

    /// The inputs of a pass that draws meshes.
    pub(super) fn mesh_inputs<'g>(&self, pass: Pass<'g, 'a>, skinned: &Skinned) -> Pass<'g, 'a> {
        skinned.inputs(self.inputs(pass)).define("CLIPPED", self.target.clip_plane().is_some())
    }

    /// The inputs of `include/fog.glsl`.
    pub(super) fn fog_inputs<'g>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.data("lighting", self.buffers.lighting)
            .define("FOG", self.frame.settings.fog.is_some())
    }

    /// The inputs of a fullscreen pass that reads many uniforms. `include/workarounds.glsl` explains the define.
    pub(super) fn relay<'g>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        self.inputs(pass).data("lighting", self.buffers.lighting).define("RELAY", true)
    }

    /// The linear colour of the pixels that show nothing.
    pub fn background(&self) -> Vec4 {
        if self.target.is_transparent {
            Vec4::ZERO
        } else {
            self.frame.settings.background.linear().with_w(1.0)
        }
    }

    /// The pixels that toon surfaces may cover, as two corners.
    pub(super) fn toon_rect(&self) -> Option<[UVec2; 2]> {
        self.rect_around(self.draws.toon_bounds)
    }

    /// The pixels that the bounds may cover, with room for the lines around what is in them.
    pub fn inked_rect(&self, bounds: Aabb) -> [UVec2; 2] {
        let FrameData { features, settings, .. } = self.frame;
        let reach = features.line_reach(&settings.outline, self.camera.size.y).ceil() as u32;
        self.rect_around(bounds).map_or([UVec2::ZERO; 2], |[first, end]| {
            [first.map(|side| side.saturating_sub(reach)), (end + reach).min(self.region.size)]
        })
    }

    pub(super) fn rect_around(&self, bounds: Aabb) -> Option<[UVec2; 2]> {
        let Region { corner, size } = self.region;
        let rect = (!bounds.is_empty()).then(|| self.camera.box_rect(bounds))?;
        Some([rect.xy(), rect.zw()].map(|pixel| pixel.as_uvec2().saturating_sub(corner).min(size)))
    }
}
