//! A shadow map is kept from frame to frame in a grid of cells, so that a moving caster redraws only those under it.

use glam::{UVec2, Vec2, Vec3Swizzles};

use super::batches::Batch;
use crate::render::shader_types::ShadowMap;

const CELLS_ACROSS: u32 = 16;
pub const CELLS: usize = (CELLS_ACROSS * CELLS_ACROSS) as usize;

/// What a map is to hold.
pub struct MapContents {
    /// A hash of all that decides each cell's texels. None for a cell that may change at any time.
    pub cells: [Option<u64>; CELLS],
    pub static_casters: Option<StaticCasters>,
}

/// The first casters of a map, which have not moved and are kept in an atlas of their own.
pub struct StaticCasters {
    pub count: usize,
    /// As in [`MapContents`], for these casters alone.
    pub cells: [Option<u64>; CELLS],
}

/// A rectangle of cells, from `first` up to `end`.
#[derive(Clone, Copy, PartialEq)]
pub struct Cells {
    first: UVec2,
    end: UVec2,
}

impl Cells {
    pub const ALL: Self = Self { first: UVec2::ZERO, end: UVec2::splat(CELLS_ACROSS) };

    /// Those that a batch can draw to.
    pub fn under(map: &ShadowMap, batch: &Batch) -> Self {
        let corners = batch.bounds.corners().map(|corner| map.world_to_clip * corner.extend(1.0));
        if corners.iter().any(|corner| !corner.is_finite() || corner.w <= 0.0) {
            return Self::ALL;
        }
        let places = corners
            .map(|corner| (0.5 + 0.5 * corner.truncate().xy() / corner.w) * CELLS_ACROSS as f32);
        let [low, high] =
            [Vec2::min, Vec2::max].map(|pick| places.into_iter().fold(places[0], pick));
        // A texel, for the rounding of the cells' borders.
        let slack = CELLS_ACROSS as f32 / map.size.max(1.0);
        Self {
            first: (low - slack).as_uvec2().min(Self::ALL.end),
            end: (high + slack).ceil().as_uvec2().min(Self::ALL.end),
        }
    }

    /// The rectangle around a map's stale cells, if it has any.
    pub fn around_stale(is_current: &[bool]) -> Option<Self> {
        let stale = (0..).zip(is_current).filter(|cell| !cell.1);
        let cells = stale.map(|(index, _)| UVec2::new(index % CELLS_ACROSS, index / CELLS_ACROSS));
        cells
            .map(|first| Self { first, end: first + 1 })
            .reduce(|a, b| Self { first: a.first.min(b.first), end: a.end.max(b.end) })
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first.max(other.first).cmplt(self.end.min(other.end)).all()
    }

    pub fn indices(self) -> impl Iterator<Item = usize> {
        (self.first.y..self.end.y).flat_map(move |y| {
            (self.first.x..self.end.x).map(move |x| (y * CELLS_ACROSS + x) as usize)
        })
    }

    /// Their corner and their size in texels, in a map that is so many across.
    pub fn texels(self, side: u32) -> [UVec2; 2] {
        let [first, end] = [self.first, self.end].map(|cell| cell * side / CELLS_ACROSS);
        [first, end - first]
    }
}
