//! How a surface looks, whichever file or script described it.

mod brush;
mod fields;

use std::sync::Arc;

use glam::{Affine2, FloatExt, Vec2, Vec3};

pub use self::brush::{Brush, StrokeKind};
pub(crate) use self::fields::with_material_fields;
use super::{Filter, Image, Sampler, Transparency};
use crate::color::Color;
use crate::curve::CurveSet;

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

/// The roles that a material's textures can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Map {
    Base,
    Shade,
    Normal,
    Emission,
    /// Roughness in green and metalness in blue, as in glTF.
    Roughness,
    Pop,
    /// The ink's width, in red.
    Outline,
    /// An offset to the light angle, in red.
    Shift,
    Rim,
    Matcap,
    /// The hull's width, in green.
    Hull,
    /// How fast the other maps scroll and spin, in blue.
    Motion,
    /// A threshold in red: the higher it is, the further round a light may go and still reach the texel.
    Face,
    /// Moves the hair band up and down, in red.
    HairBand,
    /// Where the bright and peak tones show, in red.
    Tones,
    /// How much of the hue shift applies, in red.
    Hue,
    /// In red, how dark a shadow must be to cover each texel.
    Pattern,
    /// Changes the base colour as [`SphereMode`] says.
    Sphere,
    /// A threshold as `Face` is, but projected on a character's head. Only the renderer sets it.
    FaceShadow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RimMode {
    Add,
    Tint,
    Replace,
}

/// How a sphere map changes the base colour. As in MMD, it works on sRGB values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SphereMode {
    /// `Multiply` and `Add` look the map up by the normal.
    Multiply,
    Add,
    /// Multiplies, and looks the map up by UV.
    Detail,
}

impl Map {
    pub const ALL: [Self; 19] = {
        use Map::*;
        [
            Base, Shade, Normal, Emission, Roughness, Pop, Outline, Shift, Rim, Matcap, Hull,
            Motion, Face, HairBand, Tones, Hue, Pattern, Sphere, FaceShadow,
        ]
    };

    pub fn holds_color(self) -> bool {
        matches!(self, Self::Base | Self::Shade | Self::Emission | Self::Rim | Self::Matcap)
    }
}

#[derive(Clone, Debug)]
pub struct Texture {
    pub image: Arc<Image>,
    pub sampler: Sampler,
    /// The set of texture coordinates: 0 or 1.
    pub uv_set: u32,
    pub transform: Affine2,
}

impl Texture {
    /// The alpha that a shader reads at a mesh's texture coordinates, when it magnifies the image.
    pub fn alpha_at(&self, uv: Vec2) -> f32 {
        let (size, [wrap_u, wrap_v]) = (self.image.size, self.sampler.wrap);
        let place = self.transform.transform_point2(uv) * size.as_vec2() - 0.5;
        let place = if self.sampler.magnify == Filter::Nearest { place.round() } else { place };
        let (first, along) = (place.floor().as_i64vec2(), place.fract_gl());
        let texel = |right: i64, down: i64| {
            let row = self.image.row(wrap_v.texel(first.y.saturating_add(down), size.y));
            f32::from(row[wrap_u.texel(first.x.saturating_add(right), size.x) as usize][3]) / 255.0
        };
        let row = |down| texel(0, down).lerp(texel(1, down), along.x);
        row(0).lerp(row(1), along.y)
    }
}

impl From<Arc<Image>> for Texture {
    fn from(image: Arc<Image>) -> Self {
        Self { image, sampler: Sampler::default(), uv_set: 0, transform: Affine2::IDENTITY }
    }
}

/// The picture height at which a width is in pixels.
pub const REFERENCE_HEIGHT: f32 = 1080.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HullUnit {
    Pixels,
    Metres,
}

/// One channel of a mesh's vertex colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorChannel {
    Red,
    Green,
    Blue,
    Alpha,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternSpace {
    Surface,
    Screen,
}

/// An edge test's threshold, or none while the test is off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cutoff(pub Option<f32>);

/// A material's place in the order in which its file draws them. It holds within one model only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileOrder {
    /// Materials are drawn by ascending rank, which starts at 1.
    pub rank: u16,
    /// Whether its blended texels hide those that are drawn later behind them.
    pub writes_depth: bool,
}

/// Generates [`Material`] and its defaults from the declarations in `fields.rs`.
macro_rules! material_struct {
    ($($topic:literal {$(
        $(#[doc = $help:literal])+
        $name:ident: $Type:ty = $default:expr, $script_type:expr
        $(, reads $method:ident)? $(, or_texture $map:expr)? $(, gpu $Gpu:ty $(= $convert:expr)?)?;
    )+} textures $textures:tt)+) => {
        #[derive(Clone, Debug)]
        pub struct Material {
            /// The name that a model file gave the material.
            pub name: Option<Arc<str>>,
            /// The curves that a model file gave the material.
            pub file_curves: Option<Arc<CurveSet>>,
            pub file_order: Option<FileOrder>,
            /// The textures, indexed by [`Map`]. They are shared between the copies of a model.
            pub maps: [Option<Arc<Texture>>; Map::ALL.len()],
            $($($(#[doc = $help])+ pub $name: $Type,)+)+
        }

        impl Default for Material {
            fn default() -> Self {
                Self {
                    name: None,
                    file_curves: None,
                    file_order: None,
                    maps: Default::default(),
                    $($($name: $default,)+)+
                }
            }
        }
    };
}

with_material_fields!(material_struct);

impl Material {
    pub fn map(&self, map: Map) -> Option<&Texture> {
        self.maps[map as usize].as_deref()
    }

    /// What the base texture's alpha does, or none if every texel shows.
    pub fn transparency(&self) -> Option<Transparency> {
        self.map(Map::Base).filter(|base| base.image.has_transparency)?;
        match self.alpha_mode {
            AlphaMode::Opaque => None,
            AlphaMode::Mask => {
                (self.alpha_cutoff > 0.0).then(|| Transparency::cutout(self.alpha_cutoff))
            }
            AlphaMode::Blend => Some(Transparency::Blended),
        }
    }

    /// An unlit surface shows its colour alone, so it neither refracts nor reflects.
    /// Lines would outline a stand-in for footage.
    pub fn has_lines(&self) -> bool {
        self.outline && !self.holdout && !self.shadow_catcher
    }

    pub fn is_lit(&self) -> bool {
        self.shading != Shading::Unlit
    }

    /// Only bands have shapes to simplify, so other surfaces keep their normals and their shadows.
    pub fn simplify(&self) -> f32 {
        if self.shading == Shading::Toon { self.simplify } else { 0.0 }
    }

    pub fn is_glass(&self) -> bool {
        self.is_lit() && self.glass > 0.0 && self.opacity > 0.0
    }

    /// The highlight's colour. Glass and metal shine unless the script says otherwise.
    pub fn highlight(&self) -> Color {
        let shines = self.glass > 0.0 || self.reflection > 0.0;
        self.highlight.unwrap_or(if shines { Color::WHITE } else { Color::BLACK })
    }

    /// Whether the highlight is anything but a round dot in its natural place.
    pub fn has_shaped_highlight(&self) -> bool {
        [self.highlight_offset, self.highlight_split] != [Vec2::ZERO; 2]
            || self.highlight_stretch != Vec2::ONE
            || [self.highlight_angle, self.highlight_square, self.highlight_streaks] != [0.0; 3]
    }

    /// The highlight's exponent. With a size, the highlight term passes 0.5 where N.H passes 1 - size.
    pub fn shininess(&self) -> f32 {
        self.highlight_size.map_or(self.shininess, |size| 0.5_f32.ln() / (-size).ln_1p())
    }

    pub fn highlight_size(&self) -> f32 {
        1.0 - 0.5_f32.powf(self.shininess().recip())
    }
}
