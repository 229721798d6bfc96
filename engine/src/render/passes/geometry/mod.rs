//! The passes that draw meshes without lighting them: skinning, shadow maps and the G-buffer.

mod fringe_shadow;
pub mod gbuffer;
pub mod hull_coverage;
pub mod marked;
pub mod mesh_draws;
pub mod motion;
pub mod shadows;
pub mod skinning;
pub mod tile_classes;
