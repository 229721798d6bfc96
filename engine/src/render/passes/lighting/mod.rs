//! The passes that light surfaces, by the deferred and the forward path, and the sky behind them.

pub mod atlas;
pub mod deferred;
pub mod forward;
pub mod holdouts;
pub mod light_bins;
pub mod light_inputs;
pub mod lit_matte;
pub mod occlusion;
pub mod pop;
pub mod reflections;
pub mod sky;
