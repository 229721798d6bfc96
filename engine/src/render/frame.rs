//! The passes of a frame, in order.

use glam::{UVec2, Vec4};

use super::atlas::AtlasImages;
use super::features::Features;
use super::passes::accumulate::accumulate;
use super::passes::assemble::{Drawn, assemble};
use super::passes::bloom::bloom;
use super::passes::canny::canny;
use super::passes::edges::{EDGE_REACH, Edges, blended_edges, edges, smooth};
use super::passes::effects::effects;
use super::passes::forward::Forward;
use super::passes::gbuffer::{GBuffer, gbuffer};
use super::passes::glass::Glass;
use super::passes::ink::Ink;
use super::passes::inspect::{inspect, show_texels};
use super::passes::light_bins::{Route, light_bins};
use super::passes::lighting::lighting;
use super::passes::occlusion::occlusion_reach;
use super::passes::output::Piece;
use super::passes::page::page;
use super::passes::pencil::pencil_reach;
use super::passes::pop::pop;
use super::passes::rays::rays;
use super::passes::reflections::Reflected;
use super::passes::shadows::{GlassShadows, shadows};
use super::passes::skin::{Skinned, skin};
use super::passes::sky::sky;
use super::passes::sprites::sprites;
use super::passes::text::text;
use super::passes::{FrameData, FrameView, LIGHT_FORMAT, LightInputs, Sample};
use super::tiles::Tile;
use super::{Antialiasing, Layer, Shot, atlas_plot};
use crate::curve::BakedSet;
use crate::gpu::{Blend, DepthTest};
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
    let (stage, mut sums) =
        (Stage::new(graph, frame, atlas, samples[0].whole, shot), Vec::<Piece>::new());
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
pub struct Stage {
    skinned: Skinned,
    pub lights: LightInputs,
    reflected: Vec<Reflected>,
}

impl Stage {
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
            let light = one_view(graph, view, &mut gbuffer, skinned, lights, reflected, shot);
            drawn = Some(assemble(graph, drawn, Drawn { light, gbuffer }, tile, shot.size));
        }
        let Drawn { light, gbuffer } = drawn.expect("a picture has a tile");
        if shot.layer == Layer::Final {
            finish(graph, sample.whole, &gbuffer, light)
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
            one_view(graph, view, &mut gbuffer, skinned, lights, earlier, shot)
        });
        all.push(reflected);
    }
    all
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
    gbuffer: &mut GBuffer,
    skinned: &Skinned,
    lights: &LightInputs,
    reflected: &[Reflected],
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
    let forward_bins = &light_bins(graph, view, gbuffer, Route::Forward);
    let forward = Forward { view, gbuffer, lights, skinned, bins: forward_bins };
    forward.opaque(graph, reflected, &mut lit);
    rays(graph, view, gbuffer, lights, background, &mut lit);
    let outline = |graph: &mut Graph<'a>, gbuffer: &GBuffer, edges: &Edges, mut lit| {
        match shot.layer {
            Layer::Ink => lit = blank(graph, Vec4::ONE),
            _ if view.smooth => lit = smooth(graph, view, edges, &lit),
            _ => {}
        }
        if let Some(ink) = Ink::new(view, gbuffer, edges, ink_softness) {
            ink.draw(graph, lights, &bins, &mut lit);
        }
        lit
    };
    let edges = edges(graph, view, gbuffer, None);
    lit = outline(graph, gbuffer, &edges, lit);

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
            for layer in &view.frame.visible.glass {
                lit = graph.timed_as("glass", |graph| {
                    let glass = Glass::draw(graph, view, skinned, layer, gbuffer);
                    let forward = Forward { view, gbuffer, lights, skinned, bins: forward_bins };
                    glass.refract(graph, &forward, &mut lit);
                    let edges = self::edges(graph, view, gbuffer, Some(&glass));
                    outline(graph, gbuffer, &edges, lit)
                });
            }
            blended(graph, &Forward { view, gbuffer, lights, skinned, bins: forward_bins }, lit)
        }
    }
}

fn blended<'a>(graph: &mut Graph<'a>, forward: &Forward<'_, 'a>, mut lit: Image) -> Image {
    if let Some(coverage) = forward.transparent(graph, &mut lit) {
        let edges = blended_edges(graph, forward.view, &coverage);
        lit = smooth(graph, forward.view, &edges, &lit);
    }
    sprites(graph, forward.view, |pass| {
        pass.depth_test(&forward.gbuffer.depth, DepthTest::InFront).target(&mut lit, Blend::Over)
    });
    lit
}
