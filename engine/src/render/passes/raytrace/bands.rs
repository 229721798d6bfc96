//! Cuts a pass that traces many rays into bands of rows, each a submission of its own, because a
//! system resets a GPU that spends seconds on one.

use glam::UVec2;

use crate::graph::Graph;
use crate::render::passes::Viewport;
use crate::render::shot::RayParts;

/// A GPU that traces 20 million rays a second stays within the two seconds that Windows allows.
const RAYS_PER_SUBMISSION: u64 = 1 << 24;
/// A toon surface tries each shadow ray twice.
pub const HARD_SHADOW_RAYS: u64 = 2;
/// An estimate: the seven rays that every point traces, and the rest that a penumbra adds.
const SOFT_SHADOW_RAYS: u64 = 24;
/// Bands start on this grid, which suits workgroups and the quads of derivatives.
const GRID: u32 = 8;

impl Viewport<'_> {
    /// About how many shadow rays light one point, if every light reaches it.
    pub fn shadow_rays(&self) -> u64 {
        let rays = |size: f32| if size > 0.0 { SOFT_SHADOW_RAYS } else { HARD_SHADOW_RAYS };
        self.casting_lights().map(rays).sum()
    }

    /// The size of each light that casts shadows.
    pub fn casting_lights(&self) -> impl Iterator<Item = f32> {
        self.lights.rows.iter().map(|light| light.size).filter(|&size| size >= 0.0)
    }

    /// The same for a rasterised surface, which traces none while there are shadow maps.
    pub fn raster_shadow_rays(&self) -> u64 {
        if self.target.rays.contains(RayParts::SHADOWS) { self.shadow_rays() } else { 0 }
    }
}

/// Has `add` add a pass for each band, given by two corners. Without many rays there is one band.
pub fn in_bands<'a>(
    graph: &mut Graph<'a>,
    size: UVec2,
    rays_per_pixel: u64,
    mut add: impl FnMut(&mut Graph<'a>, [UVec2; 2]),
) {
    let rows = RAYS_PER_SUBMISSION.checked_div(rays_per_pixel * u64::from(size.x));
    let rows = rows.map_or(size.y, |rows| (rows as u32 / GRID).max(1) * GRID);
    for top in (0..size.y).step_by(rows as usize) {
        if rows < size.y {
            graph.split_submission();
        }
        add(graph, [UVec2::new(0, top), size.with_y((top + rows).min(size.y))]);
    }
}
