use glam::{Mat4, UVec2, Vec4};

use super::FrameView;
use super::skin::Skinned;
use crate::gpu::{Access, Cull, Format};
use crate::graph::{Graph, Image};
use crate::shader::shared_struct;

shared_struct! {
    struct ShadowParams {
        world_to_clip: Mat4,
    }
}

/// The atlas of every light's maps, if anything casts a shadow. Draws those that have changed.
pub fn shadows<'a>(graph: &mut Graph<'a>, view: FrameView<'a>, skinned: &Skinned) -> Option<Image> {
    let (frame, fitted) = (view.frame, &view.frame.shadow_maps);
    if fitted.atlas_size == UVec2::ZERO {
        return None;
    }
    let is_current =
        move |map: usize| frame.kept_shadows.as_ref().is_some_and(|kept| kept.is_current[map]);
    let keeps_any = (0..fitted.maps.len()).any(is_current);
    let mut atlas = match &frame.kept_shadows {
        Some(kept) => graph.import_image("shadows", kept.atlas, Access::FRAGMENT_READ, keeps_any),
        None => graph.stand_in(Format::Depth),
    };
    graph.start_cleared(&mut atlas, Vec4::ZERO);
    let stale = (fitted.maps.iter().zip(&fitted.casters).enumerate())
        .filter(move |&(index, (map, _))| map.size > 0.0 && !is_current(index))
        .map(|(_, stale)| stale);
    if stale.clone().next().is_none() {
        return Some(atlas);
    }
    graph
        .pass("shadows")
        .with(|pass| frame.meshes.declare(pass, "shadow.frag", stale.clone().flat_map(|map| map.1)))
        .with(|pass| skinned.inputs(pass))
        .define("SHADOW", true)
        .define("DEPTH_ONLY", true)
        .params(ShadowParams::default())
        .data("view", view.uniforms)
        .data("materials", frame.tables.materials)
        .depth_target(&mut atlas)
        .record(move |recorder| {
            for (map, casters) in stale {
                let (corner, size) = (map.corner.as_uvec2(), UVec2::splat(map.size as u32));
                recorder.frame.set_viewport(corner, size);
                if keeps_any {
                    recorder.frame.clear_depth(corner, size);
                }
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
