//! The passes of a frame, in order.

use glam::Vec4;

use super::atlas::AtlasImages;
use super::passes::accumulate::accumulate;
use super::passes::edges::{edges, smooth};
use super::passes::effects::effects;
use super::passes::forward::Forward;
use super::passes::gbuffer::gbuffer;
use super::passes::ink::ink;
use super::passes::inspect::{inspect, show_texels};
use super::passes::light_bins::{Route, light_bins};
use super::passes::lighting::lighting;
use super::passes::pop::pop;
use super::passes::shadows::shadows;
use super::passes::skin::{Skinned, skin};
use super::passes::{FrameData, FrameView, LIGHT_FORMAT, LightInputs};
use super::{Antialiasing, Layer, Shot, atlas_plot};
use crate::curve::BakedSet;
use crate::gpu::BufferSlice;
use crate::graph::{Graph, Image};

/// The finished light: the mean of one view for each of `uniforms`. `sets` are the atlas's.
pub fn whole<'a>(
    graph: &mut Graph<'a>,
    frame: &'a FrameData,
    atlas: AtlasImages,
    sets: &[BakedSet],
    uniforms: &[BufferSlice],
    shot: &Shot,
) -> Image {
    let smooth = shot.antialiasing == Antialiasing::Fast;
    let views: Vec<FrameView> =
        uniforms.iter().map(|&uniforms| FrameView { frame, uniforms, smooth }).collect();
    if shot.layer == Layer::Atlas {
        return show_texels(graph, views[0], atlas_plot::plot(sets, shot.size));
    }
    let skinned = &skin(graph, frame);
    let lights = &LightInputs { frame, atlas, shadows: shadows(graph, frame, skinned) };
    let first = one_view(graph, views[0], skinned, lights, shot);
    if views.len() == 1 {
        return first;
    }
    let sum = accumulate(graph, None, &first, views.len());
    views[1..].iter().fold(sum, |sum, &view| {
        let sample = one_view(graph, view, skinned, lights, shot);
        accumulate(graph, Some(&sum), &sample, views.len())
    })
}

/// Declares every pass. The graph drops those that the chosen layer does not need.
fn one_view<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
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
        let mut image = graph.image("layer", LIGHT_FORMAT, shot.size);
        graph.clear(&mut image, if shot.transparent { Vec4::ZERO } else { color });
        image
    };

    let effect_reads_ids =
        view.frame.effects.iter().any(|effect| effect.visible && effect.custom.traits.reads_ids);
    let with_objects = effect_reads_ids
        || shot.layer == Layer::Id
        || settings.outline.enabled && settings.outline.id;
    let gbuffer = gbuffer(graph, view, skinned, with_objects);
    let bins = light_bins(graph, view, &gbuffer, Route::Deferred);
    let mut lit = lighting(graph, view, &gbuffer, lights, &bins, background);
    match shot.layer {
        Layer::Light => return lit,
        Layer::Pop => lit = blank(graph, Vec4::W),
        _ => {}
    }
    pop(graph, view, &gbuffer, lights, &mut lit);
    if shot.layer == Layer::Pop {
        return lit;
    }
    let forward = Forward {
        view,
        gbuffer: &gbuffer,
        lights,
        skinned,
        bins: light_bins(graph, view, &gbuffer, Route::Forward),
    };
    forward.light_hooks(graph, &mut lit);
    let edges = edges(graph, view, &gbuffer);
    match shot.layer {
        Layer::Ink => lit = blank(graph, Vec4::ONE),
        _ if view.smooth => lit = smooth(graph, view, &edges, &lit),
        _ => {}
    }
    ink(graph, view, &gbuffer, &edges, ink_softness, &mut lit);

    let mut surfaces = |mode| {
        let objects = gbuffer.object.as_ref();
        inspect(graph, view, mode, |pass| {
            gbuffer
                .inputs(pass)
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
        (Layer::Bins, _) => inspect(graph, view, "SHOW_BINS", |pass| bins.inputs(pass)),
        (Layer::Edges, _) => {
            inspect(graph, view, "SHOW_EDGES", |pass| pass.sample("seeds", &edges.seeds))
        }
        (Layer::Shadows, Some(atlas)) => {
            inspect(graph, view, "SHOW_SHADOWS", |pass| pass.sample("source", atlas))
        }
        (Layer::Shadows, None) => blank(graph, Vec4::W),
        (Layer::Ink, _) => lit,
        _ => {
            forward.transparent(graph, &mut lit);
            effects(graph, view, &gbuffer, lit)
        }
    }
}
