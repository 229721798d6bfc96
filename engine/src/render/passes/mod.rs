//! One short function for each pass, and the inputs that they share.

pub mod debug;
mod frame_data;
pub mod geometry;
pub mod lighting;
pub mod outline;
pub mod post;
pub mod raytrace;
pub mod transparency;

pub use self::frame_data::{FrameData, FrameView, Sample, Tables};
pub use self::geometry::mesh_draws::MeshDraws;
pub use self::lighting::light_inputs::LightInputs;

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
