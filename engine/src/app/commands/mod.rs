//! The commands that draw nothing.

pub mod devices;
pub mod face_map;
pub mod inspect;
pub mod looks;
pub mod new_project;
pub mod pack;
pub mod pipelines;
pub mod shaders;
pub mod shell_help;
