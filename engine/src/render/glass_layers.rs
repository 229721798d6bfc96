//! Sorts glass into layers, so that each piece is drawn after all that it shows.

use glam::{UVec2, Vec4Swizzles};

use super::camera::Camera;
use crate::scene::{Kind, Scene};

/// Where more pieces than this lie over each other, the nearest hides those that are left over.
const MOST_DEEP: usize = 6;
/// Overlaps are looked for on a grid with this many cells a side.
const GRID: usize = 48;

/// From back to front: whether a layer is of far walls, and its draws.
pub fn layers(scene: &Scene, camera: &Camera, mut draws: Vec<usize>) -> Vec<(bool, Vec<usize>)> {
    if draws.is_empty() {
        return Vec::new();
    }
    let distance = |draw: usize| camera.view_space(scene.draws.bounds[draw].center().into()).z;
    draws.sort_by(|&a, &b| distance(b).total_cmp(&distance(a)));
    let (mut depths, mut levels) = ([[0; GRID]; GRID], vec![Vec::new(); MOST_DEEP]);
    for draw in draws {
        let rect = camera.box_rect(scene.draws.bounds[draw]);
        let [first, last] = [rect.xy(), rect.zw()].map(|pixel| {
            (pixel / camera.size.as_vec2() * GRID as f32)
                .as_uvec2()
                .min(UVec2::splat(GRID as u32 - 1))
        });
        let (columns, rows) =
            (first.x as usize..=last.x as usize, first.y as usize..=last.y as usize);
        let under = depths[rows.clone()].iter().flat_map(|row| &row[columns.clone()]).max();
        let level = under.map_or(0, |&deepest: &usize| deepest.min(MOST_DEEP - 1));
        depths[rows].iter_mut().for_each(|row| row[columns.clone()].fill(level + 1));
        levels[level].push(draw);
    }
    let may_hide_itself = |&draw: &usize| {
        use Kind::*;
        let kind = scene.nodes.kind[scene.draws.node[draw] as usize];
        !matches!(kind, Plane | Box | Sphere | Capsule | Cylinder)
    };
    let walls = |all: Vec<usize>| {
        [(true, all.iter().copied().filter(may_hide_itself).collect()), (false, all)]
    };
    levels.into_iter().flat_map(walls).filter(|layer| !layer.1.is_empty()).collect()
}
