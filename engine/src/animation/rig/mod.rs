//! What an avatar does after its clips: gaze, expressions, constraints, springs and rigid bodies.

pub mod bodies;
pub mod constraints;
pub mod expressions;
pub mod gaze;
pub mod springs;
