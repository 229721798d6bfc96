//! Files and shapes, read into plain data that knows nothing of scenes or the GPU.

pub mod articulation;
mod backing;
mod bend;
mod bone_names;
mod built_in;
mod clip;
mod geometry;
mod gltf;
mod grade;
mod humanoid;
mod idle;
mod ik;
mod image;
mod library;
mod location;
mod lookup;
mod material;
mod mesh;
mod mipmaps;
mod mmd;
mod model;
mod normals;
mod paint;
mod palette;
mod pose;
mod progress;
mod rest;
mod retarget;
pub mod rig;
mod sampler;
pub mod shapes;
mod solids;

pub use bend::Bend;
pub use clip::{Channel, Clip, Keying, Track};
pub use geometry::{Geometry, Influence, Offset, Vertex};
pub use grade::Grade;
pub use humanoid::Humanoid;
pub use idle::idle;
pub use image::Image;
pub use library::{Library, names_model};
pub use lookup::{Pick, distinct};
pub use material::{
    AlphaMode, Cutoff, FileOrder, HighlightShape, Hull, HullUnit, Map, Material, Optics, OwnInk,
    PatternSpace, REFERENCE_HEIGHT, Shading, SphereMode, Texture,
};
pub use mesh::{LONGEST_MITRE, Mesh};
pub use mipmaps::{Transparency, mipmaps};
pub use model::{
    LightShape, Model, ModelCamera, ModelLight, ModelNode, ModelScene, Morph, Origin, Primitive,
    Skin, Transform,
};
pub use palette::{MOST_PALETTE_COLORS, palette_of, parse_palette};
pub use pose::Pose;
pub use progress::Progress;
pub use rest::{rest_bounds, rest_pose, shown_nodes};
pub use retarget::retarget;
pub use rig::Rig;
pub use sampler::{Filter, Sampler, Wrap};

/// Identifies a mesh or an image for as long as the process runs. Later ones are greater.
fn next_id() -> u64 {
    use std::sync::atomic::{AtomicU64, Ordering};
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
