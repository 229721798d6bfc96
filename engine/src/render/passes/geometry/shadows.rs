use glam::{Mat4, UVec2, Vec4};

use super::skinning::Skinned;
use crate::gpu::ImageDesc;
use crate::gpu::{Access, Blend, Cull, Format, Sampling};
use crate::graph::Persistent;
use crate::graph::{Graph, Image, Pass};
use crate::render::passes::{FILTERED, Viewport};
use crate::render::shot::RayParts;
use crate::render::view::batches::Batch;
use crate::render::view::prepared_frame::ViewFamily;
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
    let contents = &view.family.shadow_contents;
    let (mut atlas, is_current) = graph.persistent_image(Persistent {
        name: view.family.shadow_atlas,
        desc: ImageDesc::new(Format::Depth, fitted.atlas_size),
        usage: Access::FRAGMENT_READ | Access::DEPTH_TARGET | Access::COPY_TO,
        contents: contents.iter().flat_map(|map| map.cells).collect(),
    });
    graph.start_cleared(&mut atlas, Vec4::ZERO);
    let keeps_any = is_current.contains(&true);
    let stale = (0..fitted.maps.len()).filter(|&map| fitted.maps[map].size > 0.0);
    let mut stale = Vec::from_iter(stale.filter_map(|map| {
        let cells = Cells::around_stale(&is_current[map * CELLS..][..CELLS])?;
        Some(MapDraw { map, casters: &fitted.casters[map], cells, clears: keeps_any })
    }));
    if let Some(static_atlas) = static_shadows(graph, view, skinned, &stale) {
        if !keeps_any {
            graph.clear("shadows", &mut atlas, Vec4::ZERO);
        }
        for draw in &mut stale {
            let Some(copied) = &contents[draw.map].static_casters else { continue };
            let map = &fitted.maps[draw.map];
            let [offset, size] = draw.cells.texels(map.size as u32);
            let corner = map.corner.as_uvec2() + offset;
            graph.copy("shadows", (&static_atlas, corner), (&mut atlas, corner), size);
            (draw.casters, draw.clears) = (&draw.casters[copied.count..], false);
        }
    }
    if !stale.is_empty() {
        draw_maps(graph.pass("shadows").depth_target(&mut atlas), view, skinned, stale, 1.0);
    }
    Some(atlas)
}

/// An atlas with the static casters alone in the `stale` cells, for the maps that keep them apart. None if no map does.
fn static_shadows<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    skinned: &Skinned,
    stale: &[MapDraw<'a>],
) -> Option<Image> {
    let ViewFamily { shadow_maps: fitted, shadow_contents, .. } = view.family;
    let needed = stale
        .iter()
        .filter_map(|draw| Some(draw).zip(shadow_contents[draw.map].static_casters.as_ref()));
    needed.clone().next()?;
    let mut contents = vec![None; fitted.maps.len() * CELLS];
    for (draw, casters) in needed.clone() {
        for cell in draw.cells.indices() {
            contents[draw.map * CELLS + cell] = casters.cells[cell];
        }
    }
    let (mut atlas, is_current) = graph.persistent_image(Persistent {
        name: view.family.static_shadow_atlas,
        desc: ImageDesc::new(Format::Depth, fitted.atlas_size),
        usage: Access::FRAGMENT_READ | Access::DEPTH_TARGET | Access::COPY_FROM,
        contents: contents.clone(),
    });
    // A cell that is not needed has no contents, and may stay as it is.
    let is_ready = contents.iter().zip(is_current).map(|cell| cell.0.is_none() || cell.1);
    let is_ready = Vec::from_iter(is_ready);
    let draws = Vec::from_iter(needed.filter_map(|(&MapDraw { map, casters, .. }, kept)| {
        let cells = Cells::around_stale(&is_ready[map * CELLS..][..CELLS])?;
        Some(MapDraw { map, casters: &casters[..kept.count], cells, clears: true })
    }));
    if !draws.is_empty() {
        draw_maps(graph.pass("shadows").depth_target(&mut atlas), view, skinned, draws, 1.0);
    }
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
        draw_maps(pass, view, skinned, maps, 0.5);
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
        draw_maps(pass, view, skinned, maps, 1.0);
        Some(Self { depth, opacity })
    }

    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.define("TRANSLUCENT_SHADOWS", true)
            .sample_with("translucent_atlas", &self.depth, Sampling::Shadow)
            .sample("caster_opacity", &self.opacity)
    }
}

/// Casters to draw into some cells of a map.
struct MapDraw<'a> {
    map: usize,
    casters: &'a [Batch<'a>],
    cells: Cells,
    clears: bool,
}

/// The whole of each map that has casters. None if no map has any.
fn with_casters<'a>(casters: &'a [Vec<Batch>]) -> Option<Vec<MapDraw<'a>>> {
    let filled = casters.iter().enumerate().filter(|map| !map.1.is_empty());
    let draws =
        filled.map(|(map, casters)| MapDraw { map, casters, cells: Cells::ALL, clears: false });
    Some(Vec::from_iter(draws)).filter(|draws| !draws.is_empty())
}

/// Ends a pass whose atlas is `scale` times the size that the maps were fitted to.
fn draw_maps<'a>(
    pass: Pass<'_, 'a>,
    view: Viewport<'a>,
    skinned: &Skinned,
    maps: Vec<MapDraw<'a>>,
    scale: f32,
) {
    let frame = view.frame;
    skinned
        .inputs(frame.meshes.declare(
            pass,
            "geometry/shadow.frag",
            maps.iter().flat_map(|map| map.casters),
        ))
        .define("SHADOW", true)
        .define("DEPTH_ONLY", true)
        .params(ShadowParams::default())
        .data("view", view.uniforms)
        .data("ink_globals", view.buffers.globals)
        .data("materials", frame.buffers.materials)
        .record(move |recorder| {
            for MapDraw { map: index, casters, cells, clears } in maps {
                let (fitted, map) =
                    (&view.family.shadow_maps, &view.family.shadow_maps.maps[index]);
                recorder.frame.attribute(|_| fitted.owners[index].clone())?;
                let (corner, size) =
                    ((map.corner * scale).as_uvec2(), UVec2::splat((map.size * scale) as u32));
                recorder.frame.set_viewport(corner, size);
                let [offset, part] = cells.texels(size.x);
                recorder.frame.set_scissor(corner + offset, part);
                if clears {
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
