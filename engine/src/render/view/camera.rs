//! A viewpoint and a picture's size, as matrices and as regions of space.

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};

use super::aperture::Aperture;
use super::tiles::Region;
use crate::bounds::{Aabb, Frustum, clip_faces};
use crate::render::shader_types::ViewUniforms;
use crate::scene::Viewpoint;

const ORTHOGRAPHIC_FAR: f32 = 2000.0;

#[derive(Clone, Copy)]
pub struct Camera {
    pub size: UVec2,
    pub near: f32,
    pub focus: f32,
    pub eye: Vec3,
    /// Right, down and forward.
    pub axes: [Vec3; 3],
    /// A pixel is x + y * distance metres wide. One of the two is zero.
    pub(super) pixel_size: Vec2,
    /// Clip z is x * distance + y.
    pub(super) depth: Vec2,
    /// False has its frustum hold everything, so that a frame declares every pipeline of the scene.
    pub culls: bool,
    pub aperture: Aperture,
}

impl Camera {
    pub fn new(viewpoint: &Viewpoint, size: UVec2) -> Self {
        let (lens, height) = (viewpoint.lens, size.y as f32);
        let (near, far) = (lens.near, lens.far.map(|far| far.max(lens.near * 1.001)));
        let per_distance = Vec2::new(0.0, 2.0 * (lens.fov.to_radians() / 2.0).tan() / height);
        let (pixel_size, depth) = match (lens.ortho, far) {
            (None, None) => (per_distance, Vec2::new(0.0, near)),
            (None, Some(far)) => (per_distance, Vec2::new(-1.0, far) * near / (far - near)),
            (Some(ortho), far) => {
                let far = far.unwrap_or(near + ORTHOGRAPHIC_FAR.max(2.0 * viewpoint.focus));
                (Vec2::new(ortho / height, 0.0), Vec2::new(-1.0, far) / (far - near))
            }
        };
        let axes = [Vec3::X, Vec3::NEG_Y, Vec3::NEG_Z].map(|axis| viewpoint.rotation * axis);
        Self {
            size,
            near,
            focus: viewpoint.focus,
            eye: viewpoint.eye,
            axes,
            pixel_size,
            depth,
            culls: true,
            aperture: Aperture::default(),
        }
    }

    /// A square perspective view for a lamp's shadow map. `slope` is the tangent of half its angle.
    pub fn for_lamp(eye: Vec3, forward: Vec3, slope: f32, range: f32, size: u32) -> Self {
        let (right, near) = (forward.any_orthonormal_vector(), range / 500.0);
        Self {
            size: UVec2::splat(size),
            near,
            focus: range,
            eye,
            axes: [right, forward.cross(right), forward],
            pixel_size: Vec2::new(0.0, 2.0 * slope / size as f32),
            depth: Vec2::new(-1.0, range) * near / (range - near),
            culls: true,
            aperture: Aperture::default(),
        }
    }

    /// One face of a probe, by the index that `lighting/reflection.glsl` gives it. It takes in a pixel
    /// more than its share all round, for the filter.
    pub fn for_probe(eye: Vec3, face: usize, near: f32, size: u32) -> Self {
        let forward = Vec3::AXES[face % 3] * if face < 3 { 1.0 } else { -1.0 };
        let right = Vec3::AXES[(face + 1) % 3];
        Self {
            size: UVec2::splat(size),
            near,
            focus: near,
            eye,
            axes: [right, forward.cross(right), forward],
            pixel_size: Vec2::new(0.0, 2.0 / (size - 2) as f32),
            depth: Vec2::new(0.0, near),
            culls: true,
            aperture: Aperture::default(),
        }
    }

    /// What sees the image in a mirror, flipped from left to right, with pixels `coarseness` times as wide.
    pub fn mirrored(&self, plane: Vec4, coarseness: u32) -> Self {
        let normal = plane.truncate();
        let [right, down, forward] = self.axes.map(|axis| axis.reflect(normal));
        Self {
            size: self.size.map(|side| side.div_ceil(coarseness)),
            eye: self.eye - 2.0 * plane.dot(self.eye.extend(1.0)) * normal,
            axes: [-right, down, forward],
            pixel_size: self.pixel_size * coarseness as f32,
            ..*self
        }
    }

    pub fn is_perspective(&self) -> bool {
        self.pixel_size.y > 0.0
    }

    pub fn pixel_size_at(&self, distance: f32) -> f32 {
        self.pixel_size.x + self.pixel_size.y * distance
    }

    /// What is `z` ahead has its sideways offset multiplied by 1 + a * z + b. With all of `amount`,
    /// it then lands on the screen as if it were as far away as `pivot`.
    pub fn flattening(&self, pivot: Vec3, amount: f32) -> [f32; 2] {
        let distance = self.view_space(pivot).z;
        if self.is_perspective() && distance > self.near {
            [amount / distance, -amount]
        } else {
            [0.0; 2]
        }
    }

    /// Not of unit length.
    pub fn line_of_sight(&self, point: Vec3) -> Vec3 {
        if self.is_perspective() { point - self.eye } else { self.axes[2] }
    }

    /// Along its right, down and forward.
    pub fn view_space(&self, point: Vec3) -> Vec3 {
        self.axes.map(|axis| axis.dot(point - self.eye)).into()
    }

    pub fn depth_at(&self, distance: f32) -> f32 {
        let distance = distance.max(self.near);
        ((self.depth.x * distance + self.depth.y)
            / if self.is_perspective() { distance } else { 1.0 })
        .clamp(0.0, 1.0)
    }

    /// `jitter` moves the picture, in pixels.
    pub fn world_to_clip(&self, jitter: Vec2) -> Mat4 {
        let [x, y, z] = self.axes.map(|axis| axis.extend(-axis.dot(self.eye)));
        let w = if self.is_perspective() { z } else { Vec4::W };
        let per_pixel = 2.0 / self.size.as_vec2();
        let (scale, shift) = (per_pixel / self.pixel_size.element_sum(), per_pixel * jitter);
        let depth = z * self.depth.x + Vec4::W * self.depth.y;
        Mat4::from_cols(x * scale.x + w * shift.x, y * scale.y + w * shift.y, depth, w).transpose()
    }

    /// Into the space in which it looks down -Z, with +Y up.
    pub fn world_to_view(&self) -> Mat4 {
        let [x, y, z] = self.axes.map(|axis| axis.extend(-axis.dot(self.eye)));
        Mat4::from_cols(x, -y, -z, Vec4::W).transpose()
    }

    pub fn view_to_clip(&self) -> Mat4 {
        Self { eye: Vec3::ZERO, axes: [Vec3::X, Vec3::NEG_Y, Vec3::NEG_Z], ..*self }
            .world_to_clip(Vec2::ZERO)
    }

    /// The furthest that a sample moves the picture, in pixels.
    fn margin(&self) -> f32 {
        1.0 + self.lens_shift(Vec2::X * self.aperture.radius).x
    }

    /// How far the picture must move, in pixels, to keep the focal plane in place when the eye moves.
    pub fn lens_shift(&self, offset: Vec2) -> Vec2 {
        offset / self.pixel_size_at(self.aperture.focal_distance).max(f32::MIN_POSITIVE)
    }

    /// A camera that sees all that any sample does.
    fn padded(&self) -> Self {
        let size = self.size + 2 * self.margin().min(1e5).ceil() as u32;
        if self.aperture.radius == 0.0 {
            return Self { size, ..*self };
        }
        let back = 2.0 * self.aperture.radius / (self.pixel_size.y * size.min_element() as f32);
        Self {
            size,
            eye: self.eye - self.axes[2] * back,
            depth: Vec2::new(0.0, self.near),
            ..*self
        }
    }

    pub fn frustum(&self) -> Frustum {
        if !self.culls {
            return Frustum::everything();
        }
        Frustum::new(self.padded().world_to_clip(Vec2::ZERO))
    }

    pub fn view(&self, region: Region, jitter: Vec2) -> ViewUniforms {
        let Vec2 { x: slope, y: offset } = self.depth;
        let (size, corner) = (region.size.as_vec2(), region.corner.as_vec2());
        let on_lens = self.aperture.point(jitter);
        let eye = self.eye + self.axes[0] * on_lens.x + self.axes[1] * on_lens.y;
        let shift = (self.size.as_vec2() - size) / 2.0 - corner + jitter + self.lens_shift(on_lens);
        ViewUniforms {
            world_to_clip: Self { size: region.size, eye, ..*self }.world_to_clip(shift),
            depth_to_distance: match self.is_perspective() {
                true => Vec4::new(0.0, offset, 1.0, -slope),
                false => Vec4::new(1.0, -offset, 0.0, slope),
            },
            eye,
            right: self.axes[0],
            down: self.axes[1],
            forward: self.axes[2],
            center: size / 2.0 + shift,
            size,
            corner,
            picture_size: self.size.as_vec2(),
            pixel_size: self.pixel_size,
            ..ViewUniforms::default()
        }
    }

    /// The pixels that a sphere, given as by [`Self::view_space`], may cover: two corners.
    pub fn sphere_rect(&self, center: Vec3, radius: f32) -> Vec4 {
        let (across, z, radius) = (center.truncate(), center.z, radius + self.aperture.radius);
        let (low, high) = if !self.is_perspective() {
            ((across - radius) / self.pixel_size.x, (across + radius) / self.pixel_size.x)
        } else if z > radius * 1.001 {
            // The two tangents from the eye, in each axis.
            let clear = z * z - radius * radius;
            let spread = radius * (across * across + clear).map(f32::sqrt);
            (
                (across * z - spread) / (clear * self.pixel_size.y),
                (across * z + spread) / (clear * self.pixel_size.y),
            )
        } else {
            (Vec2::MIN, Vec2::MAX)
        };
        self.rect(low, high)
    }

    /// The pixels that a box may cover: two corners.
    pub fn box_rect(&self, bounds: Aabb) -> Vec4 {
        let grown =
            Aabb { min: bounds.min - self.aperture.radius, max: bounds.max + self.aperture.radius };
        let corners = grown.corners().map(|corner| self.view_space(corner));
        if corners.iter().any(|corner| corner.z < self.near) {
            return self.rect(Vec2::MIN, Vec2::MAX);
        }
        let covered = Aabb::around(corners.map(|corner| corner / self.pixel_size_at(corner.z)));
        self.rect(covered.min.truncate(), covered.max.truncate())
    }

    /// A rectangle of pixels from offsets about the picture's centre, with room for jitter.
    fn rect(&self, low: Vec2, high: Vec2) -> Vec4 {
        let size = self.size.as_vec2();
        let [low, high] = [low - self.margin(), high + self.margin()]
            .map(|corner| (corner + size / 2.0).max(Vec2::ZERO).min(size));
        Vec4::new(low.x.floor(), low.y.floor(), high.x.ceil(), high.y.ceil())
    }

    /// The corners of the part of a box that is in view between two distances.
    pub fn visible_part(&self, bounds: Aabb, [from, to]: [f32; 2]) -> Vec<Vec3> {
        let [right, down, forward] = self.axes;
        let half = self.padded().size.as_vec2() / 2.0;
        let slice = Aabb::around([(-half).extend(from), half.extend(to)]).corners().map(|corner| {
            self.eye
                + forward * corner.z
                + (right * corner.x + down * corner.y) * self.pixel_size_at(corner.z)
        });
        let mut slice_planes = self.frustum().planes;
        slice_planes[4] = forward.extend(-forward.dot(self.eye) - from);
        slice_planes[5] = -forward.extend(-forward.dot(self.eye) - to);
        let box_planes = Vec3::AXES.map(|axis| {
            [axis.extend(-axis.dot(bounds.min.into())), (-axis).extend(axis.dot(bounds.max.into()))]
        });
        [clip_faces(bounds.corners(), &slice_planes), clip_faces(slice, box_planes.as_flattened())]
            .concat()
    }

    /// The nearest and furthest distances at which a box is in view.
    pub fn visible_range(&self, bounds: Aabb) -> Option<[f32; 2]> {
        if bounds.is_empty() {
            return None;
        }
        let span =
            |points: &[Vec3]| Aabb::around(points.iter().map(|&point| self.view_space(point)));
        let furthest = span(&bounds.corners()).max.z.max(self.near) * 1.001;
        let seen = span(&self.visible_part(bounds, [self.near, furthest]));
        (!seen.is_empty())
            .then(|| [seen.min.z.max(self.near) * 0.999, seen.max.z.max(self.near) * 1.001])
    }
}
