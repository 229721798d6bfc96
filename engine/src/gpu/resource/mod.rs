//! What passes read and write, and the ways in which they do.

pub mod acceleration_structure;
pub mod access;
pub mod buffer;
pub mod image;
