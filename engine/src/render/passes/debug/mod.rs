//! The debug views of `--view`. Each runs just the passes whose result it shows.

mod atlas_plot;
pub mod buffer;
mod visualize;

use glam::Vec4;

use self::visualize::{inspect, show_texels};
use super::geometry::gbuffer::gbuffer;
use super::geometry::mesh_draws::as_material_says;
use super::geometry::motion::motion_vectors;
use super::geometry::skinning::Skinned;
use super::lighting::deferred::lighting;
use super::lighting::forward::Forward;
use super::lighting::light_bins::{ShadingPath, light_bins};
use super::lighting::lit_matte::lit_matte;
use super::lighting::pop::pop;
use super::lighting::sky::sky;
use super::outline::edges::{Extent, edges};
use super::outline::ink::Ink;
use super::post::assemble::{ViewImages, assemble_tiles};
use super::{LIGHT_FORMAT, SharedInputs, Viewport};
use crate::gpu::{Blend, ImageDesc};
use crate::graph::{Graph, Image};
use crate::render::shot::DebugView;

/// One sample of the shot's debug view. None if the shot is of the finished picture or a layer of it.
pub fn debug_view<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    shared: &SharedInputs,
) -> Option<Image> {
    match view.frame.shot.debug_view {
        shown if shown.needs_picture() || shown == DebugView::Fills => None,
        DebugView::Atlas => Some(show_texels(
            graph,
            view,
            atlas_plot::plot(&view.frame.curves.sets, view.region.size),
        )),
        _ => Some(assemble_tiles(graph, view, |graph, tile| debug_tile(graph, tile, shared)).light),
    }
}

fn debug_tile<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, shared: &SharedInputs) -> ViewImages {
    let SharedInputs { skinned, lights, .. } = shared;
    let gbuffer = gbuffer(graph, view, skinned);
    let bins = light_bins(graph, view, &gbuffer, ShadingPath::Deferred);
    let edges = edges(graph, view, &gbuffer, Extent::Whole);
    let surfaces = |graph: &mut Graph<'a>, mode| {
        inspect(graph, view, mode, |pass| {
            gbuffer
                .inputs(pass)
                .define("TRANSPARENT", view.target.is_transparent)
                .with_some(gbuffer.object.as_ref(), |pass, image| {
                    pass.sample("object_image", image)
                })
        })
    };
    let light = match view.frame.shot.debug_view {
        DebugView::Rows => surfaces(graph, "SHOW_ROWS"),
        DebugView::Normal => surfaces(graph, "SHOW_NORMAL"),
        DebugView::Depth => surfaces(graph, "SHOW_DEPTH"),
        DebugView::Id => surfaces(graph, "SHOW_ID"),
        DebugView::Parts => surfaces(graph, "SHOW_PARTS"),
        DebugView::Bins => inspect(graph, view, "SHOW_BINS", |pass| bins.inputs(pass)),
        shown @ (DebugView::Overdraw | DebugView::Cost) => {
            let counts = overdraw(graph, view, skinned);
            let bins = light_bins(graph, view, &gbuffer, ShadingPath::Forward);
            let mode = if shown == DebugView::Cost { "SHOW_COST" } else { "SHOW_OVERDRAW" };
            inspect(graph, view, mode, |pass| {
                bins.inputs(gbuffer.shape_inputs(pass))
                    .data("lights", view.buffers.lights)
                    .sample("source", &counts)
            })
        }
        DebugView::Edges => {
            inspect(graph, view, "SHOW_EDGES", |pass| pass.sample("seeds", &edges.seeds))
        }
        DebugView::Shadows => {
            match lights.shadows.as_ref().filter(|_| view.family.shadow_maps.atlas_size.x > 0) {
                Some(atlas) => {
                    inspect(graph, view, "SHOW_SHADOWS", |pass| pass.sample("source", atlas))
                }
                None => blank(graph, view),
            }
        }
        DebugView::Light => {
            let mut light = lighting(graph, view, &gbuffer, lights, &bins, None);
            sky(graph, view, &gbuffer, &mut light);
            let bins = &light_bins(graph, view, &gbuffer, ShadingPath::Forward);
            Forward { view, gbuffer: &gbuffer, shared, bins }.opaque_without_pop(graph, &mut light);
            light
        }
        DebugView::Motion => {
            let motion = motion_vectors(graph, view, &gbuffer, skinned);
            inspect(graph, view, "SHOW_MOTION", |pass| pass.sample("source", &motion))
        }
        DebugView::Pop => {
            let mut light = blank(graph, view);
            pop(graph, view, &gbuffer, lights, &mut light);
            light
        }
        DebugView::Ink => {
            let hulls = surfaces(graph, "SHOW_HULLS");
            let mut light =
                graph.blit("inspect", &hulls, ImageDesc::new(LIGHT_FORMAT, view.region.size));
            if let Some(ink) = Ink::new(view, &gbuffer, &edges) {
                let forward_bins = &light_bins(graph, view, &gbuffer, ShadingPath::Forward);
                let lit = lit_matte(
                    graph,
                    &Forward { view, gbuffer: &gbuffer, shared, bins: forward_bins },
                    &bins,
                );
                ink.with_strokes_of(shared, Some(&lit))
                    .draw(graph, lights, &bins, &mut light, None);
            }
            light
        }
        _ => unreachable!("the other views are not drawn here"),
    };
    ViewImages { light, gbuffer, extras: Default::default(), buffers: Default::default() }
}

/// How many fragments the view's meshes make at each pixel, hidden ones included.
fn overdraw<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, skinned: &Skinned) -> Image {
    let mut counts = graph.cleared_image("overdraw", LIGHT_FORMAT, view.region.size, Vec4::ZERO);
    let (meshes, batches) = (&view.frame.meshes, Vec::from_iter(view.draws.batches().cloned()));
    let pass = Viewport { smooth: false, ..view }.mesh_inputs(graph.pass("inspect"), skinned);
    meshes
        .declare(pass.define("DEPTH_ONLY", true), "debug/overdraw.frag", batches.iter())
        .target(&mut counts, Blend::Over)
        .record(move |recorder| meshes.draw(recorder, &batches, as_material_says));
    counts
}

fn blank(graph: &mut Graph, view: Viewport) -> Image {
    let mut image = graph.image("blank", LIGHT_FORMAT, view.region.size);
    graph.clear("clear", &mut image, if view.target.is_transparent { Vec4::ZERO } else { Vec4::W });
    image
}
