//! What an avatar does after its clips: gaze, expressions, constraints and springs.

pub mod constraints;
pub mod expressions;
pub mod gaze;
pub mod springs;
