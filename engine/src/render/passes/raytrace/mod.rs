//! The passes of `--raytrace`.

pub mod bounce;
pub mod progressive;
pub mod rays;
pub mod refinement;
