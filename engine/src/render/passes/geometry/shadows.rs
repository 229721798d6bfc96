use glam::{Mat4, UVec2, Vec4};

use super::skinning::Skinned;
use crate::gpu::ImageDesc;
use crate::gpu::{Access, Blend, Cull, Format, Sampling};
use crate::graph::Persistent;
use crate::graph::{Graph, Image, Pass};
use crate::render::passes::{FILTERED, Viewport};
use crate::render::shot::RayParts;
use crate::render::view::batches::Batch;
use crate::render::view::shadow_cells::{CELLS, Cells};
use crate::shader::shared_struct;

shared_struct! {
    struct ShadowParams {
        world_to_clip: Mat4,
    }
}

/// Whether shaders look up shadow maps. The scene decides that, whatever is in view.
pub fn has_shadow_maps(view: Viewport) -> bool {
    view.lights.features.shadows && !view.target.rays.contains(RayParts::SHADOWS)
}

/// Stands for an atlas when none of its casters is in any map.
fn empty_atlas(graph: &mut Graph, format: Format) -> Image {
    graph.constant_image("shadows", format, Vec4::ZERO)
}

/// The atlas of every light's maps, if any light casts shadows. Draws the cells that have changed.
pub fn shadows<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, skinned: &Skinned) -> Option<Image> {
    let fitted = &view.family.shadow_maps;
    if fitted.atlas_size == UVec2::ZERO {
        return has_shadow_maps(view).then(|| empty_atlas(graph, Format::Depth));
    }
    let (mut atlas, is_current) = graph.persistent_image(Persistent {
        name: view.family.shadow_atlas,
        desc: ImageDesc::new(Format::Depth, fitted.atlas_size),
        usage: Access::FRAGMENT_READ | Access::DEPTH_TARGET,
        contents: view.family.shadow_contents.clone(),
    });
    let keeps_any = is_current.contains(&true);
    graph.start_cleared(&mut atlas, Vec4::ZERO);
    let stale =
        (0..fitted.maps.len()).filter(|&map| fitted.maps[map].size > 0.0).filter_map(|map| {
            Some((
                map,
                &fitted.casters[map],
                Cells::around_stale(&is_current[map * CELLS..][..CELLS])?,
            ))
        });
    if stale.clone().next().is_none() {
        return Some(atlas);
    }
    let pass = graph.pass("shadows").depth_target(&mut atlas);
    draw_maps(pass, view, skinned, stale.collect(), 1.0, keeps_any);
    Some(atlas)
}

/// The nearest glass to each light, and what it lets through.
pub struct GlassShadows {
    depth: Image,
    tints: Image,
}

impl GlassShadows {
    /// Draws the glass casters. None if the scene has no glass, or no shadow maps.
    pub fn draw<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, skinned: &Skinned) -> Option<Self> {
        let fitted = &view.family.shadow_maps;
        let Some(maps) = with_casters(&fitted.glass) else {
            return (has_shadow_maps(view) && view.frame.features.glass).then(|| Self {
                depth: empty_atlas(graph, Format::Depth),
                tints: empty_atlas(graph, Format::Rgba8),
            });
        };
        let size = fitted.atlas_size.map(|side| side.div_ceil(2));
        let mut depth = graph.cleared_image("glass shadows", Format::Depth, size, Vec4::ZERO);
        let mut tints = graph.cleared_image("glass tints", Format::Rgba8, size, Vec4::ZERO);
        let pass = graph.pass("glass_shadows").define("GLASS_TINTS", true);
        let pass = pass.target(&mut tints, Blend::Replace).depth_target(&mut depth);
        draw_maps(pass, view, skinned, maps, 0.5, false);
        Some(Self { depth, tints })
    }

    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.define("GLASS_SHADOWS", true)
            .sample_with("glass_atlas", &self.depth, Sampling::Shadow)
            .sample_with("glass_tints", &self.tints, FILTERED)
    }
}

/// The nearest translucent caster to each light, and how much of the light it blocks.
pub struct TranslucentShadows {
    depth: Image,
    opacity: Image,
}

impl TranslucentShadows {
    /// Draws the translucent casters. None if the scene has nothing translucent, or no shadow maps.
    pub fn draw<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, skinned: &Skinned) -> Option<Self> {
        let (fitted, size) = (&view.family.shadow_maps, view.family.shadow_maps.atlas_size);
        let Some(maps) = with_casters(&fitted.translucent) else {
            return (has_shadow_maps(view) && view.frame.features.translucency).then(|| Self {
                depth: empty_atlas(graph, Format::Depth),
                opacity: empty_atlas(graph, Format::R8),
            });
        };
        let mut depth = graph.cleared_image("translucent shadows", Format::Depth, size, Vec4::ZERO);
        let mut opacity = graph.cleared_image("caster opacity", Format::R8, size, Vec4::ZERO);
        let pass = graph.pass("translucent_shadows").define("CASTER_OPACITY", true);
        let pass = pass.target(&mut opacity, Blend::Replace).depth_target(&mut depth);
        draw_maps(pass, view, skinned, maps, 1.0, false);
        Some(Self { depth, opacity })
    }

    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.define("TRANSLUCENT_SHADOWS", true)
            .sample_with("translucent_atlas", &self.depth, Sampling::Shadow)
            .sample("caster_opacity", &self.opacity)
    }
}

/// Maps by their indices, each with the cells to draw.
type MapCasters<'a> = Vec<(usize, &'a Vec<Batch<'a>>, Cells)>;

/// The maps that have casters, each with its list. None if no map has any.
fn with_casters<'a>(casters: &'a [Vec<Batch>]) -> Option<MapCasters<'a>> {
    let filled = Vec::from_iter(
        casters
            .iter()
            .enumerate()
            .filter(|map| !map.1.is_empty())
            .map(|(map, list)| (map, list, Cells::ALL)),
    );
    (!filled.is_empty()).then_some(filled)
}

/// Ends a pass whose atlas is `scale` times the size that the maps were fitted to.
fn draw_maps<'a>(
    pass: Pass<'_, 'a>,
    view: Viewport<'a>,
    skinned: &Skinned,
    maps: MapCasters<'a>,
    scale: f32,
    clears_each: bool,
) {
    let frame = view.frame;
    skinned
        .inputs(frame.meshes.declare(
            pass,
            "geometry/shadow.frag",
            maps.iter().flat_map(|map| map.1),
        ))
        .define("SHADOW", true)
        .define("DEPTH_ONLY", true)
        .params(ShadowParams::default())
        .data("view", view.uniforms)
        .data("ink_globals", view.buffers.globals)
        .data("materials", frame.buffers.materials)
        .record(move |recorder| {
            for (index, casters, cells) in maps {
                let (fitted, map) =
                    (&view.family.shadow_maps, &view.family.shadow_maps.maps[index]);
                recorder.frame.attribute(|_| fitted.owners[index].clone())?;
                let (corner, size) =
                    ((map.corner * scale).as_uvec2(), UVec2::splat((map.size * scale) as u32));
                recorder.frame.set_viewport(corner, size);
                let [offset, part] = cells.texels(size.x);
                recorder.frame.set_scissor(corner + offset, part);
                if clears_each {
                    recorder.frame.clear_depth(corner + offset, part);
                }
                let is_in_cells = |batch: &&Batch| {
                    cells == Cells::ALL || cells.overlaps(Cells::under(map, batch))
                };
                recorder.set_params(ShadowParams { world_to_clip: map.world_to_clip });
                // A solid's back faces block the same light, and leave its own far side lit.
                frame.meshes.draw(recorder, casters.iter().filter(is_in_cells), |batch, _| {
                    match batch.key.capped {
                        true => &[Cull::Front],
                        false => &[Cull::None],
                    }
                })?;
            }
            Ok(())
        });
}
