//! The passes over a view's marked draws: the selection's outline, and picking.

use glam::{UVec2, Vec4};

use super::mesh_draws::as_material_says;
use super::skinning::Skinned;
use crate::asset::REFERENCE_HEIGHT;
use crate::gpu::{Blend, Format};
use crate::graph::{Graph, Image};
use crate::render::passes::Viewport;
use crate::shader::shared_struct;

/// In pixels of a picture 1080 high.
const OUTLINE_WIDTH: f32 = 2.5;

shared_struct! {
    struct SelectionParams {
        width: i32,
    }
}

/// Draws a line around what shows of the marked draws, and a faint one around what is hidden.
pub fn outline_selection<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    skinned: &Skinned,
    picture: &mut Image,
) {
    let Some([first, end]) = view.rect_around(view.draws.marked_bounds) else { return };
    let size = view.region.size;
    let width = (OUTLINE_WIDTH * size.y as f32 / REFERENCE_HEIGHT).round().max(2.0) as u32;
    let surfaces =
        &view.draws.opaque[..view.draws.opaque.partition_point(|batch| !batch.key.is_hull)];
    let [marked, nearest] = [&view.draws.marked[..], surfaces].map(|batches| {
        let mut depth = graph.cleared_image("selection", Format::Depth, size, Vec4::ZERO);
        let pass = Viewport { smooth: false, ..view }
            .mesh_inputs(graph.pass("selection"), skinned)
            .define("DEPTH_ONLY", true)
            .depth_target(&mut depth)
            .within(first, end);
        view.frame.meshes.draw_all(pass, "geometry/shadow.frag", batches, as_material_says);
        depth
    });
    graph
        .fullscreen("selection", "post/selection.frag")
        .params(SelectionParams { width: width as i32 })
        .sample("marked_depth", &marked)
        .sample("nearest_depth", &nearest)
        .target(picture, Blend::Over)
        .within(first.saturating_sub(UVec2::splat(width)), (end + width).min(size))
        .draw();
}

/// The nearest marked surface in a view of one pixel. `geometry/pick.frag` says what the images hold.
pub fn pick<'a>(graph: &mut Graph<'a>, view: Viewport<'a>, skinned: &Skinned) -> [Image; 2] {
    let mut image = |name, format| graph.cleared_image(name, format, view.region.size, Vec4::ZERO);
    let [mut surface, mut rows] =
        ["picked surface", "picked rows"].map(|name| image(name, Format::Rgba32Float));
    let mut depth = image("picked depth", Format::Depth);
    let pass = Viewport { smooth: false, ..view }
        .mesh_inputs(graph.pass("pick"), skinned)
        .target(&mut surface, Blend::Replace)
        .target(&mut rows, Blend::Replace)
        .depth_target(&mut depth);
    view.frame.meshes.draw_all(pass, "geometry/pick.frag", &view.draws.marked, as_material_says);
    [surface, rows]
}
