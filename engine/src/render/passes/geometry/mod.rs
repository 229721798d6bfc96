//! The passes that draw meshes without lighting them: skinning, shadow maps and the G-buffer.

pub mod gbuffer;
pub mod mesh_draws;
pub mod shadows;
pub mod skinning;
