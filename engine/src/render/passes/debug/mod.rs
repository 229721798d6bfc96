//! The passes of `--view`.

pub mod atlas_plot;
pub mod visualize;
