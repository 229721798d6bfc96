//! Records a compiled graph into a frame.

use std::sync::Arc;

use glam::UVec3;

use super::compile::{Allocation, Compiled, compile};
use super::pass::Source;
use super::persistent::PersistentImages;
use super::pipelines::Variants;
use super::pool::Pool;
use super::{Graph, Pipelines, Variant};
use crate::diagnostic::Result;
use crate::gpu::{
    Access, Attachment, Barrier, Binding, BufferSlice, Frame, ImageRef, Pipeline, Resource,
};
use crate::shader::{NameId, Shared};

/// The descriptor set of what a pass declares. It binds any others itself.
const PASS_SET: u32 = 0;

/// What running graphs keeps from one frame to the next.
pub struct Executor {
    pub pipelines: Pipelines,
    pub persistent: PersistentImages,
    pool: Pool,
    /// The graph that ran last.
    pub newest: Compiled,
}

impl Executor {
    pub fn new(pipelines: Pipelines) -> Self {
        Self {
            pipelines,
            persistent: PersistentImages::default(),
            pool: Pool::default(),
            newest: Compiled::default(),
        }
    }

    /// An empty graph that knows what the persistent images hold.
    pub fn begin_graph<'a>(&self) -> Graph<'a> {
        Graph { history: self.persistent.history(), ..Graph::default() }
    }

    pub fn execute(&mut self, mut graph: Graph, frame: &mut Frame) -> Result<()> {
        let plan = compile(&graph.resources, &graph.passes)?;
        // Before anything is recorded, so that a broken shader leaves the frame usable.
        self.pipelines.prepare(
            frame.device,
            graph.pipelines_of(&plan).map(|(_, key, variants)| (key, variants)),
        )?;
        self.pool.begin_frame();
        self.persistent.begin_frame(&graph.persistent);
        graph.persistent.retain(|&(resource, _)| plan.allocation_of[resource].is_some());
        for (resource, wanted) in &graph.persistent {
            graph.imports[*resource] =
                Some(Resource::Image(self.persistent.take(frame.device, wanted)?));
        }
        let realize = |allocation: &Allocation| match allocation
            .imported
            .and_then(|resource| graph.imports[resource])
        {
            Some(import) => Ok(import),
            None => self.pool.take(frame.device, allocation),
        };
        let allocations: Vec<Resource> =
            plan.allocations.iter().map(realize).collect::<Result<_>>()?;
        let real =
            |resource: usize| allocations[plan.allocation_of[resource].expect("a step uses it")];
        let on_real =
            |&(allocation, barrier): &(usize, Barrier)| (allocations[allocation], barrier);

        let mut splits = graph.splits.iter().peekable();
        for step in &plan.steps {
            while splits.next_if(|&&pass| pass <= step.pass).is_some() {
                frame.split()?;
            }
            let body = std::mem::take(&mut graph.bodies[step.pass]);
            let attaches = Access::COLOR_TARGET | Access::DEPTH_TARGET | Access::DEPTH_TEST;
            let uses = graph.passes[step.pass].uses.iter().zip(&step.operations);
            let mut attachments: Vec<Attachment> = uses
                .filter_map(|(used, &(load, store))| match real(used.resource) {
                    Resource::Image(image) if used.access.intersects(attaches) => {
                        Some(Attachment { image, load, store })
                    }
                    _ => None,
                })
                .collect();
            let bind = |&(name, source)| match source {
                Source::Outside(binding) => (name, binding),
                Source::Graph(resource, sampling) => match real(resource) {
                    Resource::Image(image) => (name, Binding::Image(image, sampling)),
                    Resource::Buffer(slice) => (name, Binding::Buffer(slice)),
                },
            };
            frame.pass(step.name, |frame| {
                frame.barriers(step.barriers.iter().map(on_real));
                if !attachments.is_empty() {
                    frame.begin_pass_rendering(&mut attachments);
                }
                if let Some([first, end]) = body.scissor {
                    frame.set_scissor(first, end.saturating_sub(first));
                }
                let mut recorder = Recorder {
                    frame,
                    variants: self.pipelines.variants_of(&body.pipeline),
                    bindings: body.sources.iter().map(bind).collect(),
                    params: body.params,
                    bound: None,
                };
                body.commands.map_or(Ok(()), |commands| commands(&mut recorder))?;
                if !attachments.is_empty() {
                    frame.end_rendering();
                }
                Ok(())
            })?;
        }
        frame.barriers(plan.closing_barriers.iter().map(on_real));
        graph.persistent.into_iter().for_each(|(_, written)| self.persistent.commit(written));
        self.newest = Compiled { resources: graph.resources, passes: graph.passes, plan };
        Ok(())
    }
}

/// What a pass records its commands through.
pub struct Recorder<'pass, 'gpu> {
    pub frame: &'pass mut Frame<'gpu>,
    variants: Option<&'pass Variants>,
    params: Vec<u8>,
    bindings: Vec<(NameId, Binding)>,
    bound: Option<&'pass Arc<Pipeline>>,
}

fn find(bindings: &[(NameId, Binding)], name: NameId) -> Option<Binding> {
    bindings.iter().find(|binding| binding.0 == name).map(|binding| binding.1)
}

impl<'pass> Recorder<'pass, '_> {
    /// Binds one of the variants that the pass declared, and the pass's resources.
    pub fn use_variant(&mut self, variant: &Variant) -> Result<()> {
        let pipeline = self.variants.expect("a pass that draws has shaders").get(variant)?;
        if self.bound.is_some_and(|bound| Arc::ptr_eq(bound, pipeline)) {
            return Ok(());
        }
        self.frame.bind_pipeline(pipeline);
        self.frame.bind_set(pipeline, PASS_SET, |name| find(&self.bindings, name))?;
        if !self.params.is_empty() {
            self.frame.set_params(pipeline, &self.params);
        }
        self.bound = Some(pipeline);
        Ok(())
    }

    /// Replaces the pass's params, for the draws that follow.
    pub fn set_params<T: Shared>(&mut self, params: T) {
        self.params.copy_from_slice(bytemuck::bytes_of(&params));
        if let Some(pipeline) = self.bound {
            self.frame.set_params(pipeline, &self.params);
        }
    }

    fn pipeline(&self) -> &'pass Pipeline {
        self.bound.expect("a variant is bound before it is used")
    }

    /// Binds the resources of one batch, such as a material's textures. Follows `use_variant`.
    pub fn bind_set(&mut self, set: u32, bindings: &[(NameId, Binding)]) -> Result<()> {
        self.bind_set_with(set, |name| find(bindings, name))
    }

    pub fn bind_set_with(
        &mut self,
        set: u32,
        find: impl Fn(NameId) -> Option<Binding>,
    ) -> Result<()> {
        self.frame.bind_set(self.pipeline(), set, find)
    }

    /// Runs at least so many invocations, in whole workgroups.
    pub fn dispatch(&mut self, invocations: UVec3) {
        let size = self.pipeline().workgroup_size;
        self.frame.dispatch((invocations + size - 1) / size);
    }

    /// What the pass has declared under a name.
    pub fn binding(&self, name: NameId) -> Option<Binding> {
        find(&self.bindings, name)
    }

    pub fn image(&self, name: &str) -> ImageRef {
        match find(&self.bindings, NameId::of(name)) {
            Some(Binding::Image(image, _)) => image,
            _ => unreachable!("the pass declares no image '{name}'"),
        }
    }

    pub fn buffer(&self, name: NameId) -> BufferSlice {
        match find(&self.bindings, name) {
            Some(Binding::Buffer(slice)) => slice,
            _ => unreachable!("the pass declares the buffers that it asks for"),
        }
    }
}
