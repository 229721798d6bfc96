//! The passes that detect edges, fit lines to them, and then smooth or ink those.

pub mod edges;
pub mod ink;
pub mod lines;
pub mod pencil;
