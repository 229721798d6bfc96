//! What to draw of a scene, and where to.

use glam::{UVec2, Vec2};

use super::layer::Layer;
use crate::diagnostic::Result;
use crate::gpu::{BufferSlice, Format, ImageRef};
use crate::names::intern;
use crate::scene::Viewpoint;

/// The choices of `--aa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Antialiasing {
    /// No smoothing at all.
    Off,
    /// The real-time method.
    Fast,
    /// The mean of so many samples, from 1 to 1,024.
    Samples(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum DebugView {
    /// The finished picture
    Final,
    /// Base colours
    Albedo,
    /// Every surface as it is drawn in light
    #[value(name = "lit_color")]
    LitColor,
    /// Every surface as it is drawn in shade
    Shade,
    /// Highlights and rim lights
    Highlight,
    /// Emitted light, and sprites
    Emission,
    /// World-space normals
    Normal,
    /// Distance, from white (near) to dark
    Depth,
    /// A colour for each object and material
    Id,
    /// A colour for each part of a character
    Parts,
    /// The shadow atlas
    Shadows,
    /// Lights per tile: blue for 1, then green and red, to white for 256
    Bins,
    /// Surfaces drawn over each pixel: blue for 1, then green and red, to white for 16
    Overdraw,
    /// The work for each pixel, as a count of surfaces, lights and shadows: from blue to white for 256
    Cost,
    /// Ordinary lights alone
    Light,
    /// Pop lights alone
    Pop,
    /// Edges found: white if inked, blue if only smoothed
    Edges,
    /// The ink alone
    Ink,
    /// The curve atlas, plotted
    Atlas,
    /// White where the key light gives the lit tone
    Lit,
    /// White where a cast shadow takes the lit tone away
    #[value(name = "cast_shadow")]
    CastShadow,
    /// The background or the sky alone
    Background,
    /// Motion since the frame before: red for right, green for down
    Motion,
    /// The colours beneath the lines of a vector file: the picture with no ink and no post-processing.
    #[value(skip)]
    Fills,
    /// One of the layers that only a layered file needs.
    #[value(skip)]
    Layer(Layer),
    /// The rows of each pixel's node and material, counted from 1, in red and green.
    #[value(skip)]
    Rows,
    /// One of the script's buffers, by its name.
    #[value(skip)]
    Buffer(&'static str),
}

impl DebugView {
    /// Takes any other name than the engine's for a buffer's, since only the script knows those.
    pub fn named(name: &str) -> Result<Self> {
        let buffer = |_| intern(name.strip_prefix("buffer.").unwrap_or(name)).map(Self::Buffer);
        clap::ValueEnum::from_str(name, false).or_else(buffer)
    }

    pub fn name(self) -> String {
        match (self, clap::ValueEnum::to_possible_value(&self)) {
            (Self::Buffer(name), _) => name.into(),
            (_, value) => value.as_ref().map_or("fills", |value| value.get_name()).into(),
        }
    }

    /// Whether the passes of the finished picture run.
    pub(super) fn needs_picture(self) -> bool {
        matches!(self, Self::Final | Self::Buffer(_)) || self.layer().is_some()
    }

    pub(super) fn layer(self) -> Option<Layer> {
        Some(match self {
            Self::Albedo => Layer::Albedo,
            Self::LitColor => Layer::LitColor,
            Self::Shade => Layer::ShadeColor,
            Self::Highlight => Layer::Highlight,
            Self::Emission => Layer::Emission,
            Self::Lit => Layer::Lit,
            Self::CastShadow => Layer::CastShadow,
            Self::Background => Layer::Background,
            Self::Layer(layer) => layer,
            _ => return None,
        })
    }

    pub(super) fn has_hulls(self) -> bool {
        self != Self::Rows && self.layer().is_none_or(Layer::has_lines)
    }
}

/// What a picture's pixels hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// RGBA in sRGB, with straight alpha.
    Srgb8,
    Srgb16,
    /// RGBA as half floats, premultiplied and not clamped. Normals are as they are.
    Linear,
    /// One float, which holds the distance of [`DebugView::Depth`].
    Metres,
    /// RGBA as floats, which hold the values of [`DebugView::Buffer`] as they are.
    Floats,
}

impl Encoding {
    /// Not every GPU draws to 16-bit fractions, so the shader packs them.
    pub(super) fn format(self) -> Format {
        match self {
            Self::Srgb8 => Format::Rgba8,
            Self::Srgb16 => Format::Rg32Uint,
            Self::Linear => Format::Rgba16Float,
            Self::Metres => Format::R32Uint,
            Self::Floats => Format::Rgba32Float,
        }
    }

    pub(super) fn is_srgb(self) -> bool {
        matches!(self, Self::Srgb8 | Self::Srgb16)
    }

    pub fn bytes(self, size: UVec2) -> usize {
        let per_pixel = match self {
            Self::Srgb8 | Self::Metres => 4,
            Self::Srgb16 | Self::Linear => 8,
            Self::Floats => 16,
        };
        per_pixel * size.element_product() as usize
    }
}

bitflags::bitflags! {
    /// What is found by rays. The rest is rasterised.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct RayParts: u8 {
        const SHADOWS = 1 << 0;
        /// Mirrors, metal and glass.
        const REFLECTIONS = 1 << 1;
        const INDIRECT = 1 << 2;
        /// What the camera itself sees.
        const CAMERA = 1 << 3;
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Shot {
    pub viewpoint: Viewpoint,
    pub size: UVec2,
    pub antialiasing: Antialiasing,
    pub debug_view: DebugView,
    /// Straight alpha in place of the background.
    pub transparent: bool,
    pub encoding: Encoding,
    /// The side of a tile. With None, only a picture that is too large to draw at once is tiled.
    pub tile_side: Option<u32>,
    pub rays: RayParts,
    /// The paths of indirect light that are followed from each point.
    pub paths: u32,
    /// Draws only this one of the samples.
    pub only_sample: Option<u32>,
}

impl Shot {
    /// The finished picture, opaque and in eight bits.
    pub fn new(viewpoint: Viewpoint, size: UVec2, antialiasing: Antialiasing) -> Self {
        Self {
            viewpoint,
            size,
            antialiasing,
            debug_view: DebugView::Final,
            transparent: false,
            encoding: Encoding::Srgb8,
            tile_side: None,
            rays: RayParts::empty(),
            paths: 1,
            only_sample: None,
        }
    }

    /// The anti-aliasing of whatever is drawn only once for all the samples.
    pub(super) fn single_sample(&self) -> Antialiasing {
        if self.antialiasing == Antialiasing::Off { Antialiasing::Off } else { Antialiasing::Fast }
    }

    /// How a frame is drawn for its kept buffers, so that neither samples, rays nor a debug view change them.
    pub(super) fn for_history(&self) -> Self {
        let (antialiasing, rays) = (self.single_sample(), RayParts::empty());
        Self { antialiasing, rays, debug_view: DebugView::Final, only_sample: None, ..*self }
    }

    /// The offset of each sample, in pixels.
    pub(super) fn jitters(&self) -> Vec<Vec2> {
        // The mean of two distances, or of two ids, belongs to neither surface.
        let is_exact = !self.encoding.is_srgb()
            && matches!(self.debug_view, DebugView::Depth | DebugView::Id | DebugView::Motion);
        match self.antialiasing {
            Antialiasing::Samples(count) if !is_exact && self.debug_view != DebugView::Atlas => {
                let all = jitter_pattern(count);
                self.only_sample.map(|index| vec![all[index as usize]]).unwrap_or(all)
            }
            _ => vec![Vec2::ZERO],
        }
    }
}

#[derive(Clone, Copy)]
pub enum Destination {
    Window(ImageRef),
    /// An image that stays on the GPU, made for `COLOR_TARGET` and `COPY_FROM`.
    Offscreen(ImageRef),
    /// A buffer that gets the picture in the shot's encoding, with rows from the top.
    Memory(BufferSlice),
}

/// Offsets within a pixel for `count` samples: one in each row and column of a fine grid.
fn jitter_pattern(count: u32) -> Vec<Vec2> {
    let golden = |index: &u32| index.wrapping_mul(0x9e37_79b9);
    let mut columns: Vec<u32> = (0..count).collect();
    columns.sort_by_key(golden);
    (0..count)
        .zip(columns)
        .map(|cell| (UVec2::from(cell).as_vec2() + 0.5) / count as f32 - 0.5)
        .collect()
}
