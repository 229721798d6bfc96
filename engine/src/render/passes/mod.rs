//! One short function for each pass, and the inputs that they share.

pub mod accumulate;
pub mod assemble;
pub mod bloom;
pub mod bounce;
pub mod canny;
pub mod edges;
pub mod effects;
pub mod forward;
mod frame_data;
pub mod gbuffer;
pub mod glass;
pub mod ink;
pub mod inspect;
pub mod light_bins;
mod light_inputs;
pub mod lighting;
pub mod lines;
mod mesh_draws;
pub mod occlusion;
pub mod offscreen;
pub mod output;
pub mod page;
mod peeling;
pub mod pencil;
pub mod pop;
pub mod rays;
pub mod reflections;
pub mod shadows;
pub mod skin;
pub mod sky;
mod sprites;
pub mod text;
pub mod transparency;

pub use frame_data::{FrameData, FrameView, Sample, Tables};
pub use light_inputs::LightInputs;
pub use mesh_draws::MeshDraws;

use crate::asset::{Filter, Sampler, Wrap};
use crate::gpu::{Format, Sampling};

/// Linear light with premultiplied alpha.
pub const LIGHT_FORMAT: Format = Format::Rgba16Float;

/// For reading one of the frame's images between its pixels.
const FILTERED: Sampling = Sampling::Texture(Sampler {
    magnify: Filter::Linear,
    minify: Filter::Linear,
    mipmaps: None,
    wrap: [Wrap::Clamp; 2],
});

/// For a texture that tiles the picture, which is never seen at a slant.
const TILED: Sampler = Sampler {
    magnify: Filter::Linear,
    minify: Filter::Linear,
    mipmaps: Some(Filter::Nearest),
    wrap: [Wrap::Repeat; 2],
};
