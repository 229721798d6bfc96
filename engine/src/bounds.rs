//! Boxes and frusta, for culling and for fitting shadows.

use glam::{Affine3A, BVec3A, Mat4, Vec3, Vec3A, Vec4};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Default for Aabb {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Aabb {
    pub const EMPTY: Self = Self { min: Vec3A::MAX, max: Vec3A::MIN };

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let point = |point: Vec3| Self { min: point.into(), max: point.into() };
        points.into_iter().map(point).fold(Self::EMPTY, Self::union)
    }

    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    pub fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The overlap of two boxes, which is empty if they do not touch.
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn center(self) -> Vec3A {
        self.min * 0.5 + self.max * 0.5
    }

    pub fn half_size(self) -> Vec3A {
        self.max * 0.5 - self.min * 0.5
    }

    /// Bits 0, 1 and 2 of a corner's index choose the far side in x, y and z.
    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|index| {
            let far = BVec3A::new(index & 1 != 0, index & 2 != 0, index & 4 != 0);
            Vec3A::select(far, self.max, self.min).into()
        })
    }

    pub fn transformed(self, transform: &Affine3A) -> Self {
        let center = transform.transform_point3a(self.center());
        let half_size = transform.matrix3.abs() * self.half_size();
        Self { min: center - half_size, max: center + half_size }
    }
}

#[derive(Clone, Copy)]
pub struct Frustum {
    /// The plane equations, each of which is positive inside the frustum.
    pub planes: [Vec4; 6],
    /// The side planes, and then the near and far planes, as matrix rows so that four are tested at
    /// once.
    rows: [Mat4; 2],
}

impl Frustum {
    pub fn new(world_to_clip: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| world_to_clip.row(row));
        let planes = [w + x, w - x, w + y, w - y, w - z, z];
        let rows = [[0, 1, 2, 3], [4, 5, 4, 5]].map(|four| {
            Mat4::from_cols_array_2d(&four.map(|plane| planes[plane].to_array())).transpose()
        });
        Self { planes, rows }
    }

    /// Every plane of it is positive everywhere.
    pub fn everything() -> Self {
        Self::new(Mat4::from_cols(
            Vec4::ZERO,
            Vec4::ZERO,
            Vec4::ZERO,
            Vec4::new(0.0, 0.0, 0.5, 1.0),
        ))
    }

    pub fn touches(&self, Aabb { min, max }: Aabb) -> bool {
        self.rows.iter().all(|rows| {
            let innermost =
                |axis: usize| (rows.col(axis) * min[axis]).max(rows.col(axis) * max[axis]);
            (innermost(0) + innermost(1) + innermost(2) + rows.w_axis).cmpge(Vec4::ZERO).all()
        })
    }
}

/// Clips the faces of a hexahedron, whose corners are ordered as in [`Aabb::corners`], and returns
/// the vertices inside `planes`. Only faces are clipped, so to intersect two solids, clip each
/// against the other.
pub fn clip_faces(corners: [Vec3; 8], planes: &[Vec4]) -> Vec<Vec3> {
    const FACES: [[usize; 4]; 6] =
        [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    let clipped = |face: [usize; 4]| {
        planes.iter().fold(face.map(|corner| corners[corner]).to_vec(), clip_polygon)
    };
    FACES.into_iter().flat_map(clipped).collect()
}

fn clip_polygon(polygon: Vec<Vec3>, plane: &Vec4) -> Vec<Vec3> {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [from_side, to_side] = [from, to].map(|point| plane.dot(point.extend(1.0)));
        if from_side >= 0.0 {
            kept.push(from);
        }
        if (from_side >= 0.0) != (to_side >= 0.0) {
            kept.push(from.lerp(to, from_side / (from_side - to_side)));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frustum_keeps_what_crosses_it_and_drops_what_is_outside() {
        let frustum = Frustum::new(Mat4::IDENTITY);
        let from_x = |x| Aabb::around([Vec3::new(x, 0.0, 0.5), Vec3::new(x + 1.0, 9.0, 0.5)]);
        assert_eq!(
            [-2.1, -1.9, 0.9, 1.1].map(|x| frustum.touches(from_x(x))),
            [false, true, true, false]
        );
    }

    #[test]
    fn clipping_a_box_leaves_the_part_inside() {
        let corners = Aabb::around([Vec3::splat(-2.0), Vec3::splat(2.0)]).corners();
        let kept = Aabb::around(clip_faces(corners, &[Vec4::new(1.0, 0.0, 0.0, -1.0)]));
        assert_eq!(kept, Aabb::around([Vec3::new(1.0, -2.0, -2.0), Vec3::splat(2.0)]));
    }
}
