//! The built-in shapes, at unit size wherever a scale can give the rest.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3};

use crate::asset::{Geometry, Mesh, Vertex};
use crate::diagnostic::Result;

/// All that decides a shape's mesh. Shapes with equal recipes share one, and so are instanced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Recipe {
    Plane,
    Box,
    Sphere {
        segments: u32,
    },
    /// `top` is the top's radius, for a bottom of radius 1. The height is 1.
    Cylinder {
        segments: u32,
        top: Ratio,
    },
    /// `shaft` is the length between the caps, for a radius of 1.
    Capsule {
        segments: u32,
        shaft: Ratio,
    },
    /// `tube` is the tube's radius, for a ring of radius 1.
    Torus {
        segments: u32,
        tube: Ratio,
    },
}

/// A float that can be hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ratio(u32);

impl Ratio {
    pub fn new(value: f32) -> Self {
        Self(value.to_bits())
    }

    fn get(self) -> f32 {
        f32::from_bits(self.0)
    }
}

impl Recipe {
    pub fn build(self) -> Result<Mesh> {
        let mut geometry = Geometry::default();
        let mut turn = |segments, profile: &[Ring]| lathe(&mut geometry, segments, profile);
        match self {
            Self::Plane => square(&mut geometry, Vec3::Y, Vec3::X, 0.0),
            Self::Box => {
                let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
                for (normal, right) in [(z, x), (x, -z), (-z, -x), (-x, z), (y, x), (-y, x)] {
                    square(&mut geometry, normal, right, 0.5);
                }
            }
            Self::Sphere { segments } => {
                turn(
                    segments,
                    &arc(Vec2::ZERO, 1.0, [FRAC_PI_2, -FRAC_PI_2], (segments / 2).max(2)),
                );
            }
            Self::Capsule { segments, shaft } => {
                let (center, rings) = (Vec2::Y * shaft.get() / 2.0, segments.div_ceil(4));
                let top = arc(center, 1.0, [FRAC_PI_2, 0.0], rings);
                turn(segments, &[top, arc(-center, 1.0, [0.0, -FRAC_PI_2], rings)].concat());
            }
            Self::Torus { segments, tube } => {
                turn(segments, &arc(Vec2::X, tube.get(), [PI, -PI], (segments / 2).max(3)));
            }
            Self::Cylinder { segments, top } => {
                let corners =
                    [(0.0, 0.5), (top.get(), 0.5), (1.0, -0.5), (0.0, -0.5)].map(Vec2::from);
                for side in corners.windows(2).filter(|side| side[0] != side[1]) {
                    let normal = (side[1] - side[0]).perp().normalize();
                    turn(segments, &[side[0], side[1]].map(|point| Ring { point, normal }));
                }
            }
        }
        Mesh::new(geometry, self != Self::Plane)
    }
}

/// A point of a profile: `x` out from the axis and `y` up it.
#[derive(Clone, Copy)]
struct Ring {
    point: Vec2,
    normal: Vec2,
}

/// A direction whose zeros are exact, so that poles and seams close.
fn direction(angle: f32) -> Vec2 {
    Vec2::from_angle(angle).map(|part| if part.abs() < 1e-6 { 0.0 } else { part })
}

fn arc(center: Vec2, radius: f32, [from, to]: [f32; 2], steps: u32) -> Vec<Ring> {
    let ring = |step| {
        let normal = direction(from + (to - from) * step as f32 / steps as f32);
        Ring { point: center + normal * radius, normal }
    };
    (0..=steps).map(ring).collect()
}

/// Turns a profile, given from the top down, around Y. The seam is at the back.
fn lathe(geometry: &mut Geometry, segments: u32, profile: &[Ring]) {
    let first = geometry.positions.len() as u32;
    let lengths: Vec<f32> =
        profile.windows(2).map(|pair| pair[0].point.distance(pair[1].point)).collect();
    let (total, mut travelled) = (lengths.iter().sum::<f32>(), 0.0);
    for (ring, length) in profile.iter().zip(lengths.iter().chain(&[0.0])) {
        for segment in 0..=segments {
            let u = segment as f32 / segments as f32;
            let around = -direction(u * TAU);
            let spin = |flat: Vec2| Vec3::new(flat.x * around.y, flat.y, flat.x * around.x);
            geometry.positions.push(spin(ring.point));
            geometry.vertices.push(Vertex {
                normal: spin(ring.normal),
                tangent: [around.x, 0.0, -around.y, 1.0],
                uvs: [[u, travelled / total]; 2],
                ..Vertex::default()
            });
        }
        travelled += length;
    }
    for (row, pair) in (0..).zip(profile.windows(2)) {
        for segment in 0..segments {
            let upper = first + row * (segments + 1) + segment;
            let lower = upper + segments + 1;
            if pair[1].point.x != 0.0 {
                geometry.triangles.push([upper, lower, lower + 1]);
            }
            if pair[0].point.x != 0.0 {
                geometry.triangles.push([upper, lower + 1, upper + 1]);
            }
        }
    }
}

fn square(geometry: &mut Geometry, normal: Vec3, right: Vec3, distance: f32) {
    let (first, down) = (geometry.positions.len() as u32, right.cross(normal));
    for [u, v] in [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]] {
        geometry.positions.push(normal * distance + right * (u - 0.5) + down * (v - 0.5));
        let tangent = right.extend(1.0).into();
        geometry.vertices.push(Vertex { normal, tangent, uvs: [[u, v]; 2], ..Vertex::default() });
    }
    geometry.triangles.extend([[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|i| first + i)));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_closed(geometry: &Geometry) -> bool {
        let mesh = &Mesh::together(vec![(geometry.clone(), true)]).unwrap()[0];
        mesh.closed && mesh.shadow_caps.is_empty()
    }

    #[test]
    fn solids_are_closed_and_hold_their_volume_and_face_outwards() {
        let (segments, half) = (256, Ratio::new(0.5));
        for (recipe, expected) in [
            (Recipe::Box, 1.0),
            (Recipe::Sphere { segments }, 4.0 / 3.0 * PI),
            (Recipe::Cylinder { segments, top: Ratio::new(1.0) }, PI),
            (Recipe::Cylinder { segments, top: Ratio::new(0.0) }, PI / 3.0),
            (Recipe::Capsule { segments, shaft: half }, (4.0 / 3.0 + 0.5) * PI),
            (Recipe::Torus { segments, tube: half }, PI * PI / 2.0),
        ] {
            let geometry = recipe.build().unwrap().geometry;
            assert!(is_closed(&geometry), "{recipe:?}");
            let mut volume = 0.0;
            for triangle in &geometry.triangles {
                let [a, b, c] = triangle.map(|index| geometry.positions[index as usize]);
                let normal = geometry.vertices[triangle[0] as usize].normal;
                assert!((b - a).cross(c - a).normalize().dot(normal) > 0.99, "{recipe:?}");
                volume += a.dot(b.cross(c)) / 6.0;
            }
            assert!((volume / expected - 1.0).abs() < 0.005, "{recipe:?}: {volume}");
        }
        assert!(!is_closed(&Recipe::Plane.build().unwrap().geometry));
    }
}
