//! inkpop: a data-oriented Vulkan toon renderer, scripted in Lua.
//!
//! Most work is done with the `inkpop` command. From Rust, a [`Renderer`] draws a scene to memory,
//! a [`Viewport`] plays one in a window of yours, and either gives you its running [`Scene`]:
//!
//! ```no_run
#![doc = include_str!("../../examples/to_memory.rs")]
//! ```

pub use app::api::{Error, Options, Picture, Renderer, Scene, Viewport};
pub use render::Antialiasing;
pub use script::Argument;

// The modules are public only for the tests and benches, and may change in any release. Each
// imports only from the floors before it in this list.

// Floor 0: small pieces.
#[doc(hidden)]
pub mod bounds;
mod budget;
mod cache;
#[doc(hidden)]
pub mod color;
#[doc(hidden)]
pub mod curve;
#[doc(hidden)]
pub mod diagnostic;
mod embedded;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod handle;
#[doc(hidden)]
pub mod input;
mod names;
mod spline;
mod stack;
#[doc(hidden)]
pub mod stopwatch;
#[doc(hidden)]
pub mod watch;

// Floor 1: files to plain data.
#[doc(hidden)]
pub mod asset;
#[doc(hidden)]
pub mod shader;

// Floor 2: posing a model.
#[doc(hidden)]
pub mod animation;

// Floor 3: the scene, and the device.
#[doc(hidden)]
pub mod gpu;
#[doc(hidden)]
pub mod scene;

// Floor 4.
#[doc(hidden)]
pub mod graph;
#[doc(hidden)]
pub mod script;

// Floor 5.
#[doc(hidden)]
pub mod render;

// Floor 6.
#[doc(hidden)]
pub mod app;
