//! The clock, the shots, and the line that says what the mouse does.

use egui::{Button, Panel, Rangef, Rect, Sense, Slider, Ui, vec2};

use crate::app::live::Live;
use crate::app::playback::STEPS_PER_SECOND;
use crate::scene::FilmShot;

/// The slider grows by this much at once.
const SLIDER_SECONDS: f64 = 10.0;

#[derive(Default)]
pub struct Timeline {
    /// The end of the slider.
    latest: f64,
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, live: &mut Live, status: &str) {
        let reached = ((live.time - 1e-3) / SLIDER_SECONDS).ceil().max(1.0) * SLIDER_SECONDS;
        let shots = live
            .playback
            .as_mut()
            .map(|one| one.script.world().scene.shots.clone())
            .unwrap_or_default();
        self.latest = shots.last().map_or(self.latest.max(reached), |last| last.end);
        Panel::bottom("time").show(ui, |ui| {
            ui.add_space(2.0);
            let rail = controls(ui, live, self.latest);
            if !shots.is_empty() {
                shot_strip(ui, live, &shots, rail);
            }
            ui.add(egui::Label::new(egui::RichText::new(status).weak()).truncate());
        });
    }
}

/// A button for each shot under its part of the slider, which goes to the shot's start.
fn shot_strip(ui: &mut Ui, live: &mut Live, shots: &[FilmShot], rail: Rangef) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
    let length = shots.last().map_or(1.0, |last| last.end);
    let x_of = |time: f64| egui::lerp(rail, (time / length) as f32);
    for shot in shots {
        let rect = Rect::from_x_y_ranges(x_of(shot.start)..=x_of(shot.end) - 1.0, row.y_range());
        let button = Button::new(&*shot.name)
            .truncate()
            .selected((shot.start..shot.end).contains(&(live.time + 1e-6)));
        let help = format!("{:.2} s to {:.2} s", shot.start, shot.end);
        if ui.place(rect, button).on_hover_text(help).clicked() {
            live.seek(shot.start);
        }
        let dissolve = rect.with_max_x(x_of(shot.start + shot.dissolve));
        if shot.dissolve > 0.0 {
            ui.painter().line_segment(
                [dissolve.left_bottom(), dissolve.right_top()],
                ui.visuals().widgets.inactive.fg_stroke,
            );
        }
    }
}

/// Returns the horizontal extent of the slider's rail.
fn controls(ui: &mut Ui, live: &mut Live, latest: f64) -> Rangef {
    ui.horizontal(|ui| {
        let is_playing = !live.paused && live.script_error.is_none();
        if ui
            .add_sized([56.0, 20.0], egui::Button::new(if is_playing { "Pause" } else { "Play" }))
            .clicked()
        {
            (live.paused, live.script_error) = (is_playing, None);
        }
        let mut time = live.time;
        let stepped = ui.button("Step").clicked();
        if stepped {
            time = ((time * STEPS_PER_SECOND + 1e-6).floor() + 1.0) / STEPS_PER_SECOND;
        }
        ui.spacing_mut().slider_width = (ui.available_width() - 80.0).max(40.0);
        let left = ui.cursor().left();
        let slider = Slider::new(&mut time, 0.0..=latest)
            .suffix(" s")
            .clamping(egui::SliderClamping::Edits)
            .custom_formatter(|time, _| format!("{time:.2}"));
        let scrubbed = ui
            .add(slider)
            .accessible_name("Time")
            .on_hover_text("Going back runs the script again from 0")
            .changed();
        if stepped || scrubbed {
            live.paused = true;
            live.seek(time);
        }
        Rangef::new(left, left + ui.spacing().slider_width)
    })
    .inner
}
