//! The clock, and the line that says what the mouse does.

use egui::{Panel, Slider, Ui};

use crate::app::live::Live;
use crate::app::playback::STEPS_PER_SECOND;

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
        self.latest = self.latest.max(reached);
        Panel::bottom("time").show(ui, |ui| {
            ui.add_space(2.0);
            controls(ui, live, self.latest);
            ui.add(egui::Label::new(egui::RichText::new(status).weak()).truncate());
        });
    }
}

fn controls(ui: &mut Ui, live: &mut Live, latest: f64) {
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
    });
}
