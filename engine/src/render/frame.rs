//! The passes of a frame, in order. A pass whose feature is off adds nothing to the graph.

use super::material::scene_features::SceneFeatures;
use super::passes::debug::buffer::show_buffer;
use super::passes::debug::debug_view;
use super::passes::geometry::gbuffer::{GBuffer, gbuffer};
use super::passes::geometry::marked::{outline_selection, pick};
use super::passes::geometry::motion::motion_vectors;
use super::passes::geometry::shadows::{GlassShadows, TranslucentShadows, shadows};
use super::passes::geometry::skinning::{Skinned, skin};
use super::passes::lighting::atlas::{AtlasImages, atlas};
use super::passes::lighting::deferred::lighting;
use super::passes::lighting::forward::Forward;
use super::passes::lighting::holdouts::holdouts;
use super::passes::lighting::light_bins::{ShadingPath, light_bins};
use super::passes::lighting::lit_matte::lit_matte;
use super::passes::lighting::occlusion::occlusion_reach;
use super::passes::lighting::pop::pop;
use super::passes::lighting::reflections::Reflected;
use super::passes::lighting::sky::sky;
use super::passes::outline::edges::{EDGE_REACH, Extent, edges};
use super::passes::outline::ink::Ink;
use super::passes::outline::lines::Lines;
use super::passes::outline::{InkedImage, outline, smooth_edges};
use super::passes::post::accumulate::mean_of_samples;
use super::passes::post::assemble::{ViewImages, assemble_tiles};
use super::passes::post::output::OutputTile;
use super::passes::post::viewport::place_viewport;
use super::passes::raytrace::rays::rays;
use super::passes::strokes::Strokes;
use super::passes::transparency::Transparency;
use super::passes::transparency::glass::Glass;
use super::passes::transparency::offscreen::{ResolvedLayer, add_occluders};
use super::passes::user::versions::Versions;
use super::passes::user::{ExtraImages, ViewInputs, run_phase, run_stage};
use super::passes::{FrameData, LightInputs, SharedInputs, Viewport, post};
use super::schedule::Phase;
use super::shot::DebugView;
use super::view::prepared_frame::FamilyOutput;
use super::view::tiles::Region;
use super::view::transparency::{LayerKind, OffscreenLayer};
use crate::graph::{Graph, Image};
use crate::scene::{EffectStage, Settings};
use crate::shader::Reads;

/// What the passes that run once for all the samples leave, for the picture and for each viewport.
pub struct FrameInputs<'a> {
    pub picture: SharedInputs,
    viewports: Vec<(Viewport<'a>, Region, SharedInputs)>,
}

/// The finished picture, in linear light.
pub fn render_frame<'a>(graph: &mut Graph<'a>, frame: &'a FrameData) -> Vec<OutputTile> {
    let inputs = shared_passes(graph, frame);
    mean_of_samples(graph, frame, |graph, view| render_sample(graph, view, &inputs))
}

/// Outlines the marked draws in the encoded picture.
pub fn render_selection<'a>(graph: &mut Graph<'a>, frame: &'a FrameData, picture: &mut Image) {
    let view = frame.picture(0);
    if !view.draws.marked.is_empty() {
        graph.timed_as("selection", |graph| {
            let skinned = skin(graph, frame);
            outline_selection(graph, view, &skinned, picture);
        });
    }
}

/// The nearest marked surface in the picture's only tile, after the passes that fill its buffers.
pub fn render_pick<'a>(graph: &mut Graph<'a>, frame: &'a FrameData) -> [Image; 2] {
    let inputs = shared_passes(graph, frame);
    let (_, tile) = frame.picture(0).tiles().next().expect("a view has a tile");
    pick(graph, tile, &inputs.picture.skinned)
}

/// The passes that run once for all the samples.
pub fn shared_passes<'a>(graph: &mut Graph<'a>, frame: &'a FrameData) -> FrameInputs<'a> {
    let (picture, atlas, skinned) = (frame.picture(0), atlas(graph, frame), skin(graph, frame));
    let mut buffers = Versions::start(graph, frame);
    run_phase(graph, picture, Phase::BeforeCameras, &mut buffers);
    for view in frame.other_cameras() {
        let FamilyOutput::Buffer(buffer) = view.family.output else { continue };
        buffers.publish(graph, frame);
        graph.timed_as("camera", |graph| {
            let shared = camera_passes(graph, view, (&atlas, &skinned), Versions::clone(&buffers));
            let light = render_camera(graph, view, &shared).light;
            buffers.set_filmed(graph, frame, buffer, &light);
        });
    }
    run_phase(graph, picture, Phase::AfterCameras, &mut buffers);
    buffers.publish(graph, frame);

    let mut viewports = Vec::new();
    for view in frame.other_cameras() {
        let region = match view.family.output {
            FamilyOutput::Viewport(region) => region,
            FamilyOutput::Dissolve(_) => picture.region,
            FamilyOutput::Buffer(_) | FamilyOutput::Picture => continue,
        };
        let buffers = buffers.for_viewport(graph, frame, view.family.viewpoint.camera, region.size);
        viewports.push((view, region, camera_passes(graph, view, (&atlas, &skinned), buffers)));
    }
    let inputs = FrameInputs {
        picture: camera_passes(graph, picture, (&atlas, &skinned), buffers),
        viewports,
    };
    if let Some(sink) = frame.stroke_sink {
        let viewports =
            inputs.viewports.iter().map(|(view, region, shared)| (*view, *region, shared));
        for (view, region, shared) in
            [(picture, picture.region, &inputs.picture)].into_iter().chain(viewports)
        {
            let center = region.corner.as_vec2() + 0.5 * region.size.as_vec2();
            shared
                .strokes
                .iter()
                .flatten()
                .for_each(|strokes| strokes.export(graph, view, center, sink));
        }
    }
    inputs
}

/// One camera's shadows and reflections.
fn camera_passes<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    (atlas, skinned): (&AtlasImages, &Skinned),
    buffers: Versions,
) -> SharedInputs {
    let shadows = shadows(graph, view, skinned);
    let glass = GlassShadows::draw(graph, view, skinned);
    let translucent = TranslucentShadows::draw(graph, view, skinned);

    let lights = LightInputs { atlas: atlas.clone(), shadows, glass, translucent, bounced: None };
    let mut shared = SharedInputs {
        skinned: skinned.clone(),
        lights,
        reflected: Vec::new(),
        buffers,
        strokes: None,
    };
    for faces in view.reflectors() {
        let reflected =
            Reflected::draw(graph, &faces, |graph, face| render_view(graph, face, &shared).light);
        shared.reflected.push(reflected);
    }
    // Each sample would chain its strokes a little differently, and so draw them on in another order.
    if view.frame.stroke_sink.is_some() || view.frame.draws_on() && view.target.jitters.len() > 1 {
        shared.strokes = strokes_alone(graph, view, &shared);
    }
    shared
}

/// The strokes of a whole view, from a G-buffer of their own.
fn strokes_alone<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    shared: &SharedInputs,
) -> Option<Vec<Strokes>> {
    let gbuffer = gbuffer(graph, view, &shared.skinned);
    let [deferred_bins, bins] = &[ShadingPath::Deferred, ShadingPath::Forward]
        .map(|path| light_bins(graph, view, &gbuffer, path));
    let edges = edges(graph, view, &gbuffer, Extent::Whole);
    let lit = lit_matte(graph, &Forward { view, gbuffer: &gbuffer, shared, bins }, deferred_bins);
    let ink = Ink::new(view, &gbuffer, &edges)?.with_strokes_of(shared, Some(&lit));
    Some(ink.to_strokes(graph, &shared.lights, deferred_bins))
}

/// One sample of the whole picture, with its viewports.
pub fn render_sample<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    inputs: &FrameInputs<'a>,
) -> Image {
    let add_viewports = |graph: &mut Graph<'a>, picture: &mut Image| {
        for (viewport, region, shared) in &inputs.viewports {
            let light = render_viewport(graph, viewport.at_sample(view.sample), shared);
            place_viewport(graph, *viewport, *region, &light, picture);
        }
    };
    if let Some(mut shown) = debug_view(graph, view, &inputs.picture) {
        if view.frame.shot.debug_view != DebugView::Atlas {
            add_viewports(graph, &mut shown);
        }
        return shown;
    }
    let mut images = render_camera(graph, view, &inputs.picture);
    add_viewports(graph, &mut images.light);
    if view.frame.shot.debug_view == DebugView::Fills || view.target.layer.is_some() {
        return images.light;
    }
    post_process(graph, view, &mut images);
    images.buffers.record(graph, view.frame, None);
    match view.frame.schedule.viewed(view.frame.shot.debug_view) {
        Some(buffer) => show_buffer(graph, view, buffer, &images.buffers),
        None => images.light,
    }
}

fn render_viewport<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, shared: &SharedInputs) -> Image {
    debug_view(graph, view, shared).unwrap_or_else(|| {
        let mut images = render_camera(graph, view, shared);
        images.run_stage(graph, view, EffectStage::Final);
        images.buffers.record(graph, view.frame, view.family.viewpoint.camera);
        images.light
    })
}

/// One camera's tiles, and then the passes that may read any of its pixels.
fn render_camera<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    shared: &SharedInputs,
) -> ViewImages {
    let mut images = assemble_tiles(graph, view, |graph, tile| render_view(graph, tile, shared));
    if view.frame.shot.debug_view == DebugView::Fills {
        return images;
    }
    post::canny::canny(graph, view, &images.gbuffer, &mut images.light);
    post::motion_blur::motion_blur(graph, view, &mut images);
    post::depth_of_field::depth_of_field(graph, view, &mut images);
    if view.target.layer.is_some() {
        return images;
    }
    post::light_shafts::light_shafts(graph, view, &mut images);
    post::bloom::bloom(graph, view, &mut images.light);
    post::diffusion::diffusion(graph, view, &mut images.light);
    images.run_stage(graph, view, EffectStage::Post);
    images
}

/// The passes of a tile of a camera's picture, of a mirror, or of a probe's face.
fn render_view<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, shared: &SharedInputs) -> ViewImages {
    let (SharedInputs { skinned, lights, .. }, reads) =
        (shared, view.user_reads() | view.lens_reads());
    let mut gbuffer = gbuffer(graph, view, skinned);
    let motion =
        reads.contains(Reads::MOTION).then(|| motion_vectors(graph, view, &gbuffer, skinned));

    let deferred_bins = &light_bins(graph, view, &gbuffer, ShadingPath::Deferred);
    let mut light = lighting(graph, view, &gbuffer, lights, deferred_bins, None);
    sky(graph, view, &gbuffer, &mut light);
    pop(graph, view, &gbuffer, lights, &mut light);
    let bins = &light_bins(graph, view, &gbuffer, ShadingPath::Forward);
    let forward = Forward { view, gbuffer: &gbuffer, shared, bins };
    forward.opaque(graph, &mut light);
    rays(graph, view, &gbuffer, lights, &mut light);
    holdouts(graph, view, &gbuffer, (lights, deferred_bins), &mut light);
    let lit = (reads.contains(Reads::LIT) || view.frame.features.strokes.shade_lines)
        .then(|| lit_matte(graph, &forward, deferred_bins));

    let reads_ink = reads.contains(Reads::INK);
    let mut image =
        InkedImage::new(graph, view, light, reads_ink || !view.draws.blended.is_empty());
    let lines = reads_ink.then(|| image.lines.clone().unwrap_or_else(|| Lines::empty(graph)));
    let (extras, mut buffers) = (ExtraImages { motion, lit, lines }, shared.buffers.clone());
    let mut effects = |graph: &mut Graph<'a>, stage, light: &mut Image| {
        run_stage(
            graph,
            view,
            stage,
            &mut buffers,
            ViewInputs { gbuffer: &gbuffer, extras: &extras, light },
        );
    };
    let edges = smooth_edges(graph, view, &gbuffer, Extent::Whole, &mut image.light);
    effects(graph, EffectStage::BeforeInk, &mut image.light);
    let shows_ink = !(view.has_effects() && view.frame.schedule.replaces_ink())
        && view.frame.shot.debug_view != DebugView::Fills;
    let ink = Ink::new(view, &gbuffer, &edges)
        .map(|ink| ink.with_strokes_of(shared, extras.lit.as_ref()));
    image.ink(graph, ink, (lights, deferred_bins), shows_ink);
    effects(graph, EffectStage::Ink, &mut image.light);
    forward.show_through(graph, &mut image.light);
    effects(graph, EffectStage::BeforeBlended, &mut image.light);

    let transparency = transparency(graph, view, &gbuffer, shared);
    for layer in &view.draws.glass {
        graph.timed_as("glass", |graph| {
            let glass = Glass::draw(graph, view, skinned, layer, &mut gbuffer);
            let forward = Forward { view, gbuffer: &gbuffer, shared, bins };
            glass.refract(graph, &forward, &transparency, &mut image);
            outline(
                graph,
                view,
                &gbuffer,
                Extent::Glass(&glass),
                lights,
                deferred_bins,
                &mut image,
            );
        });
    }
    transparency.blend(graph, &Forward { view, gbuffer: &gbuffer, shared, bins }, &mut image);
    ViewImages { light: image.light, gbuffer, extras, buffers }
}

/// How many pixels a tile needs around it. Each pass of [`render_view`] that reads other pixels than
/// its own has its radius in the list.
pub fn tile_margin(settings: &Settings, features: &SceneFeatures, height: u32) -> u32 {
    let lines =
        features.line_reach(height) + features.cutout_reach(height) + features.stroke_reach(height);
    let radii =
        [lines, occlusion_reach(settings, height), features.widest_rim * height as f32 + 2.0];
    EDGE_REACH + radii.into_iter().fold(0.0, f32::max).ceil() as u32
}

/// The passes that work on the whole picture, viewports and all.
fn post_process<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, images: &mut ViewImages) {
    let light = &mut images.light;
    post::grade::grade(graph, view, light);
    post::impact::impact(graph, view, light);
    post::palette::palette(graph, view, light);
    post::paper::paper(graph, view, light);
    post::titles::titles(graph, view, light);
    images.run_stage(graph, view, EffectStage::Final);
}

/// Draws the view's offscreen layers, and peels all that it blends.
fn transparency<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    opaque: &GBuffer,
    shared: &SharedInputs,
) -> Transparency<'a> {
    Transparency::new(graph, view, &shared.skinned, |graph, view, layer| {
        render_layer(graph, view, layer, opaque, shared)
    })
}

/// The passes of an offscreen layer: a fading model, or the ink of translucent surfaces.
fn render_layer<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    layer: &'a OffscreenLayer,
    opaque: &GBuffer,
    shared: &SharedInputs,
) -> ResolvedLayer {
    let (SharedInputs { skinned, lights, .. }, rect) = (shared, view.inked_rect(layer.bounds));
    let mut gbuffer = gbuffer(graph, view, skinned);

    let deferred_bins = &light_bins(graph, view, &gbuffer, ShadingPath::Deferred);
    let bins = &light_bins(graph, view, &gbuffer, ShadingPath::Forward);
    let mut light = lighting(graph, view, &gbuffer, lights, deferred_bins, Some(layer.kind));
    if layer.kind == LayerKind::Fade {
        pop(graph, view, &gbuffer, lights, &mut light);
        Forward { view, gbuffer: &gbuffer, shared, bins }.opaque(graph, &mut light);
    }
    add_occluders(graph, view, opaque, rect, &mut gbuffer, &mut light);

    let mut image = InkedImage::new(graph, view, light, true);
    let forward = Forward { view, gbuffer: &gbuffer, shared, bins };
    outline(graph, view, &gbuffer, Extent::Rect(rect), lights, deferred_bins, &mut image);
    forward.show_through(graph, &mut image.light);
    transparency(graph, view, &gbuffer, shared).blend(graph, &forward, &mut image);
    ResolvedLayer::new(graph, view, layer, &gbuffer, &image)
}
