//! Files and shapes, read into plain data that knows nothing of scenes or the GPU.

pub mod character;
pub mod formats;
mod image;
mod library;
mod material;
mod media;
pub mod mesh;
pub mod model;
mod progress;
mod sound;
mod text;

pub use self::formats::names_model;
pub use self::image::grade::Grade;
pub use self::image::irradiance::{Irradiance, SkyMapping};
pub use self::image::mipmaps::{Transparency, mipmaps};
pub use self::image::palette::{MAX_PALETTE_COLORS, palette_of, parse_palette};
pub use self::image::sampler::{Filter, Sampler, Wrap};
pub use self::image::{BufferLink, Image};
pub use self::library::Library;
pub(crate) use self::material::with_material_fields;
pub use self::material::{
    AlphaMode, Brush, ColorChannel, Cutoff, FileOrder, HullUnit, Map, Material, PatternSpace,
    REFERENCE_HEIGHT, RimMode, Shading, SphereMode, StrokeKind, Texture,
};
pub use self::media::{Media, MediaKind};
pub use self::mesh::geometry::{Geometry, Influence, Offset, Vertex};
pub use self::mesh::skinning_mode::SkinningMode;
pub use self::mesh::{MAX_MITRE, Mesh};
pub use self::model::character::{Character, Face, Part, Piece};
pub use self::model::clip::{
    AnimatedProperty, Channel, Clip, KeyInterpolation, MaterialProperty, Track,
};
pub use self::model::lookup::{Pick, distinct};
pub use self::model::rest_pose::{rest_bounds, rest_pose, shown_nodes};
pub use self::model::rig::Rig;
pub use self::model::{
    LightShape, MaterialVariant, Model, ModelCamera, ModelLight, ModelNode, ModelScene, Morph,
    Origin, Primitive, Skin, Transform,
};
pub use self::progress::Progress;
pub use self::sound::{SAMPLE_RATE, Sound, VOWELS};
pub use self::text::font::{Font, ShapedText, TextStyle, missing_glyph};
pub use self::text::subtitles::Subtitles;

/// Identifies a mesh, an image or a font for as long as the process runs. Later ones are greater.
fn next_id() -> u64 {
    use std::sync::atomic::{AtomicU64, Ordering};
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
