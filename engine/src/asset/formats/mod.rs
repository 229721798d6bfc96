//! The readers of model files. Each makes a [`Model`](super::Model).

pub mod gltf;
pub mod location;
pub mod mmd;
