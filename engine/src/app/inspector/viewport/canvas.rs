//! Where the picture is on the screen, and the drawing of lines in its world.

use egui::{Color32, Painter, Pos2, Rect, Stroke, Vec2};
use glam::{UVec2, Vec3};

use crate::scene::{Ray, Viewpoint};
use crate::script::PickRequest;

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0));
const CIRCLE_SEGMENTS: usize = 64;

/// The window's pixels that the picture fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureArea {
    pub corner: UVec2,
    pub size: UVec2,
}

impl PictureArea {
    /// The largest area in `room` that has an aspect ratio, or else all of it.
    pub fn fitted(room: Rect, aspect: Option<f32>) -> Self {
        let (first, end) = (room.min.ceil(), room.max.floor());
        let all = glam::vec2(end.x - first.x, end.y - first.y).max(glam::Vec2::ONE);
        let size = aspect
            .map_or(all, |aspect| all.min(glam::vec2(all.y * aspect, all.x / aspect)).round());
        let corner = glam::vec2(first.x, first.y) + (all - size) / 2.0;
        Self { corner: corner.as_uvec2(), size: size.as_uvec2().max(UVec2::ONE) }
    }

    pub fn aspect(self) -> f32 {
        self.size.x as f32 / self.size.y as f32
    }

    pub fn in_points(self, pixels_per_point: f32) -> Rect {
        let [corner, size] = [self.corner, self.size]
            .map(|pixels| Vec2::from(pixels.as_vec2().to_array()) / pixels_per_point);
        Rect::from_min_size(corner.to_pos2(), size)
    }
}

pub struct Canvas {
    /// The whole picture. When that is magnified, it reaches past the painter's clip.
    pub rect: Rect,
    pub painter: Painter,
    pub view: Viewpoint,
}

impl Canvas {
    /// From 0 at the picture's top left to 1 at its bottom right.
    pub fn place_at(&self, point: Pos2) -> glam::Vec2 {
        <[f32; 2]>::from((point - self.rect.min) / self.rect.size()).into()
    }

    pub fn request_at(&self, point: Pos2) -> PickRequest {
        PickRequest {
            view: self.view,
            aspect: self.rect.aspect_ratio(),
            place: self.place_at(point),
        }
    }

    pub fn ray_at(&self, point: Pos2) -> Ray {
        self.view.ray_through(self.place_at(point), self.rect.aspect_ratio())
    }

    /// None behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let place = self.view.place_of(point, self.rect.aspect_ratio())?;
        Some(self.rect.lerp_inside(Vec2::from(place.to_array())))
    }

    fn depth_of(&self, point: Vec3) -> f32 {
        self.view.forward().dot(point - self.view.eye)
    }

    /// How many metres one of the screen's points spans at a place in the world.
    pub fn metres_per_point(&self, at: Vec3) -> f32 {
        self.view.height_at(self.depth_of(at).max(self.view.lens.near)) / self.rect.height()
    }

    /// The point that the view turns about.
    pub fn pivot(&self) -> Vec3 {
        self.view.eye + self.view.forward() * self.view.focus
    }

    /// The part of a segment that is in front of the camera.
    pub fn project_segment(&self, ends: [Vec3; 2]) -> Option<[Pos2; 2]> {
        let (near, [first, second]) = (self.view.lens.near, ends.map(|end| self.depth_of(end)));
        let crossing = ends[0].lerp(ends[1], (near - first) / (second - first));
        let clipped = |end, depth| self.project(if depth < near { crossing } else { end });
        (first.max(second) > near)
            .then(|| Some([clipped(ends[0], first)?, clipped(ends[1], second)?]))?
    }

    /// Draws a line through points of the world, over a dark one so that it shows on any picture.
    pub fn polyline(&self, points: &[Vec3], stroke: Stroke) {
        let segments = Vec::from_iter(
            points.windows(2).filter_map(|ends| self.project_segment([ends[0], ends[1]])),
        );
        let backing =
            Stroke::new(stroke.width + 1.5, Color32::from_black_alpha(stroke.color.a() / 3));
        for stroke in [backing, stroke] {
            self.painter
                .extend(segments.iter().map(|&ends| egui::Shape::line_segment(ends, stroke)));
        }
    }

    /// Text on a dark plate.
    pub fn caption(&self, at: Pos2, anchor: egui::Align2, text: &str, color: Color32) {
        let galley =
            self.painter.layout_no_wrap(text.into(), egui::FontId::proportional(12.0), color);
        let plate = anchor.anchor_size(at, galley.size());
        self.painter.rect_filled(plate.expand(3.0), 3.0, Color32::from_black_alpha(200));
        self.painter.galley(plate.min, galley, color);
    }
}

/// The closed line of an ellipse with two semi-axes.
pub fn ellipse(center: Vec3, [first, second]: [Vec3; 2]) -> Vec<Vec3> {
    let angles = (0..=CIRCLE_SEGMENTS)
        .map(|step| std::f32::consts::TAU * step as f32 / CIRCLE_SEGMENTS as f32);
    angles.map(|angle| center + first * angle.cos() + second * angle.sin()).collect()
}

pub fn circle(center: Vec3, axis: Vec3, radius: f32) -> Vec<Vec3> {
    ellipse(center, <[Vec3; 2]>::from(axis.any_orthonormal_pair()).map(|side| side * radius))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_is_centred_on_whole_pixels_and_keeps_its_shape() {
        let room = Rect::from_min_max([230.4, 30.0].into(), [930.9, 680.0].into());
        let area = |corner: [u32; 2], size: [u32; 2]| PictureArea {
            corner: corner.into(),
            size: size.into(),
        };
        assert_eq!(PictureArea::fitted(room, Some(16.0 / 9.0)), area([231, 158], [699, 393]));
        assert_eq!(PictureArea::fitted(room, None), area([231, 30], [699, 650]));
        assert_eq!(PictureArea::fitted(Rect::ZERO, Some(3.0)).size, UVec2::ONE);
    }
}
