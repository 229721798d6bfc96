//! Questions that scripts and the inspector ask of a scene.

pub mod highlights;
pub mod outliner;
pub mod pick;
