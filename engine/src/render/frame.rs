//! The passes of a frame, in order.

use glam::{UVec2, Vec4};

use super::atlas::AtlasImages;
use super::materials::Features;
use super::passes::accumulate::accumulate;
use super::passes::assemble::{Drawn, assemble};
use super::passes::bloom::bloom;
use super::passes::canny::canny;
use super::passes::edges::{EDGE_REACH, blended_edges, edges, smooth};
use super::passes::effects::effects;
use super::passes::forward::Forward;
use super::passes::gbuffer::{GBuffer, gbuffer};
use super::passes::ink::Ink;
use super::passes::inspect::{inspect, show_texels};
use super::passes::light_bins::{Route, light_bins};
use super::passes::lighting::lighting;
use super::passes::occlusion::occlusion_reach;
use super::passes::output::Piece;
use super::passes::page::page;
use super::passes::pencil::pencil_reach;
use super::passes::pop::pop;
use super::passes::shadows::shadows;
use super::passes::skin::{Skinned, skin};
use super::passes::sky::sky;
use super::passes::sprites::sprites;
use super::passes::text::text;
use super::passes::{FrameData, FrameView, LIGHT_FORMAT, LightInputs, Sample};
use super::tiles::Tile;
use super::{Antialiasing, Layer, Shot, atlas_plot};
use crate::curve::BakedSet;
use crate::graph::{Graph, Image};
use crate::scene::Settings;

/// How many pixels a tile needs around it. Each pass of [`one_view`] that reads other pixels than
/// its own has its reach in the list.
pub fn tile_margin(settings: &Settings, features: &Features, height: u32) -> u32 {
    let lines = features.ink.radius(height) + pencil_reach(&settings.outline, height) + 3.0;
    let reaches =
        [lines, occlusion_reach(settings, height), features.widest_rim * height as f32 + 2.0];
    EDGE_REACH + reaches.into_iter().fold(0.0, f32::max).ceil() as u32
}

/// The finished light: the mean of the samples. `sets` are the atlas's.
pub fn whole<'a>(
    graph: &mut Graph<'a>,
    frame: &'a FrameData,
    atlas: AtlasImages,
    sets: &[BakedSet],
    samples: &[Sample<'a>],
    shot: &Shot,
) -> Vec<Piece> {
    let alone = |light| vec![Piece { light, corner: UVec2::ZERO }];
    if shot.layer == Layer::Atlas {
        return alone(show_texels(
            graph,
            samples[0].whole,
            shot,
            atlas_plot::plot(sets, shot.size),
        ));
    }
    let skinned = &skin(graph, frame);
    let lights = &LightInputs { frame, atlas, shadows: shadows(graph, samples[0].whole, skinned) };
    let mut sums = Vec::new();
    for sample in samples {
        let mut drawn = None;
        for (&view, &tile) in sample.tiles.iter().zip(&frame.tiles) {
            if drawn.is_some() || !sums.is_empty() {
                graph.split_submission();
            }
            let gbuffer = gbuffer(graph, view, skinned, needs_objects(frame, shot));
            let light = one_view(graph, view, &gbuffer, skinned, lights, shot);
            drawn = Some(assemble(graph, drawn, Drawn { light, gbuffer }, tile, shot.size));
        }
        let Drawn { mut light, gbuffer } = drawn.expect("a picture has a tile");
        if shot.layer == Layer::Final {
            light = finish(graph, sample.whole, &gbuffer, light);
        }
        if samples.len() == 1 {
            return alone(light);
        }
        let add = |(index, tile): (usize, &Tile)| {
            accumulate(graph, sums.get(index), &light, tile.kept, samples.len(), shot)
        };
        sums = frame.tiles.iter().enumerate().map(add).collect();
    }
    sums
}

/// The passes that may read any pixel. Their view and their images are of the whole picture.
fn finish<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
    gbuffer: &GBuffer,
    mut lit: Image,
) -> Image {
    canny(graph, view, gbuffer, &mut lit);
    bloom(graph, view, &mut lit);
    lit = effects(graph, view, gbuffer, lit);
    lit = page(graph, view, lit);
    text(graph, view, &mut lit);
    lit
}

fn needs_objects(frame: &FrameData, shot: &Shot) -> bool {
    frame.effects.iter().any(|effect| effect.visible && effect.custom.traits.reads_ids)
        || shot.layer == Layer::Id
        || frame.settings.outline.enabled && frame.features.ink.id_test
}

/// From a tile's G-buffer to its light. The graph drops the passes that the layer does not need.
fn one_view<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
    gbuffer: &GBuffer,
    skinned: &Skinned,
    lights: &LightInputs<'a>,
    shot: &Shot,
) -> Image {
    let settings = view.frame.settings;
    let background =
        if shot.transparent { Vec4::ZERO } else { settings.background.linear().with_w(1.0) };
    let ink_softness = match shot.antialiasing {
        Antialiasing::Off => 0.0,
        Antialiasing::Fast => 1.0,
        // The samples smooth the line too, and the two together would blur it.
        Antialiasing::Samples(count) => (2.0 / count as f32).clamp(0.4, 1.0),
    };
    let blank = |graph: &mut Graph, color: Vec4| {
        let mut image = graph.image("layer", LIGHT_FORMAT, view.region.size);
        graph.clear("clear", &mut image, if shot.transparent { Vec4::ZERO } else { color });
        image
    };

    let bins = light_bins(graph, view, gbuffer, Route::Deferred);
    let mut lit = lighting(graph, view, gbuffer, lights, &bins, background);
    if !shot.transparent {
        sky(graph, view, gbuffer, &mut lit);
    }
    match shot.layer {
        Layer::Light => return lit,
        Layer::Pop => lit = blank(graph, Vec4::W),
        _ => {}
    }
    pop(graph, view, gbuffer, lights, &mut lit);
    if shot.layer == Layer::Pop {
        return lit;
    }
    let forward = Forward {
        view,
        gbuffer,
        lights,
        skinned,
        bins: light_bins(graph, view, gbuffer, Route::Forward),
    };
    forward.opaque(graph, &mut lit);
    let edges = edges(graph, view, gbuffer);
    match shot.layer {
        Layer::Ink => lit = blank(graph, Vec4::ONE),
        _ if view.smooth => lit = smooth(graph, view, &edges, &lit),
        _ => {}
    }
    if let Some(ink) = Ink::new(view, gbuffer, &edges, ink_softness) {
        ink.draw(graph, lights, &bins, &mut lit);
    }

    let mut surfaces = |mode| {
        let objects = gbuffer.object.as_ref();
        inspect(graph, view, shot, mode, |pass| {
            gbuffer
                .inputs(pass)
                .define("TRANSPARENT", shot.transparent)
                .with_some(objects, |pass, image| pass.sample("object_image", image))
        })
    };
    match (shot.layer, &lights.shadows) {
        (Layer::Albedo, _) => surfaces("SHOW_ALBEDO"),
        (Layer::Shade, _) => surfaces("SHOW_SHADE"),
        (Layer::Emission, _) => surfaces("SHOW_EMISSION"),
        (Layer::Normal, _) => surfaces("SHOW_NORMAL"),
        (Layer::Depth, _) => surfaces("SHOW_DEPTH"),
        (Layer::Id, _) => surfaces("SHOW_ID"),
        (Layer::Bins, _) => inspect(graph, view, shot, "SHOW_BINS", |pass| bins.inputs(pass)),
        (Layer::Edges, _) => {
            inspect(graph, view, shot, "SHOW_EDGES", |pass| pass.sample("seeds", &edges.seeds))
        }
        (Layer::Shadows, Some(atlas)) => {
            inspect(graph, view, shot, "SHOW_SHADOWS", |pass| pass.sample("source", atlas))
        }
        (Layer::Shadows, None) => blank(graph, Vec4::W),
        (Layer::Ink, _) => lit,
        _ => {
            forward.show_through(graph, &mut lit);
            if let Some(coverage) = forward.transparent(graph, &mut lit) {
                let edges = blended_edges(graph, view, &coverage);
                lit = smooth(graph, view, &edges, &lit);
            }
            sprites(graph, view, gbuffer, &mut lit);
            lit
        }
    }
}
