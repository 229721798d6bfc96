use glam::{Mat4, Vec2};

use super::gbuffer::GBuffer;
use super::mesh_draws::as_material_says;
use super::skinning::Skinned;
use crate::gpu::{Blend, DepthTest, Format};
use crate::graph::{Graph, Image};
use crate::render::passes::Viewport;
use crate::render::passes::outline::thin_hulls::widens_hulls;
use crate::shader::shared_struct;

shared_struct! {
    /// Both are of the whole picture, with no jitter.
    struct MotionParams {
        world_to_clip: Mat4,
        previous_world_to_clip: Mat4,
    }
}

/// How far each of the G-buffer's pixels has moved since the frame before, as a fraction of the picture.
pub fn motion_vectors<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    gbuffer: &GBuffer,
    skinned: &Skinned,
) -> Image {
    let params = MotionParams {
        world_to_clip: view.camera.world_to_clip(Vec2::ZERO),
        previous_world_to_clip: view.family.previous_camera.world_to_clip(Vec2::ZERO),
    };
    let mut motion = graph.image("motion", Format::Rg32Float, view.region.size);
    graph
        .fullscreen("motion", "geometry/camera_motion.frag")
        .params(params)
        .data("view", view.uniforms)
        .with(|pass| gbuffer.shape_inputs(pass))
        .overwrite(&mut motion)
        .draw();
    let pass = Viewport { smooth: false, ..view }
        .mesh_inputs(graph.pass("motion"), skinned)
        .with(|pass| gbuffer.shape_inputs(pass))
        .define("MOTION_VECTORS", true)
        .define("DEPTH_ONLY", true)
        .define("WIDENED_HULLS", widens_hulls(view))
        .params(params)
        .depth_test(&gbuffer.depth, DepthTest::InFront)
        .target(&mut motion, Blend::Replace);
    view.frame.meshes.draw_all(pass, "geometry/motion.frag", &view.draws.opaque, as_material_says);
    motion
}
