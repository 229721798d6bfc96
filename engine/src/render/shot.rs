//! What to draw of a scene, and where to.

use glam::{UVec2, Vec2};

use super::camera::jitter_pattern;
use crate::gpu::{BufferSlice, ImageRef};
use crate::scene::Viewpoint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Antialiasing {
    Off,
    Fast,
    Samples(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Layer {
    /// The finished picture
    Final,
    /// Base colours
    Albedo,
    /// The shade tones of toon surfaces
    Shade,
    /// Emitted light
    Emission,
    /// World-space normals
    Normal,
    /// Distance, from white (near) to dark
    Depth,
    /// A colour for each object and material
    Id,
    /// The shadow atlas
    Shadows,
    /// Lights per tile: blue for 1, then green and red, to white for 256
    Bins,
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
}

#[derive(Clone, Copy)]
pub struct Shot {
    pub viewpoint: Viewpoint,
    pub size: UVec2,
    pub antialiasing: Antialiasing,
    pub layer: Layer,
    /// Straight alpha in place of the background.
    pub transparent: bool,
}

impl Shot {
    /// One for each sample, in pixels.
    pub(super) fn jitters(&self) -> Vec<Vec2> {
        match self.antialiasing {
            Antialiasing::Samples(count) => jitter_pattern(count),
            _ => vec![Vec2::ZERO],
        }
    }
}

#[derive(Clone, Copy)]
pub enum Destination {
    Window(ImageRef),
    /// An image that stays on the GPU, made for `COLOR_TARGET` and `COPY_FROM`.
    Offscreen(ImageRef),
    /// Eight-bit RGBA, rows from the top.
    Memory(BufferSlice),
}
