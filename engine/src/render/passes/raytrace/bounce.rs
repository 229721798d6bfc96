//! Bounced light: gathered by paths from a coarse grid of points, and then smoothed.

use glam::UVec2;

use super::bands::{HARD_SHADOW_RAYS, in_bands};
use super::rays::traced_light;
use crate::gpu::Format;
use crate::graph::{Graph, Image, Pass};
use crate::render::passes::{LightInputs, Viewport};
use crate::render::shader_constants::PATHS_PER_STEP;
use crate::shader::shared_struct;

/// Bounced light is gathered at no more than this many rows of points.
const GATHERED_ROWS: u32 = 240;
/// Each blur reaches half as far as the last.
const BLURS: u32 = 4;
/// An estimate of a path's length in a room with pale walls.
const SEGMENTS_PER_PATH: u32 = 5;

shared_struct! {
    struct BounceParams {
        /// How many steps have gathered before this one.
        earlier: u32,
        /// The distance between gathered points, in pixels.
        spacing: f32,
        /// The distance between the blur's taps, in gathered points.
        stride: i32,
        /// Where the band that is gathered starts.
        first_row: u32,
    }
}

pub struct Bounced {
    light: Image,
    /// Each point's normal and distance.
    points: Image,
}

impl Bounced {
    /// What `raytrace/indirect_light.glsl` reads.
    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.define("BOUNCED", true)
            .sample("bounced_light", &self.light)
            .sample("bounced_points", &self.points)
    }
}

/// The pixels from one gathered point to the next.
fn gather_spacing(size: UVec2) -> u32 {
    size.y.div_ceil(GATHERED_ROWS).max(size.x.div_ceil(8 * GATHERED_ROWS))
}

pub fn gathered_size(size: UVec2) -> UVec2 {
    size.map(|side| side.div_ceil(gather_spacing(size)))
}

/// Smooths the `mean` of the indirect light. Given a count of `earlier` steps, it first adds this step's
/// paths to that mean. The view is the whole picture, without jitter.
pub fn bounce<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    lights: &LightInputs,
    mean: &mut Image,
    earlier: Option<u32>,
) -> Bounced {
    let (size, spacing) =
        (gathered_size(view.region.size), gather_spacing(view.region.size) as f32);
    let params = BounceParams { earlier: earlier.unwrap_or(0), spacing, stride: 0, first_row: 0 };
    let image = |graph: &mut Graph, name| graph.image(name, Format::Rgba32Float, size);
    let mut points = image(graph, "bounce points");
    traced_light(graph.compute("bounce", "raytrace/bounce_points.comp"), view, lights)
        .params(params)
        .store("points", &mut points)
        .dispatch(size.extend(1));
    if earlier.is_some() {
        let mut next = image(graph, "bounced");
        let rays_per_segment = 1 + HARD_SHADOW_RAYS * view.casting_lights().count() as u64;
        let rays = u64::from(PATHS_PER_STEP * SEGMENTS_PER_PATH) * rays_per_segment;
        in_bands(graph, size, rays, |graph, [first, end]| {
            traced_light(graph.compute("bounce", "raytrace/bounce.comp"), view, lights)
                .params(BounceParams { first_row: first.y, ..params })
                .sample("bounced_points", &points)
                .with_some(earlier.filter(|&count| count > 0), |pass, _| {
                    pass.define("EARLIER", true).sample("bounced_light", mean)
                })
                .store("gathered", &mut next)
                .dispatch((end - first).extend(1));
        });
        graph.copy("bounce", (&next, UVec2::ZERO), (mean, UVec2::ZERO), size);
    }
    let mut light = None;
    // The widest first, so that the others smooth the steps that it leaves beside edges.
    for blur in (0..BLURS).rev() {
        let mut next = image(graph, "bounced");
        graph
            .fullscreen("bounce_blur", "raytrace/bounce_blur.frag")
            .params(BounceParams { stride: 1 << blur, ..params })
            .data("view", view.uniforms)
            .sample("bounced_points", &points)
            .sample("bounced_light", light.as_ref().unwrap_or(mean))
            .overwrite(&mut next)
            .draw();
        light = Some(next);
    }
    Bounced { light: light.expect("there is a blur"), points }
}
