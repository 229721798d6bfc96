//! Files and shapes, read into plain data that knows nothing of scenes or the GPU.

mod gltf;
mod image;
mod library;
mod material;
mod mesh;
mod model;
pub mod shapes;

pub use image::{Filter, Image, Sampler, Wrap};
pub use library::Library;
pub use material::{AlphaMode, Map, Material, Shading, Texture};
pub use mesh::{Geometry, Mesh, Vertex};
pub use model::{Model, ModelNode, Primitive};

/// Identifies a mesh or an image for as long as the process runs. Later ones are greater.
fn next_id() -> u64 {
    use std::sync::atomic::{AtomicU64, Ordering};
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
