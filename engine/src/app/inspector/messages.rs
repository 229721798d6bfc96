//! The error panel, loading progress, and notices that pass.

use std::time::{Duration, Instant};

use egui::{Color32, Frame, RichText, Stroke, Ui};

use crate::asset::Progress;
use crate::diagnostic::Error;

const NOTICE_TIME: Duration = Duration::from_secs(6);
const MAX_NOTICES: usize = 6;
const ALARM: Color32 = Color32::from_rgb(0xff, 0x6b, 0x6b);
const PANEL: Color32 = Color32::from_rgb(0x24, 0x1c, 0x28);

#[derive(Default)]
pub struct Notices(Vec<(String, Instant)>);

impl Notices {
    pub fn add(&mut self, text: String) {
        self.0.retain(|notice| notice.0 != text);
        self.0.push((text, Instant::now()));
        self.0.drain(..self.0.len().saturating_sub(MAX_NOTICES));
    }

    pub fn expire(&mut self) {
        self.0.retain(|notice| notice.1.elapsed() < NOTICE_TIME);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Shows the messages at the top of the area that the inspector's panels leave.
pub fn show(
    ui: &mut Ui,
    errors: &[Error],
    notices: &Notices,
    loading: Option<&Progress>,
    has_picture: bool,
) {
    let card = Frame::new()
        .fill(PANEL)
        .corner_radius(6)
        .inner_margin(10)
        .outer_margin(egui::Margin { bottom: 0, ..egui::Margin::same(8) });
    for error in errors {
        card.stroke(Stroke::new(2.0, ALARM)).show(ui, |ui| {
            let message: String = error.message.chars().take(1200).collect();
            let (cause, callers) = message.split_once('\n').unwrap_or((&message, ""));
            ui.label(RichText::new(cause).monospace().size(14.0).color(Color32::WHITE));
            if let Some(excerpt) = &error.excerpt {
                ui.label(
                    RichText::new(excerpt)
                        .monospace()
                        .size(14.0)
                        .color(Color32::from_rgb(0xff, 0xd1, 0x66)),
                );
            }
            if !callers.is_empty() {
                ui.monospace(callers);
            }
            ui.label(if has_picture {
                "Nothing is lost. Mend the file and save."
            } else {
                "Mend the file and save."
            });
        });
    }
    if let Some(Progress { name, share }) = loading {
        let bar =
            egui::ProgressBar::new(*share).desired_width(320.0).text(format!("Loading {name}"));
        card.show(ui, |ui| ui.add(bar));
    }
    for (notice, _) in &notices.0 {
        card.show(ui, |ui| ui.label(RichText::new(notice).monospace().color(Color32::WHITE)));
    }
}
