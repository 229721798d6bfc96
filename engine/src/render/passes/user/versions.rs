//! The user's buffers within one graph. Each write makes a new version, so a pass can read the buffer
//! that it writes, and every sample starts from the same history.

use foldhash::HashMap;
use glam::{UVec2, Vec4};

use crate::gpu::{Access, BufferSlice, ImageDesc, Resource, Sampling};
use crate::graph::compile::Shape;
use crate::graph::{Buffer, Graph, Image};
use crate::handle::Key;
use crate::render::gpu_scene::history::Kept;
use crate::render::material::textures::published_name;
use crate::render::passes::geometry::mesh_draws::previous_records_name;
use crate::render::passes::{FrameData, LIGHT_FORMAT};
use crate::render::schedule::{BufferUse, Source};
use crate::scene::BufferId;
use crate::shader::NameId;

/// What the passes that clear, copy and convert buffers are timed as.
pub const UPKEEP: &str = "buffers";

#[derive(Clone)]
pub enum Version {
    /// What a Shadertoy wrote stays as Shadertoy sees it, so that another one reads the exact values.
    Image {
        image: Image,
        is_shadertoy: bool,
    },
    Array(Buffer),
}

#[derive(Clone, Default)]
pub struct Versions(HashMap<(BufferId, Source), Version>);

/// Turns an image over, into or out of what Shadertoy sees. Only a colour changes its encoding too.
pub fn convert(graph: &mut Graph, source: &Image, to_shadertoy: bool, is_color: bool) -> Image {
    let format = if source.desc.format.is_srgb() { LIGHT_FORMAT } else { source.desc.format };
    let mut converted = graph.image("converted", format, source.desc.size);
    graph
        .fullscreen(UPKEEP, "user/shadertoy.frag")
        .define(if to_shadertoy { "ENCODE" } else { "DECODE" }, is_color)
        .sample("source", source)
        .overwrite(&mut converted)
        .draw();
    converted
}

impl Version {
    pub fn zeros(graph: &mut Graph, name: &'static str, shape: Shape, is_shadertoy: bool) -> Self {
        match shape {
            Shape::Image(desc) => {
                let mut image = graph.image(name, desc.format, desc.size);
                graph.clear(UPKEEP, &mut image, Vec4::ZERO);
                Self::Image { image, is_shadertoy }
            }
            Shape::Buffer { bytes } => Self::Array(graph.zeroed_buffer(UPKEEP, name, bytes)),
        }
    }

    fn import(
        graph: &mut Graph,
        name: &'static str,
        resource: Resource,
        is_shadertoy: bool,
    ) -> Self {
        match resource {
            Resource::Image(image) => Self::Image {
                image: graph.import_image(name, image, Access::SHADER_READ, true),
                is_shadertoy,
            },
            Resource::Buffer(slice) => {
                Self::Array(graph.import_buffer(name, slice, Access::SHADER_READ))
            }
        }
    }

    /// The image as a Shadertoy sees it, or else as everything else does.
    pub fn image(&self, graph: &mut Graph, for_shadertoy: bool, is_color: bool) -> Image {
        match self {
            Self::Image { image, is_shadertoy } if *is_shadertoy == for_shadertoy => image.clone(),
            Self::Image { image, .. } => convert(graph, image, for_shadertoy, is_color),
            Self::Array(_) => unreachable!("the schedule has checked that the buffer is an image"),
        }
    }

    /// Lets the passes that follow read it by a name, with the buffer's mipmaps and sampler.
    pub fn publish(
        &self,
        graph: &mut Graph,
        frame: &FrameData,
        (name, buffer): (NameId, BufferId),
        for_shadertoy: bool,
    ) {
        if let Self::Array(array) = self {
            return graph.publish_buffer(name, array);
        }
        let (buffers, row) = (&frame.scene.buffers, buffer.row());
        let mut image = self.image(graph, for_shadertoy, !buffers.fields[row].is_linear);
        if buffers.fields[row].mipmaps && image.desc.levels == 1 {
            image = graph.blit(UPKEEP, &image, image.desc.with_mipmaps());
        }
        graph.publish_image(name, &image, Sampling::Texture(buffers.sampler(row)));
    }
}

fn kept_of<'a>(frame: &'a FrameData, buffer: BufferId, viewport: Option<Key>) -> Option<&'a Kept> {
    frame.kept.iter().find(|kept| (kept.buffer, kept.viewport) == (buffer, viewport))
}

impl Versions {
    /// Every buffer as it starts the frame.
    pub fn start(graph: &mut Graph, frame: &FrameData) -> Self {
        let mut versions = Self::default();
        for buffer in &frame.schedule.buffers {
            versions.start_one(graph, frame, buffer, None, frame.shot.size);
        }
        versions
    }

    /// The same buffers for a viewport, which has its own history of those that depend on its picture.
    pub fn for_viewport(
        &self,
        graph: &mut Graph,
        frame: &FrameData,
        camera: Option<Key>,
        size: UVec2,
    ) -> Self {
        let mut versions = self.clone();
        for buffer in frame.schedule.buffers.iter().filter(|buffer| buffer.is_per_view) {
            versions.start_one(graph, frame, buffer, camera, size);
        }
        versions
    }

    fn start_one(
        &mut self,
        graph: &mut Graph,
        frame: &FrameData,
        buffer: &BufferUse,
        viewport: Option<Key>,
        size: UVec2,
    ) {
        let (&BufferUse { id, name, is_shadertoy, .. }, buffers) = (buffer, &frame.scene.buffers);
        let earlier = kept_of(frame, id, viewport)
            .and_then(|kept| kept.earlier)
            .filter(|_| buffers.fields[id.row()].keep);
        let version = match (earlier, frame.contents.get(id)) {
            (Some(earlier), _) => Version::import(graph, name, earlier, is_shadertoy),
            (None, Some(data)) => Version::import(graph, name, data, false),
            (None, None) => Version::zeros(
                graph,
                name,
                buffer.shape(size),
                is_shadertoy && buffers.contents[id.row()].is_none(),
            ),
        };
        self.set(id, Source::Start, version);
    }

    pub fn get(&self, buffer: BufferId, source: Source) -> &Version {
        // A camera sees the start of a buffer that is written only after it.
        self.0.get(&(buffer, source)).unwrap_or_else(|| &self.0[&(buffer, Source::Start)])
    }

    pub fn set(&mut self, buffer: BufferId, source: Source, version: Version) {
        self.0.insert((buffer, source), version);
    }

    /// Stores what a camera drew.
    pub fn set_filmed(
        &mut self,
        graph: &mut Graph,
        frame: &FrameData,
        buffer: BufferId,
        light: &Image,
    ) {
        if let Some(Shape::Image(desc)) =
            frame.schedule.buffer(buffer).map(|buffer| buffer.shape(frame.shot.size))
        {
            let image =
                if desc == light.desc { light.clone() } else { graph.blit(UPKEEP, light, desc) };
            self.set(buffer, Source::Camera, Version::Image { image, is_shadertoy: false });
        }
    }

    /// Gives materials, sprites and instances their buffers, as they stand now.
    pub fn publish(&self, graph: &mut Graph, frame: &FrameData) {
        for buffer in &frame.schedule.buffers {
            let Some(version) = buffer.shown.map(|source| self.get(buffer.id, source)) else {
                continue;
            };
            version.publish(graph, frame, (published_name(buffer.id), buffer.id), false);
            if buffer.holds_instances {
                let earlier = kept_of(frame, buffer.id, None).and_then(|kept| kept.earlier);
                let is_start = buffer.shown == Some(Source::Start)
                    && frame.scene.buffers.fields[buffer.id.row()].keep;
                let earlier = earlier
                    .filter(|_| !is_start)
                    .map(|earlier| Version::import(graph, buffer.name, earlier, false));
                earlier.as_ref().unwrap_or(version).publish(
                    graph,
                    frame,
                    (previous_records_name(buffer.id), buffer.id),
                    false,
                );
            }
        }
    }

    /// Copies the last version of each kept buffer of the picture or a viewport, for the next frame.
    pub fn record(&self, graph: &mut Graph, frame: &FrameData, viewport: Option<Key>) {
        for kept in frame.kept.iter().filter(|kept| frame.records && kept.viewport == viewport) {
            let Some(buffer) = frame.schedule.buffer(kept.buffer) else { continue };
            match (self.get(buffer.id, buffer.last), kept.shape, kept.next) {
                (Version::Array(last), Shape::Buffer { bytes }, next) => {
                    let slice = if let Some(Resource::Buffer(slice)) = next {
                        slice
                    } else {
                        BufferSlice::default()
                    };
                    let mut next = graph.import_buffer(buffer.name, slice, Access::SHADER_READ);
                    graph.copy_buffer(UPKEEP, last, &mut next, bytes);
                }
                (last, Shape::Image(desc), next) => {
                    let last = last.image(graph, buffer.is_shadertoy, true);
                    let last = fitted(graph, &last, desc);
                    let mut next = match next {
                        Some(Resource::Image(image)) => {
                            graph.import_image(buffer.name, image, Access::SHADER_READ, false)
                        }
                        _ => graph.placeholder(desc),
                    };
                    graph.copy(UPKEEP, (&last, UVec2::ZERO), (&mut next, UVec2::ZERO), desc.size);
                }
                _ => unreachable!("a buffer is an image or an array for the whole frame"),
            }
        }
    }
}

/// An image at a size, which differs only where a viewport takes over a buffer of the picture's.
fn fitted(graph: &mut Graph, image: &Image, desc: ImageDesc) -> Image {
    if image.desc.size == desc.size { image.clone() } else { graph.blit(UPKEEP, image, desc) }
}
