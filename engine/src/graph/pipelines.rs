//! Pipelines, made when a pass first needs them.

use std::collections::HashMap;
use std::sync::Arc;

use crate::diagnostic::Result;
use crate::gpu::{Device, Pipeline, Raster};
use crate::shader::{Compiler, Program};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PipelineKey {
    pub program: Program,
    pub raster: Raster,
}

impl PipelineKey {
    pub fn is_compute(&self) -> bool {
        self.program.files.first().is_some_and(|file| file.ends_with(".comp"))
    }
}

pub struct Pipelines {
    compiler: Compiler,
    made: HashMap<PipelineKey, Arc<Pipeline>>,
}

impl Pipelines {
    pub fn new(compiler: Compiler) -> Self {
        Self { compiler, made: HashMap::new() }
    }

    pub fn get(&mut self, device: &Arc<Device>, key: &PipelineKey) -> Result<Arc<Pipeline>> {
        if let Some(pipeline) = self.made.get(key) {
            return Ok(pipeline.clone());
        }
        let modules = self.compiler.compile(&key.program)?;
        let name = key.program.files.last().copied().unwrap_or_default();
        let pipeline = Arc::new(Pipeline::new(
            device,
            name,
            &modules,
            (!key.is_compute()).then_some(&key.raster),
        )?);
        self.made.insert(key.clone(), pipeline.clone());
        Ok(pipeline)
    }
}
