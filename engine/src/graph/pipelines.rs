//! Pipelines, made when a pass first needs them or ahead of a reload.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;

use crate::diagnostic::Result;
use crate::gpu::{Device, Pipeline, Raster};
use crate::shader::{Compiler, Program, UserShader};
use crate::stack::with_extra_stack;

/// A driver may recurse along a chain of instructions that each use the result of the one before.
const STACK_BYTES_PER_WORD: usize = 128;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PipelineKey {
    pub program: Program,
    pub raster: Raster,
}

/// What sets one of a pass's pipelines apart from its others.
#[derive(Clone, Default, PartialEq)]
pub struct Variant {
    pub defines: Vec<&'static str>,
    pub user: Option<Arc<UserShader>>,
}

impl PipelineKey {
    pub fn is_compute(&self) -> bool {
        self.program.files.first().is_some_and(|file| file.ends_with(".comp"))
    }

    pub fn with(&self, variant: &Variant) -> Self {
        let mut key = self.clone();
        key.program.defines.extend(&variant.defines);
        key.program.user.clone_from(&variant.user);
        key
    }
}

#[derive(Clone)]
struct Made {
    /// A failure is kept too, or it would be compiled again on every frame.
    pipeline: Result<Arc<Pipeline>>,
    fingerprint: Option<Vec<blake3::Hash>>,
}

#[derive(Clone)]
pub struct Pipelines {
    pub compiler: Arc<Compiler>,
    made: HashMap<PipelineKey, Made>,
}

impl Pipelines {
    pub fn new(compiler: Compiler) -> Self {
        Self { compiler: Arc::new(compiler), made: HashMap::new() }
    }

    fn make(&self, device: &Arc<Device>, key: &PipelineKey) -> Made {
        let name = key.program.files.last().copied().unwrap_or_default();
        let mut program = key.program.clone();
        program.defines.extend(device.limits.reads_by_lane.then_some("READS_BY_LANE"));
        program.defines.extend(device.limits.ray_queries.then_some("RAY_QUERIES"));
        let modules = self.compiler.compile(&program);
        let pipeline = modules.and_then(|modules| {
            let words: usize = modules.iter().map(|module| module.spirv.len()).sum();
            let raster = (!key.is_compute()).then_some(&key.raster);
            with_extra_stack(STACK_BYTES_PER_WORD * words, || {
                Pipeline::new(device, name, &modules, raster)
            })?
        });
        Made {
            pipeline: pipeline.map(Arc::new),
            fingerprint: self.compiler.fingerprint(&key.program).ok(),
        }
    }

    /// Makes those of `keys` that are missing, side by side, and returns them.
    pub fn prepare<'k>(
        &mut self,
        device: &Arc<Device>,
        keys: impl Iterator<Item = &'k PipelineKey> + Clone,
    ) -> Result<Vec<&'k PipelineKey>> {
        let mut missing: Vec<&PipelineKey> = Vec::new();
        for key in keys.clone() {
            if !self.made.contains_key(key) && !missing.contains(&key) {
                missing.push(key);
            }
        }
        if !missing.is_empty() {
            let made: Vec<_> =
                missing.par_iter().map(|&key| (key.clone(), self.make(device, key))).collect();
            self.made.extend(made);
        }
        keys.map(|key| self.get(key)).try_for_each(|pipeline| pipeline.map(drop))?;
        Ok(missing)
    }

    /// One that has been prepared.
    pub fn get(&self, key: &PipelineKey) -> Result<Arc<Pipeline>> {
        self.made.get(key).expect("a pass declares every variant that it uses").pipeline.clone()
    }

    /// Takes over those of `older`'s pipelines whose sources are unchanged and that `wanted` accepts.
    pub fn inherit(&mut self, older: Self, wanted: impl Fn(&PipelineKey) -> bool) {
        let is_current = |key: &PipelineKey, made: &Made| {
            made.pipeline.is_ok()
                && made.fingerprint.is_some()
                && self.compiler.fingerprint(&key.program).ok() == made.fingerprint
        };
        let kept: Vec<_> = older
            .made
            .into_iter()
            .filter(|(key, made)| wanted(key) && is_current(key, made))
            .collect();
        self.made.extend(kept);
    }
}
