//! The passes that work on the finished picture.

pub mod accumulate;
pub mod assemble;
pub mod bloom;
pub mod canny;
pub mod effects;
pub mod filters;
pub mod output;
pub mod overlay;
pub mod text;
