//! What any of the scene's materials uses. Shaders leave out the rest.

use glam::Vec3;

use super::brushes::StrokeFeatures;
use super::draw_state::DrawState;
use super::key::MaterialKey;
use super::layout::MaterialRow;
use super::line_styles::LineFeatures;
use super::shader_features::ShaderFeatures;
use crate::asset::{AlphaMode, Map, REFERENCE_HEIGHT, Shading};
use crate::render::shader_constants::{CUTOUT_SPAN, SurfaceFlags};
use crate::shader::Reads;

/// How many taps the filters of `shaders/strokes/` reach in all.
const STROKE_FILTER_REACH: f32 = 48.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct SceneFeatures {
    pub ink: LineFeatures,
    pub strokes: StrokeFeatures,
    /// Whether a texture or a hook may give a pixel other colours than its material's.
    pub varying_colors: bool,
    /// Whether any pixel's shade, shift or roughness does not follow from its colour and its material.
    pub varying_shades: bool,
    /// Whether any material gives its own shade, which vertex colours would then tint.
    pub own_shades: bool,
    /// Whether a normal map or a hull needs more of a vertex than its position and normal.
    pub vertex_frames: bool,
    pub hulls: bool,
    pub pbr: bool,
    /// Shadow catchers count too.
    pub holdouts: bool,
    pub highlights: bool,
    pub ramps: bool,
    pub sloped_curves: bool,
    pub emission: bool,
    pub emission_maps: bool,
    pub shift_maps: bool,
    pub rims: bool,
    /// The widest rim band, as a fraction of the picture's height.
    pub widest_rim: f32,
    pub tint_limits: bool,
    pub shows_through: bool,
    pub characters: bool,
    /// Whether any material has a generated face map, and whether any casts a fringe shadow.
    pub face_maps: bool,
    pub fringes: bool,
    pub reflects: bool,
    pub glass: bool,
    /// Whether any material is glass, metal or a mirror.
    pub has_optics: bool,
    /// Whether a texture's alpha counts.
    pub has_holes: bool,
    /// Whether it does on a surface whose contours are inked.
    pub inked_cutouts: bool,
    pub translucency: bool,
    /// Whether any material has a user's shader, and all that those read.
    pub hooks: bool,
    pub hooks_read: Reads,
}

impl SceneFeatures {
    /// How far a line may lie outside its surface, in pixels of a picture `height` high.
    pub fn line_reach(&self, height: u32) -> f32 {
        let stray = self.strokes.stray * height as f32 / REFERENCE_HEIGHT;
        self.ink.radius(height) * self.strokes.widening + stray + 3.0
    }

    /// How far along a stroke one place may change another, in the same pixels.
    pub fn stroke_reach(&self, height: u32) -> f32 {
        let scale = height as f32 / REFERENCE_HEIGHT;
        let reach = self.strokes.reach * scale + STROKE_FILTER_REACH * (scale + 0.25).max(1.0);
        if self.strokes.enabled { reach } else { 0.0 }
    }

    /// How far beyond the edge of a cut-out the ink looks, in the same pixels.
    pub fn cutout_reach(&self, height: u32) -> f32 {
        if self.inked_cutouts {
            CUTOUT_SPAN * (2.0 * self.ink.radius(height)).max(1.0)
        } else {
            0.0
        }
    }

    /// Adds one material's features, apart from its ink and its rim's width.
    pub fn note(&mut self, row: &MaterialRow, draw_state: &DrawState, material_key: &MaterialKey) {
        let (features, has) =
            (material_key.features, |map: Map| material_key.maps[map as usize].is_some());
        let glows = row.emission != Vec3::ZERO;
        self.varying_colors |= draw_state.hooks.surface
            || features.contains(ShaderFeatures::HUE_SHIFT)
            || material_key.textures().any(|(map, _)| map != Map::FaceShadow);
        let has_own_shade = row.flags & SurfaceFlags::OWN_SHADE.bits() != 0;
        self.own_shades |= has_own_shade;
        self.varying_shades |= draw_state.hooks.surface
            || features.intersects(ShaderFeatures::HUE_SHIFT | ShaderFeatures::SHIFT_CHANNEL)
            || [Map::Shade, Map::Shift, Map::Roughness].into_iter().any(has)
            || has_own_shade && has(Map::Base);
        self.vertex_frames |= draw_state.hull.is_some()
            || has(Map::Normal)
            || draw_state.hooks.reads.contains(Reads::TANGENT);
        self.hooks |= material_key.user_shader.is_some();
        self.hooks_read |= draw_state.hooks.reads;
        self.holdouts |=
            row.flags & (SurfaceFlags::HOLDOUT | SurfaceFlags::SHADOW_CATCHER).bits() != 0;
        self.hulls |= draw_state.hull.is_some();
        self.pbr |= draw_state.shading == Shading::Pbr;
        self.highlights |= row.toon.highlight != Vec3::ZERO;
        self.emission |= glows || draw_state.has_emissive_hull;
        self.ramps |= row.flags & SurfaceFlags::RAMP.bits() != 0;
        self.emission_maps |= draw_state.hooks.surface || glows && has(Map::Emission);
        self.shift_maps |= row.toon.shift_strength != 0.0;
        self.rims |= features.contains(ShaderFeatures::RIM) && !material_key.needs_forward_path();
        self.tint_limits |= row.toon.tint_limit < 1.0;
        self.shows_through |= draw_state.shows_through;
        self.characters |= row.character != 0;
        self.face_maps |= has(Map::FaceShadow);
        self.fringes |= draw_state.casts_on_face;
        self.reflects |= features.intersects(ShaderFeatures::METAL | ShaderFeatures::MIRROR);
        self.glass |= features.contains(ShaderFeatures::GLASS);
        self.has_optics |= self.reflects || self.glass;
        self.translucency |= draw_state.is_translucent() && draw_state.opacity > 0.0;
        let has_holes = draw_state.texture_has_alpha && draw_state.alpha_mode != AlphaMode::Opaque;
        self.has_holes |= has_holes;
        self.inked_cutouts |= has_holes && draw_state.is_inked && draw_state.hull.is_none();
    }
}
