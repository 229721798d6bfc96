//! What passes are given of a view.

use std::ops::Deref;

use glam::{UVec2, Vec4, Vec4Swizzles};

use super::FrameData;
use super::geometry::skinning::Skinned;
use crate::bounds::Aabb;
use crate::gpu::BufferSlice;
use crate::graph::Pass;
use crate::render::layer::Layer;
use crate::render::shot::Antialiasing;
use crate::render::view::View;
use crate::render::view::draw_lists::DrawLists;
use crate::render::view::prepared_frame::{FamilyOutput, ViewFamily};
use crate::render::view::tiles::{Region, Tile};
use crate::shader::Reads;

/// One rendering of a view: a region of it, with the jitter of one sample.
#[derive(Clone, Copy)]
pub struct Viewport<'a> {
    pub frame: &'a FrameData<'a>,
    pub family: &'a ViewFamily<'a>,
    pub view: &'a View<'a>,
    /// The view's own lists, or those of one of its offscreen layers.
    pub draws: &'a DrawLists<'a>,
    pub sample: usize,
    /// The images of its passes have this size.
    pub region: Region,
    pub uniforms: BufferSlice,
    /// Whether edges are anti-aliased within this one sample.
    pub smooth: bool,
    /// Whether lighting gives the lit matte in place of colours.
    pub is_matte: bool,
}

impl<'a> Deref for Viewport<'a> {
    type Target = &'a View<'a>;

    fn deref(&self) -> &Self::Target {
        &self.view
    }
}

impl<'a> Viewport<'a> {
    /// The whole of the view's target.
    pub(super) fn new(
        frame: &'a FrameData,
        family: &'a ViewFamily,
        view: &'a View,
        sample: usize,
    ) -> Self {
        Self {
            frame,
            family,
            is_matte: false,
            view,
            draws: &view.draws,
            sample,
            region: view.target.region,
            uniforms: view.uniforms_of(sample, 0),
            smooth: view.target.antialiasing == Antialiasing::Fast,
        }
    }

    /// The same view, with the jitter of another sample.
    pub fn at_sample(self, sample: usize) -> Self {
        Self::new(self.frame, self.family, self.view, sample)
    }

    /// For each of the family's probes and then each of its mirrors, the views.
    pub fn reflectors(self) -> impl Iterator<Item = Vec<Self>> {
        let groups = self.family.views.chunk_by(|a, b| a.target.reflector == b.target.reflector);
        groups.filter(|faces| faces[0].target.reflector.is_some()).map(move |faces| {
            faces.iter().map(|face| Self::new(self.frame, self.family, face, 0)).collect()
        })
    }

    /// Whether the user's passes run at the stages before the last.
    pub fn has_effects(&self) -> bool {
        self.family.viewpoint.has_effects
            && self.target.reflector.is_none()
            && self.target.layer.is_none()
    }

    /// The layer that it holds, if that weighs the terms of its light.
    pub fn weighted_layer(&self) -> Option<Layer> {
        self.target.layer.filter(|layer| !layer.is_plain())
    }

    /// What the user's passes read of this view.
    pub fn user_reads(&self) -> Reads {
        let is_picture =
            self.family.output == FamilyOutput::Picture && self.target.reflector.is_none();
        if is_picture || self.has_effects() { self.frame.schedule.reads() } else { Reads::empty() }
    }

    /// What the passes of its lens read of this view.
    pub fn lens_reads(&self) -> Reads {
        let mut reads = Reads::empty();
        if self.target.reflector.is_none() {
            let has_motion_blur = self.family.viewpoint.lens.shutter > 0.0;
            reads.set(Reads::MOTION, has_motion_blur);
            reads.set(Reads::INK, has_motion_blur || self.camera.aperture.radius > 0.0);
        }
        reads
    }

    pub fn has_ink(&self) -> bool {
        self.frame.has_ink() && self.target.layer.is_none_or(Layer::has_lines)
    }

    pub fn has_sky(&self) -> bool {
        self.frame.settings.sky.enabled
            && !self.target.is_transparent
            && self.target.background.is_none()
            && self.weighted_layer().is_none()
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
            .data("ink_globals", self.buffers.globals)
            .define("SMOOTH", self.smooth)
            .define("LIT_MATTE", self.is_matte)
            .define("LAYERS", !self.is_matte && self.weighted_layer().is_some())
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
        match self.target.background {
            _ if self.target.is_transparent => Vec4::ZERO,
            _ if self.is_matte => Vec4::W,
            _ if let Some(layer) = self.weighted_layer() => {
                layer.ground().extend(1.0) * self.target.background.map_or(1.0, |own| own.w)
            }
            Some(own) => own,
            None => self.frame.settings.background.linear().with_w(1.0),
        }
    }

    /// The pixels that toon surfaces may cover, as two corners.
    pub(super) fn toon_rect(&self) -> Option<[UVec2; 2]> {
        self.rect_around(self.draws.toon_bounds)
    }

    /// The pixels that the bounds may cover, with room for the lines around what is in them.
    pub fn inked_rect(&self, bounds: Aabb) -> [UVec2; 2] {
        let reach = self.frame.features.line_reach(self.camera.size.y).ceil() as u32;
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
