//! The user's effects and compute passes.

pub mod versions;

use glam::{UVec2, UVec3, Vec4};

use self::versions::{UPKEEP, Version, Versions, convert};
use super::geometry::gbuffer::GBuffer;
use super::outline::lines::Lines;
use super::{FILTERED, LIGHT_FORMAT, Viewport};
use crate::graph::compile::Shape;
use crate::graph::{Graph, Image, Pass, Variant};
use crate::render::material::textures::buffer_binding;
use crate::render::schedule::{BufferUse, Domain, MAX_OUTPUTS, Phase, Source, Step, UserPass};
use crate::render::view::prepared_frame::FamilyOutput;
use crate::scene::{BufferId, EffectStage};
use crate::shader::{CHANNELS, Layout, NameId, Reads, Shared, shared_struct};

/// What a pass calls its outputs within the graph, where the user's names could clash with the engine's.
const OUTPUT_NAMES: [&str; MAX_OUTPUTS] = [
    "output 1", "output 2", "output 3", "output 4", "output 5", "output 6", "output 7", "output 8",
];
/// Every device can dispatch a row of this many invocations.
const LONGEST_ROW: u32 = 1 << 21;

shared_struct! {
    pub struct UserPassParams {
        /// The pixels that it runs over, or its count and 1.
        extent: UVec2,
        repetition: i32,
    }
}

/// The shaders that a pass's own code is compiled into, and their params.
pub fn shaders_of(pass: &UserPass) -> (&'static [&'static str], &'static Layout) {
    let files: &[_] = if pass.is_compute() {
        &["user/compute.comp"]
    } else {
        &["fullscreen.vert", "user/effect.frag"]
    };
    (files, UserPassParams::LAYOUT)
}

/// What the graph calls one of a pass's inputs.
fn input_name(parameter: &str) -> NameId {
    NameId::of(parameter).numbered(1)
}

/// The images of a view that are made only for the user's passes to read.
#[derive(Clone, Default)]
pub struct ExtraImages {
    pub motion: Option<Image>,
    pub lit: Option<Image>,
    pub lines: Option<Lines>,
}

/// What a pass can read and write of a view.
pub struct ViewInputs<'b> {
    pub gbuffer: &'b GBuffer,
    pub extras: &'b ExtraImages,
    pub light: &'b mut Image,
}

impl ViewInputs<'_> {
    /// The inputs of `post/scene_inputs.glsl`. The graph would keep any that is named, so only those in `reads` are.
    pub fn add_to<'g, 'a>(&self, pass: Pass<'g, 'a>, reads: Reads) -> Pass<'g, 'a> {
        let (gbuffer, ExtraImages { motion, lit, lines }) = (self.gbuffer, self.extras);
        let wanted = |flags: Reads| reads.intersects(flags).then_some(());
        pass.with_some(wanted(Reads::COLOR), |pass, ()| {
            pass.sample_with("source", self.light, FILTERED)
        })
        .with_some(wanted(Reads::GBUFFER | Reads::IDS | Reads::INK), |pass, ()| {
            gbuffer.albedo_input(gbuffer.shape_inputs(pass))
        })
        .with_some(wanted(Reads::IDS).and(gbuffer.object.as_ref()), |pass, image| {
            pass.define("OBJECT_IMAGE", true).sample("object_image", image)
        })
        .with_some(wanted(Reads::MOTION).and(motion.as_ref()), |pass, image| {
            pass.sample("motion_image", image)
        })
        .with_some(wanted(Reads::LIT).and(lit.as_ref()), |pass, image| {
            pass.sample("lit_image", image)
        })
        .with_some(wanted(Reads::INK).and(lines.as_ref()), |pass, lines| lines.inputs(pass))
    }
}

/// Runs the passes that need nothing of the picture, once for the whole frame.
pub fn run_phase<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    phase: Phase,
    buffers: &mut Versions,
) {
    for step in view.frame.schedule.steps.iter().filter(|step| step.phase == phase) {
        let iterations = view.frame.schedule.passes[step.pass].iterations;
        run_step(graph, view, step, iterations, buffers, None);
    }
}

/// Runs the passes of one stage in a view. Where it has no effects, they leave their buffers as they were.
pub fn run_stage<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    stage: EffectStage,
    buffers: &mut Versions,
    mut inputs: ViewInputs,
) {
    let schedule = view.frame.schedule;
    let runs = if stage == EffectStage::Final {
        view.family.output == FamilyOutput::Picture
    } else {
        view.has_effects()
    };
    let steps = schedule
        .steps
        .iter()
        .filter(|step| step.phase == Phase::InView && schedule.passes[step.pass].stage == stage);
    let last_on_picture =
        steps.clone().map(|step| step.pass).rfind(|&pass| schedule.passes[pass].writes_picture());
    for step in steps {
        let iterations = if runs { schedule.passes[step.pass].iterations } else { 0 };
        run_step(
            graph,
            view,
            step,
            iterations,
            buffers,
            Some((&mut inputs, last_on_picture == Some(step.pass))),
        );
    }
}

/// `in_view` also says whether the pass is the last of its stage to write the picture.
fn run_step<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    step: &Step,
    iterations: u32,
    buffers: &mut Versions,
    mut in_view: Option<(&mut ViewInputs, bool)>,
) {
    let pass = &view.frame.schedule.passes[step.pass];
    let mut current = Vec::from_iter(
        step.sources.iter().map(|&(buffer, source)| (buffer, buffers.get(buffer, source).clone())),
    );
    for iteration in 0..iterations {
        let is_last =
            in_view.as_ref().is_some_and(|in_view| in_view.1) && iteration + 1 == iterations;
        let run = Run { view, pass, iteration, is_last, current: &current };
        let inputs = in_view.as_ref().map(|in_view| &*in_view.0);
        let written = graph.timed_as(pass.name, |graph| run.add_to(graph, inputs));
        if let Some((inputs, _)) = in_view.as_mut().filter(|_| pass.outputs.is_empty()) {
            *inputs.light = graph.timed_as(pass.name, |graph| written[0].image(graph, false, true));
        }
        for (&(_, buffer), version) in pass.outputs.iter().zip(written) {
            current
                .iter_mut()
                .filter(|held| held.0 == buffer)
                .for_each(|held| held.1 = version.clone());
        }
    }
    for (buffer, version) in current.into_iter().filter(|held| pass.writes(held.0)) {
        buffers.set(buffer, Source::Pass(step.pass), version);
    }
}

/// One iteration of a pass.
#[derive(Clone, Copy)]
struct Run<'a, 'b> {
    view: Viewport<'a>,
    pass: &'a UserPass,
    iteration: u32,
    /// Whether the engine's own passes get its picture next.
    is_last: bool,
    current: &'b [(BufferId, Version)],
}

impl<'a> Run<'a, '_> {
    fn version(&self, buffer: BufferId) -> &Version {
        &self
            .current
            .iter()
            .find(|held| held.0 == buffer)
            .expect("a step has a source for each buffer")
            .1
    }

    /// Adds the pass, and returns the new version of each output, or else of the picture.
    fn add_to(&self, graph: &mut Graph<'a>, inputs: Option<&ViewInputs>) -> Vec<Version> {
        let Self { view, pass: user, .. } = *self;
        let (frame, is_on_picture) =
            (view.frame, user.outputs.is_empty() && !user.shader.traits.is_shadertoy);
        let extent = match user.domain {
            Domain::Pixels(extent) => extent.size(view.camera.size),
            Domain::Count(count) => UVec2::new(count, 1),
        };
        self.publish_inputs(graph, inputs);
        let mut outputs = self.new_outputs(graph);
        let is_half = |output: &Version| matches!(output, Version::Image { image, .. } if image.desc.format == LIGHT_FORMAT);
        let variant = Variant { user: Some(user.shader.shader.clone()), ..Variant::default() };
        let names = user
            .shader
            .buffers
            .iter()
            .map(|input| input.0)
            .chain(user.unbound_channels.iter().copied());
        let mut pass = graph
            .pass(user.name)
            .shaders(shaders_of(user).0)
            .variants([variant.clone()])
            .define("USER_PASS", true)
            .define("HALF_OUTPUTS", outputs.iter().all(is_half))
            .define("TO_PICTURE", is_on_picture)
            .define("TO_ENGINE", is_on_picture && self.is_last)
            .params(UserPassParams { extent, repetition: self.iteration as i32 })
            .with(|pass| Viewport { smooth: false, ..view }.inputs(pass))
            .with(|pass| names.map(input_name).fold(pass, Pass::read_published))
            .with_some(inputs, |pass, inputs| inputs.add_to(pass, user.reads));
        for (name, output) in OUTPUT_NAMES.into_iter().zip(&mut outputs) {
            pass = match output {
                Version::Image { image, .. } if user.is_compute() => pass.store(name, image),
                Version::Image { image, .. } => pass.overwrite(image),
                Version::Array(array) => pass.write(name, array),
            };
        }
        pass.record(move |recorder| {
            recorder.use_variant(&variant)?;
            let read =
                user.shader.buffers.iter().map(|&(name, buffer)| (name, buffer, input_name(name)));
            let written = user.outputs.iter().zip(OUTPUT_NAMES).filter(|_| user.is_compute());
            let buffers =
                read.chain(written.map(|(&(name, buffer), own)| (name, buffer, NameId::of(own))));
            let buffers = buffers.map(|(name, buffer, own)| {
                (NameId::of(name), buffer_binding(recorder, frame.scene, buffer, own))
            });
            let channels = user
                .unbound_channels
                .iter()
                .filter_map(|name| Some((NameId::of(name), recorder.binding(input_name(name))?)));
            let resources = buffers.chain(channels).collect();
            user.shader.bind(recorder, frame.other_textures, resources)?;
            match user.domain {
                _ if !user.is_compute() => recorder.frame.draw(3),
                Domain::Pixels(_) => recorder.dispatch(extent.extend(1)),
                Domain::Count(count) => recorder.dispatch(UVec3::new(
                    count.min(LONGEST_ROW),
                    count.div_ceil(LONGEST_ROW),
                    1,
                )),
            }
            Ok(())
        });
        outputs
    }

    fn publish_inputs(&self, graph: &mut Graph, inputs: Option<&ViewInputs>) {
        let (frame, shader) = (self.view.frame, &self.pass.shader);
        for &(name, buffer) in &shader.buffers {
            self.version(buffer).publish(
                graph,
                frame,
                (input_name(name), buffer),
                shader.traits.is_shadertoy,
            );
        }
        for &channel in &self.pass.unbound_channels {
            let image = match inputs.filter(|_| channel == CHANNELS[0]) {
                Some(inputs) => convert(graph, inputs.light, true, true),
                None => graph.constant_image(UPKEEP, LIGHT_FORMAT, Vec4::ZERO),
            };
            graph.publish_image(input_name(channel), &image, FILTERED);
        }
    }

    /// An effect replaces every pixel. A compute pass changes a copy of what its outputs held.
    fn new_outputs(&self, graph: &mut Graph) -> Vec<Version> {
        let (Self { view, pass, .. }, is_shadertoy) = (*self, self.pass.shader.traits.is_shadertoy);
        if pass.outputs.is_empty() {
            return vec![Version::Image {
                image: graph.image("effect", LIGHT_FORMAT, view.region.size),
                is_shadertoy,
            }];
        }
        let buffers = pass.outputs.iter().filter_map(|output| view.frame.schedule.buffer(output.1));
        let new =
            |buffer: &BufferUse| match (buffer.shape(view.camera.size), self.version(buffer.id)) {
                (Shape::Buffer { bytes }, Version::Array(held)) => {
                    let mut copy = graph.buffer(buffer.name, bytes);
                    graph.copy_buffer(UPKEEP, held, &mut copy, bytes);
                    Version::Array(copy)
                }
                (Shape::Image(desc), held) if pass.is_compute() => {
                    let held = held.image(graph, false, true);
                    Version::Image { image: graph.blit(UPKEEP, &held, desc), is_shadertoy }
                }
                (Shape::Image(desc), _) => Version::Image {
                    image: graph.image(buffer.name, desc.format, desc.size),
                    is_shadertoy,
                },
                _ => unreachable!("a buffer is an image or an array for the whole frame"),
            };
        buffers.map(new).collect()
    }
}
