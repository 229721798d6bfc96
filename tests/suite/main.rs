//! The integration tests. Every one that draws runs the real binary under `--validate`.

mod bad_models;
mod command_line;
mod equations;
mod films;
mod gltf_builder;
mod golden;
mod harness;
mod ink;
mod input;
mod inspect;
mod model_data;
mod model_extensions;
mod models;
mod new_project;
mod project;
mod reload;
mod scripts;
mod shaders;
mod shading;
mod shadows;
mod surfaces;
mod tiles;
mod vrm_files;
mod window;
