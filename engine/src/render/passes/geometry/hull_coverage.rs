//! Multisampled coverage of the hulls, for the slivers of them that fall between the G-buffer's pixels.

use glam::UVec2;

use super::mesh_draws::as_material_says;
use super::skinning::Skinned;
use crate::bounds::Aabb;
use crate::gpu::{Blend, Format};
use crate::graph::{Graph, Image, Pass};
use crate::render::passes::Viewport;
use crate::render::view::batches::Batch;

/// A batch's bounds leave its hulls out. A hull that is wider than this needs no extra samples.
const MARGIN: u32 = 8;

#[derive(Clone)]
pub struct HullCoverage {
    is_hull: Image,
    depth: Image,
    /// The two corners between which the images are drawn.
    rect: [UVec2; 2],
}

impl HullCoverage {
    /// None if no hull is in view. The graph drops the pass if nothing reads it.
    pub fn draw<'a>(
        graph: &mut Graph<'a>,
        view: Viewport<'a>,
        skinned: &Skinned,
        hull_mask: Option<&Image>,
    ) -> Option<Self> {
        let (batches, size) = (&view.draws.opaque, view.region.size);
        let hulls = batches.iter().filter(|batch| batch.key.is_hull).map(|batch| batch.bounds);
        let [first, end] = view.rect_around(hulls.fold(Aabb::EMPTY, Aabb::union))?;
        let [first, end] = [first.saturating_sub(UVec2::splat(MARGIN)), (end + MARGIN).min(size)];
        let overlaps = move |batch: &&Batch| {
            let own = view.rect_around(batch.bounds).unwrap_or_default();
            batch.key.is_hull || own[0].cmple(end).all() && own[1].cmpge(first).all()
        };
        let mut is_hull = graph.multisampled_image("hull coverage", Format::R8, size);
        let mut depth = graph.multisampled_image("hull depth", Format::Depth, size);
        let pass = Viewport { smooth: false, ..view }
            .mesh_inputs(graph.pass("hull_coverage"), skinned)
            .define("DEPTH_ONLY", true)
            .with_some(hull_mask, |pass, image| pass.sample("hull_mask", image))
            .target(&mut is_hull, Blend::Replace)
            .depth_target(&mut depth)
            .within(first, end);
        let meshes = &view.frame.meshes;
        meshes.declare(pass, "hulls/coverage.frag", batches.iter()).record(move |recorder| {
            meshes.draw(recorder, batches.iter().filter(overlaps), as_material_says)
        });
        Some(Self { is_hull, depth, rect: [first, end] })
    }

    pub fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.sample("sample_is_hull", &self.is_hull)
            .sample("sample_depth", &self.depth)
            .within(self.rect[0], self.rect[1])
    }
}
