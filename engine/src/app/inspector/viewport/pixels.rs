//! Magnifies the picture's pixels, and reads the value that the shown image has under the cursor.

use std::time::{Duration, Instant};

use egui::{
    Align2, Color32, Pos2, Rect, Response, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2,
};
use glam::{UVec2, Vec4};
use half::f16;

use super::canvas::Canvas;
use crate::app::inspector::theme::TEXT;
use crate::app::live::Live;
use crate::color::Color;
use crate::diagnostic::Result;
use crate::gpu::Gpu;
use crate::render::{DebugView, Encoding, Shot};

/// The wheel doubles the magnification for so many points, up to so many times.
const POINTS_PER_DOUBLING: f32 = 40.0;
const MAX_DOUBLINGS: f32 = 6.0;
/// The values cost a frame of their own, so a moving scene's are read only so often.
const READ_INTERVAL: Duration = Duration::from_millis(250);

/// The image in the encoding that `render` writes to an EXR.
struct Values {
    shot: Shot,
    bytes: Vec<u8>,
    read: Instant,
}

impl Values {
    fn describe(&self, pixel: UVec2) -> Option<String> {
        let (Shot { size, encoding, debug_view, .. }, bytes) =
            (self.shot, self.shot.encoding.bytes(UVec2::ONE));
        let texel = pixel
            .cmplt(size)
            .all()
            .then(|| &self.bytes[(pixel.y * size.x + pixel.x) as usize * bytes..][..bytes])?;
        let value = match encoding {
            Encoding::Metres => {
                return Some(format!("{:.4} m", bytemuck::pod_read_unaligned::<f32>(texel)));
            }
            Encoding::Floats => bytemuck::pod_read_unaligned::<Vec4>(texel),
            _ => bytemuck::pod_read_unaligned::<[f16; 4]>(texel).map(f32::from).into(),
        };
        Some(match debug_view {
            DebugView::Normal => format!("{:.3}", value.truncate()),
            DebugView::Motion => {
                format!("{:.2} pixels", value.truncate().truncate() * size.as_vec2())
            }
            DebugView::Buffer(_) => format!("{value}"),
            _ => format!(
                "{} linear {value:.3}",
                Color::from_linear(value.clamp(Vec4::ZERO, Vec4::ONE))
            ),
        })
    }
}

#[derive(Default)]
pub struct PixelTool {
    doublings: f32,
    /// How far the magnified picture's centre is from that of the fitted one, in points.
    offset: Vec2,
    values: Option<Values>,
    is_hovered: bool,
}

impl PixelTool {
    /// The picture's place on the screen. The magnification is a power of two, so all pixels are equally large.
    pub fn magnify(&mut self, ui: &Ui, picture: &Response, fitted: Rect) -> Rect {
        let factor = |doublings: f32| doublings.round().exp2();
        if let Some(cursor) = picture.hover_pos() {
            let (before, scroll) =
                (factor(self.doublings), ui.input(|input| input.smooth_scroll_delta.y));
            self.doublings =
                (self.doublings + scroll / POINTS_PER_DOUBLING).clamp(0.0, MAX_DOUBLINGS);
            let anchor = cursor - fitted.center();
            self.offset = anchor + (self.offset - anchor) * factor(self.doublings) / before;
        }
        let (size, scale) = (fitted.size() * factor(self.doublings), ui.pixels_per_point());
        let limit = (size - fitted.size()) / 2.0;
        self.offset = (self.offset + picture.drag_delta()).clamp(-limit, limit);
        Rect::from_min_size(((fitted.min + self.offset - limit) * scale).round() / scale, size)
    }

    pub fn show(&mut self, ui: &Ui, canvas: &Canvas, cursor: Option<Pos2>, size: UVec2) {
        let cursor = cursor.filter(|&cursor| canvas.rect.contains(cursor));
        self.is_hovered = cursor.is_some();
        let Some(cursor) = cursor else { return };
        let pixel = (canvas.place_at(cursor) * size.as_vec2()).as_uvec2().min(size - 1);
        let side = canvas.rect.width() / size.x as f32;
        if side >= 4.0 {
            let cell = Rect::from_min_size(
                canvas.rect.min + vec2(pixel.x as f32, pixel.y as f32) * side,
                Vec2::splat(side),
            );
            canvas.painter.rect_stroke(
                cell,
                0,
                Stroke::new(1.0, Color32::WHITE),
                egui::StrokeKind::Outside,
            );
        }
        let value =
            self.values.as_ref().and_then(|values| values.describe(pixel)).unwrap_or_default();
        let text =
            format!("{}x at {}, {}: {value}", self.doublings.round().exp2(), pixel.x, pixel.y);
        let corner = canvas.painter.clip_rect().left_bottom() + vec2(10.0, -10.0);
        canvas.caption(corner, Align2::LEFT_BOTTOM, &text, TEXT);
        ui.interact(Rect::from_pos(corner), ui.scope_id().with("value"), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));
    }

    pub fn capture(&mut self, gpu: &mut Gpu, live: &mut Live, shot: &Shot) -> Result<()> {
        let encoding = match shot.debug_view {
            DebugView::Depth => Encoding::Metres,
            DebugView::Buffer(_) => Encoding::Floats,
            _ => Encoding::Linear,
        };
        let shot = Shot { encoding, ..*shot };
        // A traced picture takes many frames, so it is read once for each view.
        let is_fresh = |values: &Values| {
            values.shot == shot && (values.read.elapsed() < READ_INTERVAL || !shot.rays.is_empty())
        };
        if self.is_hovered && !self.values.as_ref().is_some_and(is_fresh) {
            self.values =
                Some(Values { shot, bytes: live.capture(gpu, &shot)?, read: Instant::now() });
        }
        Ok(())
    }
}
