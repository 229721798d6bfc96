//! Pipelines, made when a pass first needs them or ahead of a reload.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;

use crate::diagnostic::Result;
use crate::gpu::{Device, Pipeline, Raster};
use crate::shader::{Compiler, Program, UserShader};
use crate::stack::with_extra_stack;

/// A driver may recurse along a chain of instructions that each use the result of the one before.
const STACK_BYTES_PER_WORD: usize = 128;

/// All that a pass's pipelines have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PipelineKey {
    pub program: Program,
    pub raster: Raster,
}

/// What sets one of a pass's pipelines apart from its others. It is looked up between draws, so
/// comparing it takes no strings.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    /// Bit `n` of `bits` defines `names[n]`. All the variants of one shader have the same names.
    pub names: &'static [&'static str],
    pub bits: u64,
    pub user: Option<Arc<UserShader>>,
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        (self.bits, &self.user) == (other.bits, &other.user)
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.bits, self.user.is_some()).hash(hasher);
    }
}

impl Variant {
    /// A variant with one define, or with none.
    pub fn with_define(name: &'static [&'static str; 1], is_defined: bool) -> Self {
        Self { names: name, bits: is_defined.into(), user: None }
    }

    pub fn defines(&self) -> impl Iterator<Item = &'static str> {
        let is_set = |(bit, _): &(usize, _)| self.bits >> bit & 1 != 0;
        self.names.iter().copied().enumerate().filter(is_set).map(|define| define.1)
    }
}

impl PipelineKey {
    pub fn is_compute(&self) -> bool {
        self.program.files.first().is_some_and(|file| file.ends_with(".comp"))
    }

    pub fn program_for(&self, variant: &Variant) -> Program {
        let mut program = self.program.clone();
        program.defines.extend(variant.defines());
        program.user.clone_from(&variant.user);
        program
    }

    /// The same, with the defines that depend on the device.
    pub fn program_on(&self, device: &Device, variant: &Variant) -> Program {
        let mut program = self.program_for(variant);
        program.defines.extend(device.limits.is_lavapipe.then_some("LAVAPIPE"));
        program.defines.extend(device.limits.reads_as_lavapipe.then_some("READS_AS_LAVAPIPE"));
        program.defines.extend(device.limits.ray_queries.then_some("RAY_QUERIES"));
        program
    }
}

/// The pipelines of one key.
#[derive(Clone, Default)]
pub struct Variants(HashMap<Variant, Made>);

impl Variants {
    pub fn get(&self, variant: &Variant) -> Result<&Arc<Pipeline>> {
        let made = self.0.get(variant).expect("a pass declares every variant that it uses");
        made.pipeline.as_ref().map_err(Clone::clone)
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
    made: HashMap<PipelineKey, Variants>,
}

impl Pipelines {
    pub fn new(compiler: Compiler) -> Self {
        Self { compiler: Arc::new(compiler), made: HashMap::new() }
    }

    fn make(&self, device: &Arc<Device>, key: &PipelineKey, variant: &Variant) -> Made {
        let name = key.program.files.last().copied().unwrap_or_default();
        let fingerprint = self.compiler.fingerprint(&key.program_for(variant)).ok();
        let modules = self.compiler.compile(&key.program_on(device, variant));
        let pipeline = modules.and_then(|modules| {
            let words: usize = modules.iter().map(|module| module.spirv.len()).sum();
            let raster = (!key.is_compute()).then_some(&key.raster);
            with_extra_stack(STACK_BYTES_PER_WORD * words, || {
                Pipeline::new(device, name, &modules, raster)
            })?
        });
        Made { pipeline: pipeline.map(Arc::new), fingerprint }
    }

    /// Makes those of `wanted` that are missing, in parallel, and returns them.
    pub fn prepare<'k>(
        &mut self,
        device: &Arc<Device>,
        wanted: impl Iterator<Item = (&'k PipelineKey, &'k [Variant])>,
    ) -> Result<Vec<(&'k PipelineKey, &'k Variant)>> {
        let mut missing = Vec::new();
        for (key, variants) in wanted {
            let made = self.made.get(key);
            for variant in variants {
                match made.and_then(|made| made.0.get(variant)) {
                    Some(Made { pipeline: Err(error), .. }) => return Err(error.clone()),
                    Some(_) => {}
                    None if missing.contains(&(key, variant)) => {}
                    None => missing.push((key, variant)),
                }
            }
        }
        let made: Vec<Made> =
            missing.par_iter().map(|&(key, variant)| self.make(device, key, variant)).collect();
        let failure = made.iter().find_map(|made| made.pipeline.clone().err());
        for (&(key, variant), made) in missing.iter().zip(made) {
            self.made.entry(key.clone()).or_default().0.insert(variant.clone(), made);
        }
        failure.map_or(Ok(missing), Err)
    }

    /// The pipelines that have been made for a key. None for a pass that has no shaders.
    pub fn variants_of(&self, key: &PipelineKey) -> Option<&Variants> {
        self.made.get(key)
    }

    pub fn count(&self) -> usize {
        self.made.values().map(|variants| variants.0.len()).sum()
    }

    /// Takes over those of `older`'s pipelines whose sources are unchanged and that `wanted` accepts.
    pub fn inherit(&mut self, older: Self, wanted: impl Fn(&Variant) -> bool) {
        for (key, Variants(mut variants)) in older.made {
            variants.retain(|variant, made| {
                wanted(variant)
                    && made.pipeline.is_ok()
                    && made.fingerprint.is_some()
                    && self.compiler.fingerprint(&key.program_for(variant)).ok() == made.fingerprint
            });
            self.made.entry(key).or_default().0.extend(variants);
        }
    }
}
