//! The error panel, loading progress, notices that pass, and the hint about F1.

use std::time::{Duration, Instant};

use egui::{Color32, Frame, RichText, Stroke, Ui};
use winit::dpi::PhysicalSize;

use super::theme::{ACCENT, ALARM, PANEL, TEXT};
use crate::asset::Progress;
use crate::diagnostic::Error;

const NOTICE_TIME: Duration = Duration::from_secs(6);
const MAX_NOTICES: usize = 6;
const HINT_TIME: Duration = Duration::from_secs(8);

/// The line that tells a newcomer about the inspector, for the first seconds of a scene.
#[derive(Default)]
pub struct Hint {
    until: Option<Instant>,
}

impl Hint {
    /// A window that is too small for the inspector has no hint.
    pub fn is_due(&mut self, window: PhysicalSize<u32>, has_picture: bool) -> bool {
        let fits = window.width >= 800 && window.height >= 450;
        has_picture
            && *self.until.get_or_insert_with(|| Instant::now() + HINT_TIME) > Instant::now()
            && fits
    }

    pub fn dismiss(&mut self) {
        self.until = Some(Instant::now());
    }

    pub fn show(ui: &Ui) {
        let corner = egui::Area::new(ui.scope_id().with("hint"))
            .anchor(egui::Align2::LEFT_BOTTOM, [10.0, -10.0]);
        corner.interactable(false).show(ui.ctx(), |ui| {
            let plate = Frame::new()
                .fill(PANEL)
                .corner_radius(4)
                .inner_margin(egui::Margin::symmetric(8, 4));
            plate.show(ui, |ui| {
                ui.add(
                    egui::Label::new(RichText::new("Press F1 for the inspector").color(TEXT))
                        .extend(),
                )
            });
        });
    }
}

#[derive(Default)]
pub struct Notices(Vec<(String, Instant)>);

impl Notices {
    pub fn add(&mut self, text: String) {
        self.0.retain(|notice| notice.0 != text);
        self.0.push((text, Instant::now()));
        self.0.drain(..self.0.len().saturating_sub(MAX_NOTICES));
    }

    pub fn extend(&mut self, texts: impl IntoIterator<Item = String>) {
        texts.into_iter().for_each(|text| self.add(text));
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
                ui.label(RichText::new(excerpt).monospace().size(14.0).color(ACCENT));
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
        card.show(ui, |ui| ui.label(RichText::new(notice).color(Color32::WHITE)));
    }
}
