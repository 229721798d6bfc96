//! The render graph. Passes declare what they read and write, and run in the order written.
//! Barriers, layouts, loads, stores, memory reuse and dead passes all follow from that.

pub mod compile;
mod execute;
mod pass;
mod persistent;
mod pipelines;
mod pool;
#[cfg(test)]
mod tests;
mod transfer;

use self::compile::{Origin, PassDecl, Plan, ResourceDecl, Shape};
pub use self::execute::{Executor, Recorder};
pub use self::pass::Pass;
pub use self::persistent::Persistent;
pub use self::pipelines::{PipelineKey, Pipelines, Variant};
use glam::{UVec2, Vec4};

use crate::diagnostic::Result;
use crate::gpu::{self, Access, BufferSlice, Format, ImageDesc, ImageRef, Sampling};
use crate::shader::NameId;

/// An image of one graph. Passes take it by `&mut` to write it, so their signatures tell.
/// A clone is the same image.
#[derive(Clone, Debug)]
pub struct Image {
    resource: usize,
    pub desc: ImageDesc,
}

#[derive(Clone, Debug)]
pub struct Buffer {
    resource: usize,
}

#[derive(Default)]
pub struct Graph<'a> {
    resources: Vec<ResourceDecl>,
    /// For each resource, the outside one that it stands for.
    imports: Vec<Option<gpu::Resource>>,
    /// The persistent images, each with its resource, and what they held before this graph.
    persistent: Vec<(usize, Persistent)>,
    history: persistent::History,
    passes: Vec<PassDecl>,
    bodies: Vec<pass::Body<'a>>,
    /// The passes that start a new submission, in order.
    splits: Vec<usize>,
    /// Takes the place of the names of the passes that are being added.
    heading: Option<&'static str>,
    /// True for a graph that draws no picture, and so has nothing to tell the host.
    pub skips_host_reads: bool,
    /// The resources that any later pass may ask for by name.
    published: foldhash::HashMap<NameId, (usize, Sampling)>,
}

impl<'a> Graph<'a> {
    fn declare(
        &mut self,
        name: &'static str,
        shape: Shape,
        origin: Origin,
        import: Option<gpu::Resource>,
    ) -> usize {
        self.resources.push(ResourceDecl { name, shape, origin, clear: None });
        self.imports.push(import);
        self.resources.len() - 1
    }

    /// An image that is undefined wherever no pass draws.
    pub fn image(&mut self, name: &'static str, format: Format, size: UVec2) -> Image {
        let desc = ImageDesc::new(format, size);
        Image { resource: self.declare(name, Shape::Image(desc), Origin::Transient, None), desc }
    }

    /// It starts at zero.
    pub fn multisampled_image(&mut self, name: &'static str, format: Format, size: UVec2) -> Image {
        let desc = ImageDesc { is_multisampled: true, ..ImageDesc::new(format, size) };
        let mut image = Image {
            resource: self.declare(name, Shape::Image(desc), Origin::Transient, None),
            desc,
        };
        self.start_cleared(&mut image, Vec4::ZERO);
        image
    }

    pub fn cleared_image(
        &mut self,
        name: &'static str,
        format: Format,
        size: UVec2,
        clear: Vec4,
    ) -> Image {
        let mut image = self.image(name, format, size);
        self.start_cleared(&mut image, clear);
        image
    }

    /// What an image that arrives empty holds where no pass draws.
    pub fn start_cleared(&mut self, image: &mut Image, color: Vec4) {
        self.resources[image.resource].clear = Some(color);
    }

    /// Fills an image with one colour, timed with the passes called `pass`.
    pub fn clear(&mut self, pass: &'static str, image: &mut Image, color: Vec4) {
        self.start_cleared(image, color);
        match image.desc.format {
            Format::Depth => self.pass(pass).depth_target(image),
            _ => self.pass(pass).target(image, gpu::Blend::Replace),
        }
        .record(|_| Ok(()));
    }

    /// One texel of one colour, which stands for an image that has nothing in it.
    pub fn constant_image(&mut self, pass: &'static str, format: Format, color: Vec4) -> Image {
        let mut image = self.image("constant", format, UVec2::ONE);
        self.clear(pass, &mut image, color);
        image
    }

    pub fn buffer(&mut self, name: &'static str, bytes: u64) -> Buffer {
        // Rounded up, so that a buffer whose size drifts is not made anew each frame.
        let shape = Shape::Buffer { bytes: bytes.next_power_of_two() };
        Buffer { resource: self.declare(name, shape, Origin::Transient, None) }
    }

    /// An image that outlives the frame, and is left ready for `rests_for`.
    /// An image has one layout at a time, so importing it again gives the same resource.
    pub fn import_image(
        &mut self,
        name: &'static str,
        image: ImageRef,
        rests_for: Access,
        keeps_contents: bool,
    ) -> Image {
        let origin = Origin::Imported { rests_for, keeps_contents };
        let import = Some(gpu::Resource::Image(image));
        let known = self.imports.iter().position(|other| *other == import);
        let resource =
            known.unwrap_or_else(|| self.declare(name, Shape::Image(image.desc), origin, import));
        Image { resource, desc: image.desc }
    }

    /// A buffer that outlives the frame, and is left ready for `rests_for`.
    pub fn import_buffer(
        &mut self,
        name: &'static str,
        buffer: BufferSlice,
        rests_for: Access,
    ) -> Buffer {
        let origin = Origin::Imported { rests_for, keeps_contents: true };
        let import = Some(gpu::Resource::Buffer(buffer));
        Buffer { resource: self.declare(name, Shape::Buffer { bytes: 0 }, origin, import) }
    }

    /// Lets the passes that follow read an image with [`Pass::read_published`].
    pub fn publish_image(&mut self, name: NameId, image: &Image, sampling: Sampling) {
        self.published.insert(name, (image.resource, sampling));
    }

    pub fn publish_buffer(&mut self, name: NameId, buffer: &Buffer) {
        self.published.insert(name, (buffer.resource, Sampling::Texels));
    }

    /// An image that the graph keeps between frames. Also says which parts of it already hold what
    /// `contents` describes; the passes that follow must draw the others.
    pub fn persistent_image(&mut self, wanted: Persistent) -> (Image, Vec<bool>) {
        let Persistent { name, desc, .. } = wanted;
        let before =
            self.history.get(name).filter(|held| held.0 == desc).map_or(&[][..], |held| &held.1);
        let is_held =
            |(part, now): (usize, &Option<u64>)| now.is_some() && before.get(part) == Some(now);
        let is_current = Vec::from_iter(wanted.contents.iter().enumerate().map(is_held));
        let origin = Origin::Imported {
            rests_for: Access::FRAGMENT_READ,
            keeps_contents: is_current.contains(&true),
        };
        let resource = self.declare(name, Shape::Image(desc), origin, None);
        self.persistent.push((resource, wanted));
        (Image { resource, desc }, is_current)
    }

    /// An image that stands for an import, in a graph that is only asked for its pipelines.
    pub fn placeholder(&mut self, desc: ImageDesc) -> Image {
        let origin = Origin::Imported { rests_for: Access::FRAGMENT_READ, keeps_contents: true };
        Image { resource: self.declare("placeholder", Shape::Image(desc), origin, None), desc }
    }

    /// The pipelines of every pass that would run, each with its pass's name.
    pub fn pipelines(&self) -> Result<Vec<(&'static str, PipelineKey, Vec<Variant>)>> {
        let plan = compile::compile(&self.resources, &self.passes)?;
        Ok(self
            .pipelines_of(&plan)
            .map(|(name, key, variants)| (name, key.clone(), variants.into()))
            .collect())
    }

    fn pipelines_of(
        &self,
        plan: &Plan,
    ) -> impl Iterator<Item = (&'static str, &PipelineKey, &[Variant])> {
        static PLAIN: [Variant; 1] = [Variant { names: &[], bits: 0, user: None }];
        let shaded = plan.steps.iter().map(|step| (step.name, &self.bodies[step.pass]));
        shaded
            .filter(|(_, body)| !body.pipeline.program.files.is_empty())
            .map(|(name, body)| (name, &body.pipeline, body.variants.as_deref().unwrap_or(&PLAIN)))
    }

    /// Sends the passes that follow to the GPU apart from those before. A system resets a GPU that
    /// spends seconds on one submission.
    pub fn split_submission(&mut self) {
        self.splits.push(self.passes.len());
    }

    /// Times all the passes that `add` adds under one name. The outermost such name holds.
    pub fn timed_as<T>(&mut self, name: &'static str, add: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.heading;
        self.heading = outer.or(Some(name));
        let made = add(self);
        self.heading = outer;
        made
    }

    /// A pass that records its own commands.
    pub fn pass(&mut self, name: &'static str) -> Pass<'_, 'a> {
        let name = self.heading.unwrap_or(name);
        Pass::new(self, name)
    }

    /// A pass that runs one fragment shader over its targets.
    pub fn fullscreen(&mut self, name: &'static str, shader: &'static str) -> Pass<'_, 'a> {
        self.pass(name).shaders(&["fullscreen.vert", shader])
    }

    pub fn compute(&mut self, name: &'static str, shader: &'static str) -> Pass<'_, 'a> {
        self.pass(name).shaders(&[shader])
    }
}
