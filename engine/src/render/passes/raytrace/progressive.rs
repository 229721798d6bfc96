//! The passes of one step of a traced picture, around those of an ordinary frame.

use glam::UVec2;

use super::bounce::bounce;
use super::refinement::Step;
use crate::gpu::{Access, Format};
use crate::graph::{Graph, Image};
use crate::render::frame::SharedPasses;
use crate::render::gpu_scene::curve_atlas::AtlasImages;
use crate::render::passes::post::accumulate::accumulate;
use crate::render::passes::post::output::OutputTile;
use crate::render::passes::{FrameData, Sample};
use crate::render::view::tiles::Region;
use crate::render::{RayParts, Shot};

/// The light as it stands after the step, unless the step only gathers. `centred` has no jitter.
pub fn step<'a>(
    graph: &mut Graph<'a>,
    frame: &'a FrameData,
    atlas: AtlasImages,
    [centred, sample]: [&Sample<'a>; 2],
    shot: &Shot,
    step: Step,
) -> Vec<OutputTile> {
    let mut kept = |index: usize, is_filled| match step.kept {
        Some(kept) => graph.import_image("refined", kept[index], Access::FRAGMENT_READ, is_filled),
        None => graph.placeholder(Format::Rgba32Float),
    };
    let is_over = !step.previews && step.gathers.is_none() && step.sample.is_none();
    let mut gathered =
        frame.rays.contains(RayParts::INDIRECT).then(|| kept(0, step.gathers != Some(0)));
    let mean = (is_over || step.sample.is_some()).then(|| kept(1, step.sample != Some(0)));
    let whole = |light| vec![OutputTile { light, corner: UVec2::ZERO }];
    if is_over {
        return mean.map(whole).unwrap_or_default();
    }
    let mut stage = SharedPasses::new(graph, frame, atlas, centred.whole, shot);
    stage.lights.bounced = gathered
        .as_mut()
        .map(|mean| bounce(graph, centred.whole, &stage.lights, mean, step.gathers));
    match step.sample.zip(mean) {
        Some((earlier, mut mean)) => {
            let light = stage.picture(graph, sample, shot, false);
            whole(refine(graph, &light, &mut mean, earlier, shot))
        }
        None if step.previews => whole(stage.picture(graph, sample, shot, false)),
        None => Vec::new(),
    }
}

fn refine(graph: &mut Graph, sample: &Image, mean: &mut Image, earlier: u32, shot: &Shot) -> Image {
    let (before, weight) = ((earlier > 0).then_some(&*mean), 1.0 / (earlier + 1) as f32);
    let next =
        accumulate(graph, before, sample, Region::whole(shot.size), [1.0 - weight, weight], shot)
            .light;
    graph.copy("accumulate", (&next, UVec2::ZERO), (mean, UVec2::ZERO), shot.size);
    next
}
