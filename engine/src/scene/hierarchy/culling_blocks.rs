//! A box around each block of rows, so that culling skips most of a large scene. Objects that are
//! made together tend to stand together; where they do not, the boxes only fail to help.

use crate::bounds::Aabb;

const ROWS_PER_BLOCK: usize = 32;
/// A box only grows as its rows move, so some are fitted again after each update.
const REFITTED_AT_ONCE: usize = 16;

#[derive(Default)]
pub struct Blocks {
    boxes: Vec<Aabb>,
    next_to_refit: usize,
}

impl Blocks {
    pub fn cover(&mut self, row: usize, bounds: Aabb) {
        let block = row / ROWS_PER_BLOCK;
        if block >= self.boxes.len() {
            self.boxes.resize(block + 1, Aabb::EMPTY);
        }
        self.boxes[block] = self.boxes[block].union(bounds);
    }

    pub fn refit_some(&mut self, bounds: &[Aabb]) {
        for _ in 0..REFITTED_AT_ONCE.min(self.boxes.len()) {
            self.next_to_refit = (self.next_to_refit + 1) % self.boxes.len();
            let rows = bounds[self.next_to_refit * ROWS_PER_BLOCK..].iter().take(ROWS_PER_BLOCK);
            self.boxes[self.next_to_refit] = rows.copied().fold(Aabb::EMPTY, Aabb::union);
        }
    }

    /// The rows whose bounds pass a test, in order. What passes for a box must for any around it.
    pub fn rows(
        &self,
        bounds: &[Aabb],
        test: impl Fn(Aabb) -> bool + Copy,
    ) -> impl Iterator<Item = usize> {
        let passes = move |bounds: Aabb| !bounds.is_empty() && test(bounds);
        let blocks = self.boxes.iter().enumerate().filter(move |block| passes(*block.1));
        blocks
            .flat_map(|(block, _)| {
                block * ROWS_PER_BLOCK..bounds.len().min((block + 1) * ROWS_PER_BLOCK)
            })
            .filter(move |&row| passes(bounds[row]))
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    proptest::proptest! {
        #[test]
        fn blocks_find_what_a_plain_search_does(
            moves in proptest::collection::vec((0..700usize, -9.0..9.0f32), 0..900), limit in -9.0..9.0f32,
        ) {
            let (mut blocks, mut bounds) = (Blocks::default(), vec![Aabb::EMPTY; 700]);
            for (row, x) in moves {
                bounds[row] = Aabb::around([Vec3::splat(x)]);
                blocks.cover(row, bounds[row]);
                if row % 9 == 0 {
                    blocks.refit_some(&bounds);
                }
            }
            let test = |bounds: Aabb| bounds.max.x > limit;
            assert!(blocks.rows(&bounds, test).eq((0..700).filter(|&row| test(bounds[row]))));
        }
    }
}
