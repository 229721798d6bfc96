//! One layer of glass. It joins the G-buffer after the ink, so it bends the lines behind it, and
//! then gets lines of its own by the same passes.

use glam::UVec2;

use super::{Occluders, Transparency};
use crate::gpu::{Blend, Cull, DepthTest, Sampling};
use crate::graph::{Graph, Image, Pass};
use crate::render::passes::geometry::gbuffer::GBuffer;
use crate::render::passes::geometry::mesh_draws::Sides;
use crate::render::passes::geometry::skinning::Skinned;
use crate::render::passes::lighting::forward::Forward;
use crate::render::passes::outline::InkedImage;
use crate::render::passes::raytrace::bands::in_bands;
use crate::render::passes::{FILTERED, LIGHT_FORMAT, TILED, Viewport};
use crate::render::shader_constants::SURROUNDINGS_WIDTH;
use crate::render::view::batches::Batch;
use crate::render::view::draw_lists::GlassLayer;
use crate::shader::shared_struct;

/// The backdrop has this many cells from the picture's top to its bottom.
const BACKDROP_ROWS: u32 = 36;

shared_struct! {
    struct GlassParams {
        /// The distance of the layer's nearest point.
        nearest: f32,
        /// No way through it is longer.
        longest: f32,
        /// The side of a backdrop cell and the radius of the widest line, in pixels.
        cell: f32,
        ink_reach: f32,
    }
}

fn is_solid(batch: &Batch) -> bool {
    batch.mesh.closed && batch.mesh.shadow_caps.is_empty()
}

/// The faces by which a ray enters a wall, those by which it leaves a solid one, and those that end any.
const ENTRIES: Sides = |batch, _| if is_solid(batch) { &[Cull::Back] } else { &[Cull::None] };
const EXITS: Sides = |batch, _| if is_solid(batch) { &[Cull::Front] } else { &[] };
const WALL_ENDS: Sides = |batch, _| if is_solid(batch) { &[Cull::Front] } else { &[Cull::None] };

pub struct Glass<'a> {
    layer: &'a GlassLayer<'a>,
    /// The pixels that it may cover, as two corners.
    pub rect: [UVec2; 2],
    pub earlier_depth: Image,
    near_wall: Option<GBuffer>,
    exits: GBuffer,
}

fn peel<'g, 'a>(pass: Pass<'g, 'a>, near_wall: &Option<GBuffer>) -> Pass<'g, 'a> {
    pass.with_some(near_wall.as_ref(), |pass, wall| {
        pass.define("PEELED", true).sample("near_wall", &wall.depth)
    })
}

impl<'a> Glass<'a> {
    /// Draws the layer into the G-buffer, and its far sides apart.
    pub fn draw(
        graph: &mut Graph<'a>,
        view: Viewport<'a>,
        skinned: &Skinned,
        layer: &'a GlassLayer<'a>,
        gbuffer: &mut GBuffer,
    ) -> Self {
        let draw = |graph: &mut Graph<'a>, into: &mut GBuffer, near_wall, sides| {
            let pass = peel(into.pass(graph, view, skinned), near_wall);
            view.frame.meshes.draw_all(pass, "geometry/gbuffer.frag", &layer.batches, sides);
        };
        let near_wall = layer.is_far_walls.then(|| {
            let mut wall = GBuffer::bare(graph, view.region.size);
            draw(graph, &mut wall, &None, WALL_ENDS);
            wall
        });
        let mut exits = GBuffer::bare(graph, view.region.size);
        draw(graph, &mut exits, &near_wall, EXITS);
        let earlier_depth = graph.duplicate("glass", "earlier depth", &gbuffer.depth);
        draw(graph, gbuffer, &near_wall, ENTRIES);
        gbuffer.classify(graph, view);
        let rect = view.rect_around(layer.bounds).unwrap_or_default();
        Self { layer, rect, earlier_depth, near_wall, exits }
    }

    /// Lights the layer, over what it shows of `lit` and of what is blended behind it.
    pub fn refract(
        &self,
        graph: &mut Graph<'a>,
        forward: &Forward<'_, 'a>,
        transparency: &Transparency<'a>,
        image: &mut InkedImage,
    ) {
        let (view, frame, bounds) = (forward.view, forward.view.frame, self.layer.bounds);
        let (lines, lit) = (image.lines.as_ref(), &mut image.light);
        let (camera, cell) = (&view.camera, view.camera.size.y.div_ceil(BACKDROP_ROWS));
        let distances = bounds.corners().map(|corner| camera.view_space(corner).z);
        let params = GlassParams {
            nearest: distances.into_iter().fold(f32::MAX, f32::min).max(camera.near),
            longest: 2.0 * bounds.half_size().length(),
            cell: cell as f32,
            ink_reach: frame.features.ink.radius(camera.size.y),
        };
        let cells = view.region.size.map(|side| side.div_ceil(cell));
        let mut backdrop = graph.image("backdrop", LIGHT_FORMAT, cells);
        graph
            .fullscreen("glass", "transparency/backdrop.frag")
            .params(params)
            .data("view", view.uniforms)
            .sample("earlier_depth", &self.earlier_depth)
            .overwrite(&mut backdrop)
            .draw();
        let mut behind = graph.duplicate("glass", "behind glass", lit);
        let occluders = Occluders {
            depth: &self.earlier_depth,
            lines,
            glass: Some(&forward.gbuffer.depth),
            behind: None,
        };
        transparency.draw(graph, forward, occluders, &mut behind, None);
        let mut surroundings =
            graph.image("surroundings", LIGHT_FORMAT, UVec2::new(SURROUNDINGS_WIDTH, 1));
        graph
            .fullscreen("glass", "transparency/surroundings.frag")
            .params(params)
            .data("view", view.uniforms)
            .sample("earlier_depth", &self.earlier_depth)
            .sample("behind", &behind)
            .overwrite(&mut surroundings)
            .draw();
        in_bands(graph, view.region.size, view.raster_shadow_rays(), |graph, [first, end]| {
            let pass = peel(forward.inputs(graph.pass("glass")), &self.near_wall)
                .define("REFRACTING", true)
                .params(params)
                .sample_with("behind", &behind, FILTERED)
                .sample_with("backdrop", &backdrop, FILTERED)
                .sample_with("surroundings", &surroundings, Sampling::Texture(TILED))
                .sample("earlier_depth", &self.earlier_depth)
                .sample("exit_depth", &self.exits.depth)
                .sample("exit_geometry", &self.exits.geometry)
                .depth_test(&forward.gbuffer.depth, DepthTest::InFront)
                .target(lit, Blend::Replace)
                .within(first, end);
            frame.meshes.draw_all(pass, "lighting/forward.frag", &self.layer.batches, ENTRIES);
        });
    }
}
