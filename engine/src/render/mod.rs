//! From the scene's tables to a picture: prepare the views on the CPU, upload, then run the frame's graph.
//!
//! `stages.rs` has those stages, and `frame.rs` lists the passes.

mod frame;
mod gpu_scene;
mod gpu_table;
mod layer;
mod material;
mod passes;
mod pipeline_report;
mod polylines;
mod prelude;
mod progressive;
mod renderer;
mod schedule;
mod shader_constants;
mod shader_types;
mod shot;
mod stages;
mod view;
mod warm_up;

pub use self::layer::Layer;
pub use self::passes::post::overlay::Overlay;
pub use self::pipeline_report::PipelineReport;
pub use self::polylines::{LinePoint, Polyline, StrokeSink};
pub use self::prelude::compiler;
pub use self::renderer::Renderer;
pub use self::shot::{Antialiasing, DebugView, Destination, Encoding, RayParts, Shot};
pub use self::warm_up::WarmUp;
