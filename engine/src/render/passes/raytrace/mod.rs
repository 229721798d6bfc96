//! The passes of `--raytrace`.

pub mod bounce;
pub mod rays;
