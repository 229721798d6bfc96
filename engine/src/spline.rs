//! Cubic splines through points in space.

use glam::Vec3;

/// The point at `t` of a cubic Hermite segment, and the derivative there. For a Catmull-Rom spline,
/// each tangent is half the way from the point before to the point after.
pub fn hermite([from, to]: [Vec3; 2], [leaving, arriving]: [Vec3; 2], t: f32) -> (Vec3, Vec3) {
    let rest = 1.0 - t;
    let point = from.lerp(to, t * t * (3.0 - 2.0 * t)) + t * rest * (leaving * rest - arriving * t);
    let derivative = 6.0 * t * rest * (to - from)
        + rest * (1.0 - 3.0 * t) * leaving
        + t * (3.0 * t - 2.0) * arriving;
    (point, derivative)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_segment_reproduces_a_cubic() {
        let cubic = |t: f32| (Vec3::new(t, t * t, t * t * t), Vec3::new(1.0, 2.0 * t, 3.0 * t * t));
        let (start, end) = (cubic(0.0), cubic(1.0));
        for t in [0.0, 0.25, 0.5, 1.0] {
            assert_eq!(hermite([start.0, end.0], [start.1, end.1], t), cubic(t));
        }
    }
}
