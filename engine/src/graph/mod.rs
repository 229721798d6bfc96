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

use self::compile::{Origin, PassDecl, Plan, ResourceDecl, Shape};
pub use self::execute::{Executor, Recorder};
pub use self::pass::Pass;
pub use self::persistent::Persistent;
pub use self::pipelines::{PipelineKey, Pipelines, Variant};
use glam::{UVec2, Vec4};

use crate::diagnostic::Result;
use crate::gpu::{self, Access, BufferSlice, Format, ImageDesc, ImageRef};
use crate::shader::NameId;

/// An image of one graph. Passes take it by `&mut` to write it, so their signatures tell.
#[derive(Debug)]
pub struct Image {
    resource: usize,
    pub desc: ImageDesc,
}

#[derive(Debug)]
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

    /// The zeroing is timed with the passes called `pass`.
    pub fn zeroed_buffer(&mut self, pass: &'static str, name: &'static str, bytes: u64) -> Buffer {
        let mut buffer = self.buffer(name, bytes);
        self.pass(pass).copy_to_buffer("zeroed", &mut buffer).record(|recorder| {
            let zeroed = recorder.buffer(NameId::of("zeroed"));
            recorder.frame.zero_buffer(zeroed);
            Ok(())
        });
        buffer
    }

    /// An image that outlives the frame, and is left ready for `rests_for`.
    pub fn import_image(
        &mut self,
        name: &'static str,
        image: ImageRef,
        rests_for: Access,
        keeps_contents: bool,
    ) -> Image {
        let origin = Origin::Imported { rests_for, keeps_contents };
        Image {
            resource: self.declare(
                name,
                Shape::Image(image.desc),
                origin,
                Some(gpu::Resource::Image(image)),
            ),
            desc: image.desc,
        }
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
    pub fn placeholder(&mut self, format: Format) -> Image {
        let image = self.image("placeholder", format, UVec2::ONE);
        self.resources[image.resource].origin =
            Origin::Imported { rests_for: Access::FRAGMENT_READ, keeps_contents: true };
        image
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

    /// Copies an image to a buffer that the host can read once the frame has finished.
    pub fn read_back(&mut self, image: &Image, to: BufferSlice) {
        let origin = Origin::Imported { rests_for: Access::HOST_READ, keeps_contents: false };
        let resource = self.declare(
            "readback",
            Shape::Buffer { bytes: 0 },
            origin,
            Some(gpu::Resource::Buffer(to)),
        );
        self.pass("readback")
            .copy_from("image", image)
            .copy_to_buffer("to", &mut Buffer { resource })
            .record(move |recorder| {
                let image = recorder.image("image");
                recorder.frame.read_image(image, to);
                Ok(())
            });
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

    /// Copies `size` pixels from a corner of one image to a corner of another.
    pub fn copy(
        &mut self,
        pass: &'static str,
        (from, from_corner): (&Image, UVec2),
        (to, to_corner): (&mut Image, UVec2),
        size: UVec2,
    ) {
        self.pass(pass).copy_from("from", from).copy_into("to", to).record(move |recorder| {
            let (from, to) = (recorder.image("from"), recorder.image("to"));
            recorder.frame.copy_image((from, from_corner), (to, to_corner), size);
            Ok(())
        });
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
