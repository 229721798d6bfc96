//! One short function for each pass, and the inputs that they share.

pub mod debug;
mod frame_data;
pub mod geometry;
pub mod lighting;
pub mod outline;
pub mod post;
pub mod raytrace;
pub mod strokes;
pub mod transparency;
pub mod user;
mod viewport;

pub use self::frame_data::FrameData;
pub use self::geometry::mesh_draws::MeshDraws;
use self::geometry::skinning::Skinned;
pub use self::lighting::light_inputs::LightInputs;
use self::lighting::reflections::Reflected;
use self::strokes::Strokes;
use self::user::versions::Versions;
pub use self::viewport::Viewport;

use crate::asset::{Filter, Sampler, Wrap};
use crate::gpu::{Format, Sampling};

/// What the passes that run once for a camera leave for all its views and samples.
pub struct SharedInputs {
    pub skinned: Skinned,
    pub lights: LightInputs,
    /// The probes and the mirrors that have been drawn so far.
    pub reflected: Vec<Reflected>,
    /// The user's buffers, as they stand before the camera's view is drawn.
    pub buffers: Versions,
    /// The strokes of the camera's own view, if all its samples must have the same ones.
    pub strokes: Option<Vec<Strokes>>,
}

/// Linear light with premultiplied alpha.
pub const LIGHT_FORMAT: Format = Format::Rgba16Float;

/// The sampler that reads one of the frame's images between its pixels.
const FILTERED: Sampling = Sampling::Texture(Sampler {
    magnify: Filter::Linear,
    minify: Filter::Linear,
    mipmaps: None,
    wrap: [Wrap::Clamp; 2],
});

/// The sampler of a texture that tiles the picture, and so is never seen at a slant.
const TILED: Sampler = Sampler {
    magnify: Filter::Linear,
    minify: Filter::Linear,
    mipmaps: Some(Filter::Nearest),
    wrap: [Wrap::Repeat; 2],
};

/// The graph counts bytes in `u64`.
const CELL_BYTES: u64 = crate::shader::CELL_BYTES as u64;
