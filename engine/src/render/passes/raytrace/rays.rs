//! Glass, metal and mirrors by rays. Each round takes the listed pixels' rays one surface further,
//! and inks the picture that those hits make.

use glam::{UVec2, Vec4};

use super::bands::in_bands;
use crate::asset::Map;
use crate::asset::REFERENCE_HEIGHT;
use crate::gpu::Blend;
use crate::graph::{Buffer, Graph, Image, Pass};
use crate::render::gpu_scene::raytrace::texture_atlas::TRACED_MAPS;
use crate::render::material::shader_features::ShaderFeatures;
use crate::render::material::variant::map_define;
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::lighting::sky::sky_inputs;
use crate::render::passes::{LightInputs, Viewport};
use crate::render::shader_types::{HitRecord, Path};
use crate::render::shot::RayParts;
use crate::shader::shared_struct;

const PATH_BYTES: u64 = size_of::<Path>() as u64;
const HIT_RECORD_BYTES: u64 = size_of::<HitRecord>() as u64;
/// A list of paths starts with the three workgroup counts of an indirect dispatch, and its length.
const LIST_HEADER_BYTES: u64 = 16;
const WORD_BYTES: u64 = 4;

shared_struct! {
    struct RayParams {
        background: Vec4,
        round: u32,
        last_round: u32,
        /// Half a line's pixels, for each of the reference height's.
        ink_scale: f32,
        /// The radius of the widest line, in pixels.
        ink_reach: i32,
        /// The first row of the band that is traced, and the row after its last.
        rows: UVec2,
        pad: UVec2,
    }
}

/// What a shader reads to light any point that a ray may meet.
pub fn traced_light<'g, 'a>(
    pass: Pass<'g, 'a>,
    view: Viewport<'a>,
    lights: &LightInputs,
) -> Pass<'g, 'a> {
    let (pass, keys) =
        (Viewport { smooth: false, ..view }.inputs(pass), view.frame.meshes.material_keys);
    // A ray may meet any material, so its shader has the maps and the features of them all.
    let has_map = |map: Map| keys.iter().any(|key| key.maps[map as usize].is_some());
    let has_feature = |feature| keys.iter().any(|key| key.features.contains(feature));
    let pass =
        TRACED_MAPS.into_iter().fold(pass, |pass, map| pass.define(map_define(map), has_map(map)));
    lights
        .traced_inputs(view, pass)
        .define("TRACING", true)
        .define("FORWARD", true)
        .define("HUE_SHIFT", has_feature(ShaderFeatures::HUE_SHIFT))
        .define("RIM", has_feature(ShaderFeatures::RIM))
        .define("POP_LIGHTS", view.lights.pop_count > 0)
}

fn new_list(graph: &mut Graph, pixels: u64) -> Buffer {
    graph.zeroed_buffer("rays", "ray list", LIST_HEADER_BYTES + WORD_BYTES * pixels)
}

/// Replaces the pixels of `lit` that show such a surface, or all of them if the camera is traced.
pub fn rays<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    gbuffer: &GBuffer,
    lights: &LightInputs,
    lit: &mut Image,
) {
    let (frame, size) = (view.frame, view.region.size);
    let shines = view.target.rays.contains(RayParts::REFLECTIONS) && frame.features.has_optics;
    if !shines && !view.target.rays.contains(RayParts::CAMERA) {
        return;
    }
    let (pixels, ink) = (u64::from(size.element_product()), &frame.features.ink);
    let (is_inked, background) = (frame.has_ink(), view.background());
    let params = RayParams {
        background,
        round: 0,
        last_round: if shines { frame.settings.ray_depth } else { 0 },
        ink_scale: view.camera.size.y as f32 / REFERENCE_HEIGHT / 2.0,
        ink_reach: (ink.radius(view.camera.size.y) + 0.5).ceil() as i32,
        ..Default::default()
    };
    let (mut list, mut paths) =
        (new_list(graph, pixels), graph.buffer("paths", PATH_BYTES * pixels));
    let mut marks = graph.zeroed_buffer("rays", "path marks", HIT_RECORD_BYTES * pixels);
    let every_pixel = view.target.rays.contains(RayParts::CAMERA);
    gbuffer
        .shape_inputs(view.inputs(graph.compute("rays", "raytrace/ray_starts.comp")))
        .define("EVERY_PIXEL", every_pixel)
        .write("next_list", &mut list)
        .dispatch(size.extend(1));
    for round in 0..=params.last_round {
        let params = RayParams { round, ..params };
        graph.split_submission();
        in_bands(graph, size, 1 + view.shadow_rays(), |graph, [first, end]| {
            traced_light(graph.compute("rays", "raytrace/ray_hits.comp"), view, lights)
                .with_some(lights.bounced.as_ref().filter(|_| round == 0), |pass, bounced| {
                    bounced.inputs(pass)
                })
                .define("CAMERA_RAYS", round == 0)
                .define(
                    "SKY",
                    frame.settings.sky.enabled
                        && view.target.background.is_none()
                        && background.w > 0.0,
                )
                .define("OPTICS", shines)
                .with(|pass| sky_inputs(view, pass))
                .params(RayParams { rows: UVec2::new(first.y, end.y), ..params })
                .write("paths", &mut paths)
                .write("new_marks", &mut marks)
                .dispatch_for("list", &list);
        });
        let mut cracks = (is_inked && round > 0)
            .then(|| graph.zeroed_buffer("ray_ink", "path cracks", WORD_BYTES * pixels));
        if let Some(cracks) = &mut cracks {
            view.inputs(graph.compute("ray_ink", "raytrace/ray_cracks.comp"))
                .params(params)
                .read("marks", &marks)
                .write("new_cracks", cracks)
                .dispatch_for("list", &list);
        }
        let mut next = new_list(graph, pixels);
        view.inputs(graph.compute("ray_ink", "raytrace/ray_sums.comp"))
            .params(params)
            .with_some(cracks.as_ref(), |pass, cracks| {
                pass.define("INK", true).read("cracks", cracks)
            })
            .write("paths", &mut paths)
            .write("next_list", &mut next)
            .dispatch_for("list", &list);
        list = next;
    }
    gbuffer
        .shape_inputs(view.inputs(graph.fullscreen("rays", "raytrace/ray_light.frag")))
        .define("EVERY_PIXEL", every_pixel)
        .sample("atlas", &lights.atlas.curves)
        .read("paths", &paths)
        .target(lit, Blend::Replace)
        .draw();
}
