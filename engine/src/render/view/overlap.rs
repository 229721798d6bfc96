//! Counts how deeply things lie over each other on the screen.

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};

use super::camera::Camera;
use crate::bounds::Aabb;
use crate::scene::{Kind, Scene};

/// The cells on each side of the picture.
const CELLS: usize = 48;

pub struct OverlapGrid<'a> {
    camera: &'a Camera,
    /// The margin around each item, in pixels.
    margin: f32,
    heights: [[usize; CELLS]; CELLS],
}

impl<'a> OverlapGrid<'a> {
    pub fn new(camera: &'a Camera, margin: f32) -> Self {
        Self { camera, margin, heights: [[0; CELLS]; CELLS] }
    }

    /// Replaces the height of each cell that `bounds` covers, and gives the greatest of them before.
    fn update(&mut self, bounds: Aabb, change: impl Fn(usize) -> usize) -> usize {
        // A camera that does not cull stands for all cameras, and one of them sees any two things overlap.
        let rect = if self.camera.culls { self.camera.box_rect(bounds) } else { Vec4::ZERO };
        let [first, last] =
            [rect.xy() - self.margin, rect.zw() + self.margin].map(|pixel: Vec2| {
                let cell = pixel / self.camera.size.as_vec2() * CELLS as f32;
                cell.as_uvec2().min(UVec2::splat(CELLS as u32 - 1)).as_usizevec2()
            });
        let rows = self.heights[first.y..=last.y].iter_mut();
        let cells = rows.flat_map(|row| &mut row[first.x..=last.x]);
        cells.map(|cell| std::mem::replace(cell, change(*cell))).max().unwrap_or(0)
    }

    /// Gives a level, from 0, that is above those of all the earlier things that this one overlaps.
    pub fn stack(&mut self, bounds: Aabb) -> usize {
        let level = self.update(bounds, |height| height);
        self.update(bounds, |_| level + 1);
        level
    }

    /// Adds `count` surfaces, and gives the most that lay under any part of them.
    pub fn add(&mut self, bounds: Aabb, count: usize) -> usize {
        self.update(bounds, |height| height + count)
    }
}

/// A convex mesh never covers one of its own front faces with another.
pub fn is_convex(scene: &Scene, draw: usize) -> bool {
    use Kind::*;
    let kind = scene.nodes.kind[scene.draws.node[draw] as usize];
    matches!(kind, Plane | Box | Sphere | Capsule | Cylinder)
}
