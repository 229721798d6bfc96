//! How a surface looks, whichever file or script described it.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};

use super::{Image, Sampler};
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
    /// The ink's width, in red.
    Outline,
    /// In red.
    Shift,
    Rim,
    Matcap,
    /// The hull's width, in green.
    Hull,
    /// How fast the other maps scroll and spin, in blue.
    Motion,
    /// In red: the higher, the further round a light may go and still reach it.
    Face,
    /// Moves the hair band up and down, in red.
    HairBand,
    /// Where the bright and peak tones show, in red.
    Tones,
    /// How much of the hue shift it takes, in red.
    Hue,
    /// In red, how dark a shadow must be to cover each texel.
    Pattern,
    /// Changes the base colour as [`SphereMode`] says.
    Sphere,
}

/// As in MMD, on sRGB values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SphereMode {
    /// These two look the map up by the normal.
    Multiply,
    Add,
    /// Multiplies, by UVs.
    Detail,
}

impl Map {
    pub const ALL: [Self; 18] = {
        use Map::*;
        [
            Base, Shade, Normal, Emission, Roughness, Pop, Outline, Shift, Rim, Matcap, Hull,
            Motion, Face, HairBand, Tones, Hue, Pattern, Sphere,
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
    /// 0 or 1.
    pub uv_set: u32,
    pub transform: Affine2,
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

/// An outline made of the mesh's own back faces, pushed outwards.
#[derive(Clone, Copy, Debug)]
pub struct Hull {
    /// 0 for none.
    pub width: f32,
    pub unit: HullUnit,
    /// Without one, the scene's ink colour.
    pub color: Option<Color>,
    /// How much the lit surface's colour multiplies it.
    pub lighting: f32,
    /// The channel of the vertex colours that multiplies its width.
    pub vertex_channel: Option<usize>,
}

/// The controls that drawn characters need.
#[derive(Clone, Copy, Debug)]
pub struct Character {
    /// How far normals are bent towards those of a ball around the head.
    pub round_normals: f32,
    /// From the head to the ball's centre.
    pub round_center: Vec3,
    pub hair_band: Color,
    /// Both as the upward part of the normal, as the camera sees it.
    pub hair_band_height: f32,
    pub hair_band_width: f32,
    /// Its opacity through a veil, and how many metres behind one it may be.
    pub show_through: f32,
    pub show_through_depth: f32,
    pub is_veil: bool,
    /// From 1.
    pub light_layer: u32,
    pub tint_limit: f32,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            round_normals: 0.0,
            round_center: Vec3::ZERO,
            hair_band: Color::BLACK,
            hair_band_height: 0.5,
            hair_band_width: 0.12,
            show_through: 0.0,
            show_through_depth: 0.15,
            is_veil: false,
            light_layer: 1,
            tint_limit: 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternSpace {
    Surface,
    Screen,
}

/// What an illustrator adds to the two tones.
#[derive(Clone, Copy, Debug)]
pub struct Illustration {
    /// Laid over the lit tone from a light angle up, as is the peak tone over both.
    pub bright_tone: Option<Color>,
    pub bright_threshold: f32,
    pub peak_tone: Option<Color>,
    pub peak_threshold: f32,
    pub tone_mask: f32,
    pub rim_softness: f32,
    pub rim_lit_side: f32,
    /// In pixels of a picture 1080 high. 0 for a rim by view angle.
    pub rim_width: f32,
    pub pattern_space: PatternSpace,
    pub pattern_scale: f32,
    /// In degrees, as is `hue_shift`.
    pub pattern_angle: f32,
    /// Tiles a second.
    pub pattern_drift: Vec2,
    pub pattern_density: f32,
    pub hue_shift: f32,
    pub is_faceted: bool,
}

impl Default for Illustration {
    fn default() -> Self {
        Self {
            bright_tone: None,
            bright_threshold: 0.88,
            peak_tone: None,
            peak_threshold: 0.97,
            tone_mask: 1.0,
            rim_softness: 1.0,
            rim_lit_side: 0.0,
            rim_width: 0.0,
            pattern_space: PatternSpace::Surface,
            pattern_scale: 1.0,
            pattern_angle: 45.0,
            pattern_drift: Vec2::ZERO,
            pattern_density: 0.35,
            hue_shift: 0.0,
            is_faceted: false,
        }
    }
}

/// How a highlight departs from a round dot. The pairs are along the screen's right and up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HighlightShape {
    pub offset: Vec2,
    /// In degrees. It turns all that follows.
    pub angle: f32,
    pub stretch: Vec2,
    pub split: Vec2,
    pub square: f32,
    /// Metres from one pair of streaks to the next. 0 for a dot.
    pub streaks: f32,
}

impl HighlightShape {
    pub const ROUND: Self = Self {
        offset: Vec2::ZERO,
        angle: 0.0,
        stretch: Vec2::ONE,
        split: Vec2::ZERO,
        square: 0.0,
        streaks: 0.0,
    };
}

/// What a surface lets through and throws back.
#[derive(Clone, Copy, Debug)]
pub struct Optics {
    pub glass: f32,
    pub ior: f32,
    /// In metres. Without one, light leaves by the mesh's own far side.
    pub thickness: Option<f32>,
    /// What is left of white after `absorption_distance` metres inside.
    pub absorption: Color,
    pub absorption_distance: f32,
    pub fresnel: Color,
    pub fresnel_bands: u32,
    pub reflection: f32,
    pub mirror: f32,
}

impl Default for Optics {
    fn default() -> Self {
        Self {
            glass: 0.0,
            ior: 1.5,
            thickness: None,
            absorption: Color::WHITE,
            absorption_distance: 1.0,
            fresnel: Color([0.85, 0.95, 1.0, 0.45]),
            fresnel_bands: 2,
            reflection: 0.0,
            mirror: 0.0,
        }
    }
}

/// An edge test's threshold, or none while the test is off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cutoff(pub Option<f32>);

/// A material's own ink. What it leaves out is the scene's.
#[derive(Clone, Debug, Default)]
pub struct InkOverrides {
    pub color: Option<Color>,
    /// How far the colour moves towards a darkened one of the surface.
    pub tint: f32,
    /// How much the light on the surface multiplies the colour.
    pub lighting: f32,
    pub width: Option<f32>,
    pub inner_width: Option<f32>,
    pub depth: Option<Cutoff>,
    pub normal: Option<Cutoff>,
    pub base_color: Option<Cutoff>,
    pub id: Option<bool>,
    /// The id test finds no edge within a group.
    pub group: Option<Arc<str>>,
}

/// A material's place in the order in which its file draws them. It holds within one model only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileOrder {
    /// Ascending, from 1.
    pub rank: u16,
    /// Whether its blended texels hide those that are drawn later behind them.
    pub writes_depth: bool,
}

#[derive(Clone, Debug)]
pub struct Material {
    /// A file's name for it.
    pub name: Option<Arc<str>>,
    /// A file's curves for it.
    pub own_curves: Option<Arc<CurveSet>>,
    pub shading: Shading,
    pub color: Color,
    /// Without one, each texel's shade is mixed from its own colour.
    pub shade: Option<Color>,
    /// See [`Self::highlight`].
    pub highlight: Option<Color>,
    /// Stands in for `shininess`.
    pub highlight_size: Option<f32>,
    pub highlight_shape: HighlightShape,
    pub optics: Optics,
    pub shininess: f32,
    pub shift: f32,
    /// What the shift map adds where it is white.
    pub shift_strength: f32,
    /// The channel of the vertex colours that counts as a shift map.
    pub shift_channel: Option<usize>,
    pub character: Character,
    pub illustration: Illustration,
    pub pop: f32,
    pub rim: Color,
    pub rim_power: f32,
    pub rim_lift: f32,
    /// How much the light that arrives multiplies the rim and the matcap.
    pub rim_lighting: f32,
    pub matcap_color: Color,
    pub sphere_mode: SphereMode,
    /// UV units a second.
    pub uv_scroll: Vec2,
    /// Degrees a second.
    pub uv_spin: f32,
    pub vertex_colors: bool,
    pub emission: Color,
    pub emission_strength: f32,
    pub metallic: f32,
    pub roughness: f32,
    pub normal_strength: f32,
    pub opacity: f32,
    pub alpha_mode: AlphaMode,
    pub alpha_cutoff: f32,
    pub double_sided: bool,
    /// Whether a blended surface's opaque texels count as solid.
    pub depth_write: bool,
    /// Blended surfaces are drawn by ascending order, and then from back to front.
    pub draw_order: f32,
    pub file_order: Option<FileOrder>,
    /// How much of the scene's fog it takes.
    pub fog: f32,
    pub casts_shadows: bool,
    pub receives_shadows: bool,
    pub outline: bool,
    pub ink: InkOverrides,
    pub hull: Hull,
    /// Indexed by [`Map`]. Shared, so that each copy of a model pays for a pointer only.
    pub maps: [Option<Arc<Texture>>; Map::ALL.len()],
}

impl Material {
    pub fn map(&self, map: Map) -> Option<&Texture> {
        self.maps[map as usize].as_deref()
    }

    /// An unlit surface shows its colour and nothing else.
    pub fn shown_optics(&self) -> Optics {
        match self.shading {
            Shading::Unlit => Optics { glass: 0.0, reflection: 0.0, mirror: 0.0, ..self.optics },
            _ => self.optics,
        }
    }

    pub fn is_glass(&self) -> bool {
        self.shown_optics().glass > 0.0 && self.opacity > 0.0
    }

    /// Glass and metal shine unless they are told not to.
    pub fn highlight(&self) -> Color {
        let shines = self.optics.glass > 0.0 || self.optics.reflection > 0.0;
        self.highlight.unwrap_or(if shines { Color::WHITE } else { Color::BLACK })
    }

    /// The highlight term passes a half where N.H passes 1 - size.
    pub fn shininess(&self) -> f32 {
        self.highlight_size.map_or(self.shininess, |size| 0.5_f32.ln() / (-size).ln_1p())
    }

    pub fn highlight_size(&self) -> f32 {
        1.0 - 0.5_f32.powf(self.shininess().recip())
    }
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: None,
            own_curves: None,
            shading: Shading::Toon,
            color: Color::WHITE,
            shade: None,
            highlight: None,
            highlight_size: None,
            highlight_shape: HighlightShape::ROUND,
            optics: Optics::default(),
            shininess: 60.0,
            shift: 0.0,
            shift_strength: 0.5,
            shift_channel: None,
            character: Character::default(),
            illustration: Illustration::default(),
            pop: 1.0,
            rim: Color::BLACK,
            rim_power: 5.0,
            rim_lift: 0.0,
            rim_lighting: 1.0,
            matcap_color: Color::WHITE,
            sphere_mode: SphereMode::Multiply,
            uv_scroll: Vec2::ZERO,
            uv_spin: 0.0,
            vertex_colors: true,
            emission: Color::BLACK,
            emission_strength: 1.0,
            metallic: 0.0,
            roughness: 0.8,
            normal_strength: 1.0,
            opacity: 1.0,
            alpha_mode: AlphaMode::Blend,
            alpha_cutoff: 0.5,
            double_sided: false,
            depth_write: true,
            draw_order: 0.0,
            file_order: None,
            fog: 1.0,
            casts_shadows: true,
            receives_shadows: true,
            outline: true,
            ink: InkOverrides::default(),
            hull: Hull {
                width: 0.0,
                unit: HullUnit::Pixels,
                color: None,
                lighting: 0.0,
                vertex_channel: None,
            },
            maps: Default::default(),
        }
    }
}
