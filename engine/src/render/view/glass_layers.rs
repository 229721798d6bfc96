//! Sorts glass into layers, so that each piece is drawn after all that it shows.

use super::camera::Camera;
use super::overlap::{OverlapGrid, is_convex};
use crate::scene::Scene;

/// Where more pieces than this lie over each other, the nearest hides those that are left over.
const MAX_GLASS_LAYERS: usize = 6;

/// The layers from back to front, each with whether it holds far walls and with its draws.
pub fn layers(scene: &Scene, camera: &Camera, mut draws: Vec<usize>) -> Vec<(bool, Vec<usize>)> {
    if draws.is_empty() {
        return Vec::new();
    }
    let distance = |draw: usize| camera.view_space(scene.draws.bounds[draw].center().into()).z;
    draws.sort_by(|&a, &b| distance(b).total_cmp(&distance(a)));
    let (mut grid, mut levels) =
        (OverlapGrid::new(camera, 0.0), vec![Vec::new(); MAX_GLASS_LAYERS]);
    for draw in draws {
        levels[grid.stack(scene.draws.bounds[draw]).min(MAX_GLASS_LAYERS - 1)].push(draw);
    }
    let may_hide_itself = |&draw: &usize| !is_convex(scene, draw);
    let walls = |all: Vec<usize>| {
        [(true, all.iter().copied().filter(may_hide_itself).collect()), (false, all)]
    };
    levels.into_iter().flat_map(walls).filter(|layer| !layer.1.is_empty()).collect()
}
