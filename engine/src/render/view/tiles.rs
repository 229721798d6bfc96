//! Cuts a large picture into tiles, so that only one tile's intermediate images exist at a time.

use glam::UVec2;

use crate::render::Shot;

const MAX_UNTILED_PIXELS: u32 = 4096 * 4096;
/// A square of this side has its rays' paths within what every device can bind.
pub const MAX_TRACED_TILE: u32 = 1440;
const USUAL_SIDE: u32 = 2048;
/// Tiles start on this grid, so that light bins and the quads of derivatives lie as they would
/// in the whole picture.
const GRID: u32 = 16;

/// A rectangle of the picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Region {
    pub fn whole(size: UVec2) -> Self {
        Self { corner: UVec2::ZERO, size }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Tile {
    /// The tile with its margin, which is drawn only for passes to read. Its size is the same for every tile.
    pub drawn: Region,
    /// The part that goes into the picture. The kept parts of all tiles cover it exactly.
    pub kept: Region,
}

/// At least one. `margin` is how far away a pixel may be and still change another.
pub fn tiles(shot: &Shot, margin: u32) -> Vec<Tile> {
    let (size, margin) = (shot.size, margin.next_multiple_of(GRID));
    let side = shot.tile_side.unwrap_or(match size.element_product() {
        pixels if !shot.rays.is_empty() && pixels > MAX_TRACED_TILE.pow(2) => {
            MAX_TRACED_TILE.saturating_sub(2 * (margin + GRID)).max(16 * GRID)
        }
        pixels if pixels > MAX_UNTILED_PIXELS => USUAL_SIDE.max(8 * margin),
        _ => size.max_element(),
    });
    let step = size.map(|all| all.div_ceil(all.div_ceil(side)).next_multiple_of(GRID));
    // With the picture's remainder, a tile that is pushed in from the far edge stays on the grid.
    let drawn = (step + 2 * margin + size % GRID).min(size);
    let starts = |axis: usize| (0..size[axis]).step_by(step[axis] as usize);
    let corners = starts(1).flat_map(|y| starts(0).map(move |x| UVec2::new(x, y)));
    let tile = |corner: UVec2| Tile {
        drawn: Region {
            corner: corner.saturating_sub(UVec2::splat(margin)).min(size - drawn),
            size: drawn,
        },
        kept: Region { corner, size: step.min(size - corner) },
    };
    corners.map(tile).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Antialiasing;
    use crate::scene::Scene;

    fn shot(size: UVec2) -> Shot {
        Shot::new(Scene::new(1.0).viewpoint(), size, Antialiasing::Off)
    }

    #[test]
    fn a_4k_picture_is_one_tile_and_an_8k_one_is_several() {
        let count = |width, height| tiles(&shot(UVec2::new(width, height)), 100).len();
        assert_eq!([count(1, 1), count(3840, 2160), count(7680, 4320)], [1, 1, 12]);
    }

    proptest::proptest! {
        #[test]
        fn tiles_cover_the_picture_with_their_margins(
            width in 1..700u32, height in 1..700u32, side in 1..400u32, margin in 0..90u32,
        ) {
            let size = UVec2::new(width, height);
            let tiles = tiles(&Shot { tile_side: Some(side), ..shot(size) }, margin);
            let area: u32 = tiles.iter().map(|tile| tile.kept.size.element_product()).sum();
            assert_eq!(area, width * height);
            for &Tile { drawn, kept } in &tiles {
                assert_eq!((drawn.size, drawn.corner % GRID), (tiles[0].drawn.size, UVec2::ZERO));
                assert!(drawn.corner.cmple(kept.corner.saturating_sub(UVec2::splat(margin))).all());
                let end = drawn.corner + drawn.size;
                assert!(end.cmpge((kept.corner + kept.size + margin).min(size)).all());
                assert!(end.cmple(size).all());
            }
        }
    }
}
