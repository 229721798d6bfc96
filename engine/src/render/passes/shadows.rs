use glam::{Mat4, UVec2, Vec4};

use super::FrameView;
use super::skin::Skinned;
use crate::gpu::{Cull, Format};
use crate::graph::{Graph, Image};
use crate::shader::shared_struct;

shared_struct! {
    struct ShadowParams {
        world_to_clip: Mat4,
    }
}

/// Draws every light's maps into one atlas, if anything casts a shadow.
pub fn shadows<'a>(graph: &mut Graph<'a>, view: FrameView<'a>, skinned: &Skinned) -> Option<Image> {
    let (frame, fitted) = (view.frame, &view.frame.shadow_maps);
    if fitted.atlas_size == UVec2::ZERO {
        return None;
    }
    let mut atlas = graph.cleared_image("shadows", Format::Depth, fitted.atlas_size, Vec4::ZERO);
    graph
        .pass("shadows")
        .with(|pass| frame.meshes.declare(pass, "shadow.frag", fitted.casters.iter().flatten()))
        .with(|pass| skinned.inputs(pass))
        .define("SHADOW", true)
        .define("DEPTH_ONLY", true)
        .params(ShadowParams::default())
        .data("view", view.uniforms)
        .data("materials", frame.tables.materials)
        .depth_target(&mut atlas)
        .record(|recorder| {
            for (map, casters) in
                fitted.maps.iter().zip(&fitted.casters).filter(|(map, _)| map.size > 0.0)
            {
                recorder.frame.set_viewport(map.corner.as_uvec2(), UVec2::splat(map.size as u32));
                recorder.set_params(ShadowParams { world_to_clip: map.world_to_clip });
                // A solid's back faces block the same light, and leave its own far side lit.
                frame.meshes.draw(recorder, casters, |batch, _| match batch.key.backed {
                    true => &[Cull::Front],
                    false => &[Cull::None],
                })?;
            }
            Ok(())
        });
    Some(atlas)
}
