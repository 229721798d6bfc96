//! Describes the pipelines that a scene needs: what they bind, and what the driver made of them.

use std::sync::Arc;

use serde::Serialize;

use super::WarmUp;
use crate::diagnostic::Result;
use crate::gpu::{Device, ShaderStatistics};
use crate::graph::Pipelines;
use crate::shader::{Compiler, ResourceKind};

#[derive(Serialize)]
pub struct PipelineReport {
    pub pass: &'static str,
    /// The engine's file for each stage.
    pub shaders: Vec<&'static str>,
    pub user_shader: Option<String>,
    pub defines: Vec<&'static str>,
    pub textures: usize,
    pub storage_images: usize,
    pub buffers: usize,
    /// Empty if the driver reports nothing.
    pub statistics: Vec<ShaderStatistics>,
    /// The code of each of `shaders`.
    #[serde(skip)]
    pub spirv: Vec<Vec<u32>>,
}

impl WarmUp {
    /// Makes every pipeline, and describes each once. It draws nothing.
    pub fn report(&self, device: &Arc<Device>, compiler: Compiler) -> Result<Vec<PipelineReport>> {
        let (mut pipelines, mut seen, mut reports) =
            (Pipelines::new(compiler), Vec::new(), Vec::new());
        self.make(device, &mut pipelines)?;
        for (pass, key, variants) in &self.pipelines {
            for variant in variants {
                if seen.contains(&(key, variant)) {
                    continue;
                }
                seen.push((key, variant));
                let pipeline =
                    pipelines.variants_of(key).expect("it was just made").get(variant)?;
                let program = key.program_on(device, variant);
                let modules = pipelines.compiler.compile(&program)?;
                reports.push(PipelineReport {
                    pass,
                    shaders: program.files,
                    user_shader: program.user.map(|user| user.file.name.to_string()),
                    defines: program.defines,
                    textures: pipeline.count_of(&[ResourceKind::Texture]),
                    storage_images: pipeline.count_of(&[ResourceKind::StorageImage]),
                    buffers: pipeline.count_of(&[
                        ResourceKind::UniformBuffer,
                        ResourceKind::StorageBuffer,
                        ResourceKind::TexelBuffer,
                    ]),
                    statistics: pipeline.statistics()?,
                    spirv: modules.into_iter().map(|module| module.spirv).collect(),
                });
            }
        }
        Ok(reports)
    }
}
