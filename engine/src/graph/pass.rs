//! Declaring one pass.

use glam::{UVec2, UVec3};

use super::compile::{PassDecl, Use};
use super::{Buffer, Graph, Image, PipelineKey, Recorder, Variant};
use crate::diagnostic::Result;
use crate::gpu::{Access, Binding, Blend, BufferSlice, DepthTest, Sampling, VertexStream};
use crate::shader::{NameId, Shared};

/// What a shader gets when it asks for a name.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Graph(usize, Sampling),
    /// Not written during the frame, so the graph need not know of it.
    Outside(Binding),
}

type Commands<'a> = Box<dyn FnOnce(&mut Recorder) -> Result<()> + 'a>;

/// All of a pass that compiling does not look at.
#[derive(Default)]
pub(super) struct Body<'a> {
    pub pipeline: PipelineKey,
    /// The pipeline variants that the pass binds. None if it has a single pipeline.
    pub variants: Option<Vec<Variant>>,
    pub params: Vec<u8>,
    pub scissor: Option<[UVec2; 2]>,
    pub sources: Vec<(NameId, Source)>,
    pub commands: Option<Commands<'a>>,
}

#[must_use = "a pass joins the graph only when it ends with draw, dispatch or record"]
pub struct Pass<'graph, 'a> {
    graph: &'graph mut Graph<'a>,
    declared: PassDecl,
    body: Body<'a>,
}

impl<'graph, 'a> Pass<'graph, 'a> {
    pub(super) fn new(graph: &'graph mut Graph<'a>, name: &'static str) -> Self {
        Self {
            graph,
            declared: PassDecl { name, uses: Vec::new(), has_side_effects: false },
            body: Body::default(),
        }
    }

    pub fn shaders(mut self, files: &[&'static str]) -> Self {
        self.body.pipeline.program.files = files.to_vec();
        self
    }

    /// Replaces the first of its shaders.
    pub fn vertex_shader(mut self, file: &'static str) -> Self {
        self.body.pipeline.program.files[0] = file;
        self
    }

    pub fn define(mut self, name: &'static str, defined: bool) -> Self {
        self.body.pipeline.program.defines.extend(defined.then_some(name));
        self
    }

    /// Declares the variants that the pass will bind. They may repeat.
    pub fn variants(mut self, variants: impl IntoIterator<Item = Variant>) -> Self {
        let distinct = self.body.variants.get_or_insert_default();
        for variant in variants {
            if !distinct.contains(&variant) {
                distinct.push(variant);
            }
        }
        self
    }

    pub fn params<T: Shared>(mut self, params: T) -> Self {
        self.body.pipeline.program.params = Some(T::LAYOUT);
        self.body.params = bytemuck::bytes_of(&params).to_vec();
        self
    }

    pub fn vertex_streams(mut self, streams: &'static [VertexStream]) -> Self {
        self.body.pipeline.raster.streams = streams;
        self
    }

    /// Lets a group of inputs add itself.
    pub fn with(self, add: impl FnOnce(Self) -> Self) -> Self {
        add(self)
    }

    /// Adds what only some frames have.
    pub fn with_some<T>(self, optional: Option<T>, add: impl FnOnce(Self, T) -> Self) -> Self {
        match optional {
            Some(value) => add(self, value),
            None => self,
        }
    }

    fn uses(mut self, resource: usize, access: Access, overwrites: bool) -> Self {
        match self.declared.uses.iter_mut().find(|used| used.resource == resource) {
            Some(used) => {
                assert!(
                    !(used.access | access).writes(),
                    "a pass that writes a resource uses it in no other way"
                );
                used.access |= access;
            }
            None => self.declared.uses.push(Use { resource, access, overwrites }),
        }
        self
    }

    fn names(mut self, name: &'static str, source: Source) -> Self {
        self.body.sources.push((NameId::of(name), source));
        self
    }

    fn named_use(
        self,
        name: &'static str,
        resource: usize,
        access: Access,
        overwrites: bool,
    ) -> Self {
        self.uses(resource, access, overwrites)
            .names(name, Source::Graph(resource, Sampling::Texels))
    }

    fn is_compute(&self) -> bool {
        self.body.pipeline.is_compute()
    }

    fn reading(&self) -> Access {
        if self.is_compute() { Access::COMPUTE_READ } else { Access::FRAGMENT_READ }
    }

    pub fn sample(self, name: &'static str, image: &Image) -> Self {
        self.sample_with(name, image, Sampling::Texels)
    }

    pub fn sample_with(self, name: &'static str, image: &Image, sampling: Sampling) -> Self {
        let access = self.reading();
        self.uses(image.resource, access, false)
            .names(name, Source::Graph(image.resource, sampling))
    }

    pub fn read(self, name: &'static str, buffer: &Buffer) -> Self {
        let access = self.reading();
        self.named_use(name, buffer.resource, access, false)
    }

    /// Reads what was last published under a name, in any stage of the pass's shaders.
    pub fn read_published(mut self, name: NameId) -> Self {
        let (resource, sampling) = self.graph.published[&name];
        if self.body.sources.iter().any(|source| source.0 == name) {
            return self;
        }
        self.body.sources.push((name, Source::Graph(resource, sampling)));
        let vertex = if self.is_compute() { Access::empty() } else { Access::VERTEX_READ };
        let access = self.reading() | vertex;
        self.uses(resource, access, false)
    }

    pub fn read_in_vertex(self, name: &'static str, buffer: &Buffer) -> Self {
        self.named_use(name, buffer.resource, Access::VERTEX_READ, false)
    }

    pub fn read_as_commands(self, name: &'static str, buffer: &Buffer) -> Self {
        self.named_use(name, buffer.resource, Access::INDIRECT, false)
    }

    pub fn write(self, name: &'static str, buffer: &mut Buffer) -> Self {
        self.named_use(name, buffer.resource, Access::COMPUTE_WRITE, false)
    }

    /// Lets a compute shader write some of an image's texels.
    pub fn store(self, name: &'static str, image: &mut Image) -> Self {
        self.named_use(name, image.resource, Access::COMPUTE_WRITE, false)
    }

    /// Binds something that was filled before the graph runs.
    pub fn bind(self, name: &'static str, binding: Binding) -> Self {
        self.names(name, Source::Outside(binding))
    }

    pub fn data(self, name: &'static str, buffer: BufferSlice) -> Self {
        self.bind(name, Binding::Buffer(buffer))
    }

    pub fn copy_from(self, name: &'static str, image: &Image) -> Self {
        self.named_use(name, image.resource, Access::COPY_FROM, false)
    }

    pub fn copy_to(self, name: &'static str, image: &mut Image) -> Self {
        self.named_use(name, image.resource, Access::COPY_TO, true)
    }

    /// A copy to part of an image, which keeps the rest.
    pub fn copy_into(self, name: &'static str, image: &mut Image) -> Self {
        self.named_use(name, image.resource, Access::COPY_TO, false)
    }

    pub fn copy_from_buffer(self, name: &'static str, buffer: &Buffer) -> Self {
        self.named_use(name, buffer.resource, Access::COPY_FROM, false)
    }

    pub fn copy_to_buffer(self, name: &'static str, buffer: &mut Buffer) -> Self {
        self.named_use(name, buffer.resource, Access::COPY_TO, true)
    }

    /// The next colour output, drawn over what the image holds. All of a pass's blend alike.
    pub fn target(mut self, image: &mut Image, blend: Blend) -> Self {
        self.body.pipeline.raster.colors.push(image.desc.format);
        self.body.pipeline.raster.blend = blend;
        self.uses(image.resource, Access::COLOR_TARGET, false)
    }

    /// The next colour output, of which the pass replaces every pixel.
    pub fn overwrite(mut self, image: &mut Image) -> Self {
        self.body.pipeline.raster.colors.push(image.desc.format);
        self.uses(image.resource, Access::COLOR_TARGET, true)
    }

    pub fn depth_target(mut self, depth: &mut Image) -> Self {
        self.body.pipeline.raster.depth = DepthTest::WriteNearest;
        self.body.pipeline.raster.is_multisampled = depth.desc.is_multisampled;
        self.uses(depth.resource, Access::DEPTH_TARGET, false)
    }

    /// Tests against a depth image that stays as it is, so the pass may sample it as well.
    pub fn depth_test(mut self, depth: &Image, test: DepthTest) -> Self {
        self.body.pipeline.raster.depth = test;
        self.uses(depth.resource, Access::DEPTH_TEST, false)
    }

    /// Draws only from the pixel `first` up to `end`.
    pub fn within(mut self, first: UVec2, end: UVec2) -> Self {
        self.body.scissor = Some([first, end]);
        self
    }

    /// Draws the one triangle of `fullscreen.vert`.
    pub fn draw(self) {
        self.record(|recorder| {
            recorder.use_variant(&Variant::default())?;
            recorder.frame.draw(3);
            Ok(())
        });
    }

    /// Draws as the `VkDrawIndirectCommand` at an offset of a buffer says.
    pub fn draw_indirect(self, buffer: &Buffer, offset: u64) {
        self.read_as_commands("command", buffer).record(move |recorder| {
            recorder.use_variant(&Variant::default())?;
            let command = recorder.buffer(NameId::of("command"));
            recorder.frame.draw_indirect(command.part(offset, size_of::<[u32; 4]>() as u64));
            Ok(())
        });
    }

    pub(super) fn with_side_effects(mut self) -> Self {
        self.declared.has_side_effects = true;
        self
    }

    /// Runs at least so many invocations, in whole workgroups of the size that the shader declares.
    pub fn dispatch(self, invocations: UVec3) {
        self.record(move |recorder| {
            recorder.use_variant(&Variant::default())?;
            recorder.dispatch(invocations);
            Ok(())
        });
    }

    /// Reads a list that starts with its own counts of workgroups.
    pub fn dispatch_for(self, name: &'static str, list: &Buffer) {
        self.read(name, list).uses(list.resource, Access::INDIRECT, false).record(
            move |recorder| {
                recorder.use_variant(&Variant::default())?;
                let counts = recorder.buffer(NameId::of(name));
                recorder.frame.dispatch_indirect(counts);
                Ok(())
            },
        );
    }

    /// `commands` runs after the pass's barriers, with rendering begun if it has targets.
    pub fn record(mut self, commands: impl FnOnce(&mut Recorder) -> Result<()> + 'a) {
        self.body.commands = Some(Box::new(commands));
        self.graph.passes.push(self.declared);
        self.graph.bodies.push(self.body);
    }
}
