//! How a surface looks, whichever file or script described it.

use std::sync::Arc;

use glam::Affine2;

use super::{Image, Sampler};
use crate::color::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shading {
    Toon,
    Pbr,
    Unlit,
}

/// What the alpha of the base texture and the vertex colours does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlphaMode {
    Opaque,
    Mask,
    Blend,
}

/// The jobs that a material's textures do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Map {
    Base,
    Shade,
    Normal,
    Emission,
    /// Roughness in green and metalness in blue, as in glTF.
    Roughness,
    Pop,
}

impl Map {
    pub const ALL: [Self; 6] =
        [Self::Base, Self::Shade, Self::Normal, Self::Emission, Self::Roughness, Self::Pop];

    pub fn holds_color(self) -> bool {
        matches!(self, Self::Base | Self::Shade | Self::Emission)
    }
}

#[derive(Clone, Debug)]
pub struct Texture {
    pub image: Arc<Image>,
    pub sampler: Sampler,
    /// 0 or 1.
    pub uv_set: u32,
    pub transform: Affine2,
}

impl From<Arc<Image>> for Texture {
    fn from(image: Arc<Image>) -> Self {
        Self { image, sampler: Sampler::default(), uv_set: 0, transform: Affine2::IDENTITY }
    }
}

#[derive(Clone, Debug)]
pub struct Material {
    pub shading: Shading,
    pub color: Color,
    /// Without one, each texel's shade is mixed from its own colour.
    pub shade: Option<Color>,
    pub highlight: Color,
    pub shininess: f32,
    pub shift: f32,
    pub pop: f32,
    pub emission: Color,
    pub emission_strength: f32,
    pub metallic: f32,
    pub roughness: f32,
    pub normal_strength: f32,
    pub opacity: f32,
    pub alpha_mode: AlphaMode,
    pub alpha_cutoff: f32,
    pub double_sided: bool,
    pub outline: bool,
    /// Indexed by [`Map`]. Shared, so that each copy of a model pays for a pointer only.
    pub maps: [Option<Arc<Texture>>; Map::ALL.len()],
}

impl Material {
    pub fn map(&self, map: Map) -> Option<&Texture> {
        self.maps[map as usize].as_deref()
    }
}

impl Default for Material {
    fn default() -> Self {
        Self {
            shading: Shading::Toon,
            color: Color::WHITE,
            shade: None,
            highlight: Color::BLACK,
            shininess: 60.0,
            shift: 0.0,
            pop: 1.0,
            emission: Color::BLACK,
            emission_strength: 1.0,
            metallic: 0.0,
            roughness: 0.8,
            normal_strength: 1.0,
            opacity: 1.0,
            alpha_mode: AlphaMode::Blend,
            alpha_cutoff: 0.5,
            double_sided: false,
            outline: true,
            maps: Default::default(),
        }
    }
}
