//! One table for each kind of object that a script makes.

pub mod buffers;
pub mod cameras;
pub mod effects;
pub mod lights;
pub mod materials;
pub mod particles;
pub mod shade_edits;
pub mod shapes;
pub mod sounds;
pub mod sprites;
pub mod titles;
pub mod window;
