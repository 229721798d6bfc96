//! The passes of `--raytrace`.

pub mod bands;
pub mod bounce;
pub mod rays;
