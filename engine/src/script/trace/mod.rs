//! What is noted of a script as it runs: which line made or set each thing, and where its time goes.

pub mod assignments;
pub mod origins;
pub mod profiler;
