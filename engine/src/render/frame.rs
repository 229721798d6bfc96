//! The passes of a frame, in order.

use glam::{UVec2, Vec4};

use super::gpu_scene::curve_atlas::AtlasImages;
use super::material::scene_features::SceneFeatures;
use super::passes::debug::atlas_plot;
use super::passes::debug::visualize::{inspect, show_texels};
use super::passes::geometry::gbuffer::{GBuffer, gbuffer};
use super::passes::geometry::shadows::{GlassShadows, TranslucentShadows, shadows};
use super::passes::geometry::skinning::{Skinned, skin};
use super::passes::lighting::deferred::lighting;
use super::passes::lighting::forward::Forward;
use super::passes::lighting::light_bins::{Bins, ShadingPath, light_bins};
use super::passes::lighting::occlusion::occlusion_reach;
use super::passes::lighting::pop::pop;
use super::passes::lighting::reflections::Reflected;
use super::passes::lighting::sky::sky;
use super::passes::outline::edges::{EDGE_REACH, Edges, Extent, blended_edges, edges, smooth};
use super::passes::outline::ink::Ink;
use super::passes::outline::lines::Lines;
use super::passes::post::accumulate::accumulate;
use super::passes::post::assemble::{ViewImages, assemble};
use super::passes::post::bloom::bloom;
use super::passes::post::canny::canny;
use super::passes::post::effects::effects;
use super::passes::post::filters::page;
use super::passes::post::output::OutputTile;
use super::passes::post::text::text;
use super::passes::raytrace::rays::rays;
use super::passes::transparency::glass::Glass;
use super::passes::transparency::offscreen::{ResolvedLayer, add_occluders};
use super::passes::transparency::{Occluders, Transparency, coverage_image};
use super::passes::{FrameData, FrameView, LIGHT_FORMAT, LightInputs, Sample};
use super::view::quads::Quads;
use super::view::tiles::Tile;
use super::view::transparency::{LayerKind, OffscreenLayer};
use super::{Antialiasing, DebugView, Shot};
use crate::curve::BakedSet;
use crate::graph::{Graph, Image};
use crate::scene::Settings;

/// How many pixels a tile needs around it. Each pass of [`render_view`] that reads other pixels than
/// its own has its reach in the list.
pub fn tile_margin(settings: &Settings, features: &SceneFeatures, height: u32) -> u32 {
    let lines = features.line_reach(&settings.outline, height);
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
) -> Vec<OutputTile> {
    let alone = |light| vec![OutputTile { light, corner: UVec2::ZERO }];
    if shot.layer == DebugView::Atlas {
        return alone(show_texels(
            graph,
            samples[0].whole,
            shot,
            atlas_plot::plot(sets, shot.size),
        ));
    }
    let (stage, mut sums) =
        (SharedPasses::new(graph, frame, atlas, samples[0].whole, shot), Vec::<OutputTile>::new());
    for sample in samples {
        let light = stage.picture(graph, sample, shot, !sums.is_empty());
        if samples.len() == 1 {
            return alone(light);
        }
        let add = |(index, tile): (usize, &Tile)| {
            let (earlier, weight) =
                (sums.get(index).map(|sum| &sum.light), 1.0 / samples.len() as f32);
            accumulate(graph, earlier, &light, tile.kept, [1.0, weight], shot)
        };
        sums = frame.tiles.iter().enumerate().map(add).collect();
    }
    sums
}

/// What all the samples of a frame share.
pub struct SharedPasses {
    skinned: Skinned,
    pub lights: LightInputs,
    reflected: Vec<Reflected>,
}

impl SharedPasses {
    pub fn new<'a>(
        graph: &mut Graph<'a>,
        frame: &'a FrameData,
        atlas: AtlasImages,
        view: FrameView<'a>,
        shot: &Shot,
    ) -> Self {
        let skinned = skin(graph, frame);
        let lights = LightInputs {
            atlas,
            shadows: shadows(graph, view, &skinned),
            glass: GlassShadows::draw(graph, view, &skinned),
            translucent: TranslucentShadows::draw(graph, view, &skinned),
            bounced: None,
        };
        Self { reflected: reflections(graph, frame, &skinned, &lights, shot), skinned, lights }
    }

    /// One sample of the whole picture. One that `follows` another starts a submission of its own.
    pub fn picture<'a>(
        &self,
        graph: &mut Graph<'a>,
        sample: &Sample<'a>,
        shot: &Shot,
        follows: bool,
    ) -> Image {
        let (Self { skinned, lights, reflected }, frame, mut drawn) =
            (self, sample.whole.frame, None);
        for (&view, &tile) in sample.tiles.iter().zip(&frame.tiles) {
            if drawn.is_some() || follows {
                graph.split_submission();
            }
            let mut gbuffer = gbuffer(graph, view, skinned, needs_objects(frame, shot));
            let light = render_view(
                graph,
                view,
                &mut gbuffer,
                ViewInputs { skinned, lights, reflected, shot },
            );
            drawn = Some(assemble(graph, drawn, ViewImages { light, gbuffer }, tile, shot.size));
        }
        let ViewImages { light, gbuffer } = drawn.expect("a picture has a tile");
        if shot.layer == DebugView::Final {
            post_process(graph, sample.whole, &gbuffer, light)
        } else {
            light
        }
    }
}

/// Probes and then mirrors, once for all the samples. Each shows those before it.
fn reflections<'a>(
    graph: &mut Graph<'a>,
    frame: &'a FrameData,
    skinned: &Skinned,
    lights: &LightInputs,
    shot: &Shot,
) -> Vec<Reflected> {
    let smooth = shot.antialiasing != Antialiasing::Off;
    let antialiasing = if smooth { Antialiasing::Fast } else { Antialiasing::Off };
    let (shot, mut all) = (&Shot::new(shot.viewpoint, shot.size, antialiasing), Vec::new());
    let probes = frame.reflections.partition_point(|reflection| reflection.plane.is_none());
    for reflection in &frame.reflections {
        // A probe is right from anywhere, and a mirror's image only from the camera.
        let earlier = &all[..probes.min(all.len())];
        let reflected = Reflected::draw(graph, reflection, smooth, |graph, view| {
            let mut gbuffer = gbuffer(graph, view, skinned, needs_objects(frame, shot));
            render_view(
                graph,
                view,
                &mut gbuffer,
                ViewInputs { skinned, lights, reflected: earlier, shot },
            )
        });
        all.push(reflected);
    }
    all
}

/// The passes that may read any pixel. Their view and their images are of the whole picture.
fn post_process<'a>(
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
        || shot.layer == DebugView::Id
        || frame.settings.outline.enabled && frame.features.ink.id_test
}

/// What the passes of a view read besides its own images.
#[derive(Clone, Copy)]
struct ViewInputs<'b> {
    skinned: &'b Skinned,
    lights: &'b LightInputs,
    reflected: &'b [Reflected],
    shot: &'b Shot,
}

impl<'b> ViewInputs<'b> {
    fn forward<'a>(
        self,
        view: FrameView<'a>,
        gbuffer: &'b GBuffer,
        bins: &'b Bins,
    ) -> Forward<'b, 'a> {
        let Self { skinned, lights, reflected, .. } = self;
        Forward { view, gbuffer, lights, skinned, bins, reflected }
    }
}

/// The picture of a view so far, and a record of its lines if anything will be blended over it.
struct Inked {
    lit: Image,
    lines: Option<Lines>,
    keeps_lines: bool,
}

impl Inked {
    /// Smooths the `edges` and inks them.
    fn outline<'a>(
        &mut self,
        graph: &mut Graph<'a>,
        view: FrameView<'a>,
        gbuffer: &GBuffer,
        edges: &Edges,
        inputs: ViewInputs,
        bins: &Bins,
    ) {
        let softness = match inputs.shot.antialiasing {
            Antialiasing::Off => 0.0,
            Antialiasing::Fast => 1.0,
            // The samples smooth the line too, and the two together would blur it.
            Antialiasing::Samples(count) => (2.0 / count as f32).clamp(0.4, 1.0),
        };
        if view.smooth && inputs.shot.layer != DebugView::Ink {
            self.lit = smooth(graph, view, edges, &self.lit);
        }
        if let Some(ink) = Ink::new(view, gbuffer, edges, softness) {
            if self.keeps_lines && self.lines.is_none() {
                self.lines = Some(Lines::new(graph, view.region.size));
            }
            ink.draw(graph, inputs.lights, bins, &mut self.lit, self.lines.as_mut());
        }
    }

    /// Blends all that is transparent over it, and smooths the outlines of the surfaces among that.
    fn blend<'a>(
        &mut self,
        graph: &mut Graph<'a>,
        forward: &Forward<'_, 'a>,
        transparency: &Transparency<'a>,
    ) {
        let view = forward.view;
        let mut coverage = (view.smooth && transparency.has_surfaces())
            .then(|| coverage_image(graph, view.region.size));
        let occluders =
            Occluders { depth: &forward.gbuffer.depth, lines: self.lines.as_ref(), glass: None };
        transparency.draw(graph, forward, occluders, &mut self.lit, coverage.as_mut());
        if let Some(coverage) = coverage {
            let edges = blended_edges(graph, view, &coverage);
            self.lit = smooth(graph, view, &edges, &self.lit);
        }
    }
}

/// From a tile's G-buffer to its light. The graph drops the passes that the layer does not need.
fn render_view<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
    gbuffer: &mut GBuffer,
    inputs: ViewInputs,
) -> Image {
    let (ViewInputs { skinned, lights, shot, .. }, frame) = (inputs, view.frame);
    let background =
        if shot.transparent { Vec4::ZERO } else { frame.settings.background.linear().with_w(1.0) };
    let blank = |graph: &mut Graph, color: Vec4| {
        let mut image = graph.image("layer", LIGHT_FORMAT, view.region.size);
        graph.clear("clear", &mut image, if shot.transparent { Vec4::ZERO } else { color });
        image
    };

    let bins = light_bins(graph, view, gbuffer, ShadingPath::Deferred);
    let mut lit = lighting(graph, view, gbuffer, lights, &bins, background, false);
    if !shot.transparent {
        sky(graph, view, gbuffer, &mut lit);
    }
    match shot.layer {
        DebugView::Light => return lit,
        DebugView::Pop => lit = blank(graph, Vec4::W),
        _ => {}
    }
    pop(graph, view, gbuffer, lights, &mut lit);
    if shot.layer == DebugView::Pop {
        return lit;
    }
    let forward_bins = &light_bins(graph, view, gbuffer, ShadingPath::Forward);
    inputs.forward(view, gbuffer, forward_bins).opaque(graph, &mut lit);
    rays(graph, view, gbuffer, lights, background, &mut lit);
    if shot.layer == DebugView::Ink {
        lit = blank(graph, Vec4::ONE);
    }
    let keeps_lines = !view.visible.blended.is_empty() || !frame.quads.runs.is_empty();
    let mut picture = Inked { lit, lines: None, keeps_lines };
    let edges = edges(graph, view, gbuffer, Extent::Whole);
    picture.outline(graph, view, gbuffer, &edges, inputs, &bins);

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
        (DebugView::Albedo, _) => surfaces("SHOW_ALBEDO"),
        (DebugView::Shade, _) => surfaces("SHOW_SHADE"),
        (DebugView::Emission, _) => surfaces("SHOW_EMISSION"),
        (DebugView::Normal, _) => surfaces("SHOW_NORMAL"),
        (DebugView::Depth, _) => surfaces("SHOW_DEPTH"),
        (DebugView::Id, _) => surfaces("SHOW_ID"),
        (DebugView::Bins, _) => inspect(graph, view, shot, "SHOW_BINS", |pass| bins.inputs(pass)),
        (DebugView::Edges, _) => {
            inspect(graph, view, shot, "SHOW_EDGES", |pass| pass.sample("seeds", &edges.seeds))
        }
        (DebugView::Shadows, Some(atlas)) => {
            inspect(graph, view, shot, "SHOW_SHADOWS", |pass| pass.sample("source", atlas))
        }
        (DebugView::Shadows, None) => blank(graph, Vec4::W),
        (DebugView::Ink, _) => picture.lit,
        _ => {
            inputs.forward(view, gbuffer, forward_bins).show_through(graph, &mut picture.lit);
            let transparency = transparency(graph, view, gbuffer, inputs, Some(&frame.quads));
            for layer in &view.visible.glass {
                graph.timed_as("glass", |graph| {
                    let glass = Glass::draw(graph, view, skinned, layer, gbuffer);
                    let forward = inputs.forward(view, gbuffer, forward_bins);
                    glass.refract(
                        graph,
                        &forward,
                        &transparency,
                        picture.lines.as_ref(),
                        &mut picture.lit,
                    );
                    let edges = self::edges(graph, view, gbuffer, Extent::Glass(&glass));
                    picture.outline(graph, view, gbuffer, &edges, inputs, &bins);
                });
            }
            picture.blend(graph, &inputs.forward(view, gbuffer, forward_bins), &transparency);
            picture.lit
        }
    }
}

/// Draws the view's offscreen layers, and peels all that it blends.
fn transparency<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
    opaque: &GBuffer,
    inputs: ViewInputs,
    quads: Option<&'a Quads<'a>>,
) -> Transparency<'a> {
    Transparency::new(graph, view, inputs.skinned, quads, |graph, layer| {
        let name = if layer.kind == LayerKind::Fade { "fade" } else { "translucent_ink" };
        let view = FrameView { visible: &layer.visible, ..view };
        graph.timed_as(name, |graph| offscreen_layer(graph, view, layer, opaque, inputs))
    })
}

/// The passes of [`render_view`] again, over a clear background.
fn offscreen_layer<'a>(
    graph: &mut Graph<'a>,
    view: FrameView<'a>,
    layer: &'a OffscreenLayer,
    opaque: &GBuffer,
    inputs: ViewInputs,
) -> ResolvedLayer {
    let (ViewInputs { skinned, lights, shot, .. }, rect) = (inputs, view.inked_rect(layer.bounds));
    let mut gbuffer = gbuffer(graph, view, skinned, needs_objects(view.frame, shot));
    let bins = light_bins(graph, view, &gbuffer, ShadingPath::Deferred);
    let forward_bins = &light_bins(graph, view, &gbuffer, ShadingPath::Forward);
    let is_ink = layer.kind == LayerKind::Ink;
    let mut lit = lighting(graph, view, &gbuffer, lights, &bins, Vec4::ZERO, is_ink);
    if !is_ink {
        pop(graph, view, &gbuffer, lights, &mut lit);
        inputs.forward(view, &gbuffer, forward_bins).opaque(graph, &mut lit);
    }
    add_occluders(graph, view, opaque, rect, &mut gbuffer, &mut lit);
    let mut picture = Inked { lit, lines: None, keeps_lines: true };
    let edges = edges(graph, view, &gbuffer, Extent::Rect(rect));
    picture.outline(graph, view, &gbuffer, &edges, inputs, &bins);
    let forward = inputs.forward(view, &gbuffer, forward_bins);
    forward.show_through(graph, &mut picture.lit);
    let transparency = transparency(graph, view, &gbuffer, inputs, None);
    picture.blend(graph, &forward, &transparency);
    ResolvedLayer::new(graph, view, layer, &gbuffer, picture.lines.as_ref(), &picture.lit)
}
