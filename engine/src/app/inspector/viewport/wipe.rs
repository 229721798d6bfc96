//! A wipe between an earlier picture and the present one.
//!
//! The earlier picture is the scene without its unsaved edits. It is kept through saves and reloads,
//! so that a change to a script or a shader can be compared too, and is drawn again when the view or the time moves.

use egui::{
    Align2, Color32, ColorImage, Context, Rect, Sense, Stroke, TextureHandle, TextureOptions, Ui,
    vec2,
};

use super::canvas::{Canvas, WHOLE_TEXTURE};
use crate::app::editing::Edits;
use crate::app::inspector::theme::TEXT;
use crate::app::live::Live;
use crate::diagnostic::Result;
use crate::gpu::Gpu;
use crate::render::Shot;

/// Textures are cut to this side, which every device takes.
const TILE_SIDE: usize = 2048;

struct Before {
    /// Each with its part of the picture, in fractions of that.
    tiles: Vec<(Rect, TextureHandle)>,
    shot: Shot,
    time: f64,
}

#[derive(Default)]
pub struct Wipe {
    pub is_on: bool,
    /// How far the divider is from the middle, as a share of the width.
    offset: f32,
    before: Option<Before>,
}

/// Whether two shots show the same. A reloaded script's camera may have another key.
fn is_alike(first: &Shot, second: &Shot) -> bool {
    let mut first = *first;
    first.viewpoint.camera = second.viewpoint.camera;
    first == *second
}

impl Wipe {
    /// Returns whether it has just been turned on, which stops the scene's time.
    pub fn show(&mut self, ui: &Ui, canvas: &Canvas) -> bool {
        let Some(before) = self.before.as_ref().filter(|_| self.is_on) else { return self.is_on };
        let visible = canvas.painter.clip_rect().intersect(canvas.rect);
        let divider = visible.center() + vec2(self.offset * visible.width(), 0.0);
        let left = canvas.painter.with_clip_rect(visible.with_max_x(divider.x));
        for (part, texture) in &before.tiles {
            let corners =
                [part.min, part.max].map(|corner| canvas.rect.lerp_inside(corner.to_vec2()));
            left.image(
                texture.id(),
                Rect::from_min_max(corners[0], corners[1]),
                WHOLE_TEXTURE,
                Color32::WHITE,
            );
        }
        let grip = Rect::from_center_size(divider, vec2(16.0, visible.height()));
        let grip =
            ui.interact(grip, ui.scope_id().with("wipe"), Sense::drag()).accessible_name("Wipe");
        if let Some(cursor) =
            grip.on_hover_cursor(egui::CursorIcon::ResizeHorizontal).interact_pointer_pos()
        {
            self.offset = ((cursor.x - visible.center().x) / visible.width()).clamp(-0.5, 0.5);
        }
        canvas.painter.vline(divider.x, visible.y_range(), Stroke::new(1.5, Color32::WHITE));
        let bottom = egui::pos2(divider.x, visible.bottom() - 10.0);
        canvas.painter.circle(
            bottom - vec2(0.0, 7.0),
            6.0,
            Color32::WHITE,
            Stroke::new(1.5, Color32::BLACK),
        );
        canvas.caption(bottom - vec2(14.0, 0.0), Align2::RIGHT_BOTTOM, "Before", TEXT);
        canvas.caption(bottom + vec2(14.0, 0.0), Align2::LEFT_BOTTOM, "After", TEXT);
        false
    }

    pub fn capture(
        &mut self,
        context: &Context,
        gpu: &mut Gpu,
        live: &mut Live,
        shot: &Shot,
        edits: &mut Edits,
    ) -> Result<()> {
        self.before.take_if(|before| {
            !self.is_on || before.time != live.time || !is_alike(&before.shot, shot)
        });
        let Some(playback) = live.playback.as_mut().filter(|_| self.is_on && self.before.is_none())
        else {
            return Ok(());
        };
        let suspended = edits.suspend(&mut playback.script.world());
        let pixels = suspended.and_then(|()| live.capture(gpu, shot));
        if let Some(playback) = &mut live.playback {
            edits.hold(&mut playback.script.world());
        }
        let pixels = pixels.inspect_err(|_| self.is_on = false)?;
        let size = shot.size.to_array().map(|side| side as usize);
        let image = ColorImage::from_rgba_unmultiplied(size, &pixels);
        let corners = (0..size[1])
            .step_by(TILE_SIDE)
            .flat_map(|y| (0..size[0]).step_by(TILE_SIDE).map(move |x| [x, y]));
        let tile = |corner: [usize; 2]| {
            let sides = [0, 1].map(|axis| TILE_SIDE.min(size[axis] - corner[axis]));
            let [first, extent] = [corner, sides].map(|pixels| {
                vec2(pixels[0] as f32 / size[0] as f32, pixels[1] as f32 / size[1] as f32)
            });
            let texture = context.load_texture(
                "before",
                image.region_by_pixels(corner, sides),
                TextureOptions::NEAREST,
            );
            (Rect::from_min_size(first.to_pos2(), extent), texture)
        };
        self.before =
            Some(Before { tiles: corners.map(tile).collect(), shot: *shot, time: live.time });
        Ok(())
    }
}
