//! The panels around the picture.

mod changes;
mod curves;
mod fields;
mod pass_times;
mod pose;
mod textures;
mod timeline;
mod toolbar;
mod tree;
mod widgets;

use egui::{Panel, Ui};

use self::fields::Fields;
use self::pass_times::PassTimes;
use self::timeline::Timeline;
use self::tree::Tree;
use super::editor::Editor;
use super::viewport::Viewport;
use crate::app::editing::label;
use crate::scene::{Kind, Object};

/// The widths that the side panels start with in a window of 1280x720.
const TREE_WIDTH: f32 = 230.0;
const FIELDS_WIDTH: f32 = 350.0;

pub struct Panels {
    pub times: PassTimes,
    pub timeline: Timeline,
    tree: Tree,
    fields: Fields,
    /// The text that filters the fields, or the pose's names.
    search: String,
    shows_times: bool,
    shows_pose: bool,
}

impl Panels {
    pub fn new(traces_rays: bool) -> Self {
        Self {
            times: PassTimes::default(),
            timeline: Timeline::default(),
            tree: Tree::default(),
            fields: Fields::new(traces_rays),
            search: String::new(),
            shows_times: false,
            shows_pose: false,
        }
    }

    pub fn note_reload(&mut self, is_new_scene: bool) {
        self.tree.forget_rows();
        if is_new_scene {
            (self.tree, self.timeline) = Default::default();
        }
    }

    /// Returns whether a screenshot is asked for.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        viewport: &mut Viewport,
        buffers: &[&'static str],
    ) -> bool {
        let width = ui.available_width();
        let wants_screenshot =
            Panel::top("toolbar").show(ui, |ui| toolbar::show(ui, editor, viewport, buffers)).inner;
        Panel::left("scene")
            .default_size(TREE_WIDTH.max(0.15 * width))
            .max_size(0.25 * width)
            .show(ui, |ui| {
                let lower = Panel::bottom("changes").resizable(true).frame(egui::Frame::NONE);
                lower
                    .default_size(0.38 * ui.available_height())
                    .show(ui, |ui| self.lower_left(ui, editor));
                self.tree.show(ui, editor);
            });
        Panel::right("fields")
            .default_size(FIELDS_WIDTH.max(0.21 * width))
            .max_size(0.4 * width)
            .show(ui, |ui| self.right(ui, editor));
        changes::ask_about_refused(ui, editor);
        wants_screenshot
    }

    fn lower_left(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.selectable_value(
                &mut self.shows_times,
                false,
                format!("Changes ({})", editor.edits().all().len()),
            );
            ui.selectable_value(&mut self.shows_times, true, "GPU passes");
        });
        widgets::scroll_area(self.shows_times).show(ui, |ui| match self.shows_times {
            true => self.times.show(ui),
            false => changes::show(ui, editor),
        });
    }

    fn right(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let selected = editor.selected.unwrap_or(Object::only(Kind::Scene));
        let model = pose::model_for(editor.world, selected);
        let posed = model.filter(|_| self.shows_pose);
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            if ui.selectable_label(posed.is_none(), "Fields").clicked() {
                self.shows_pose = false;
            }
            let tab =
                ui.add_enabled(model.is_some(), egui::Button::selectable(posed.is_some(), "Pose"));
            self.shows_pose |=
                tab.on_hover_text("A model's clips, expressions and morphs").clicked();
            widgets::search_box(
                ui,
                &mut self.search,
                if posed.is_some() { "Search the pose" } else { "Search fields" },
            );
        });
        let shown = posed.unwrap_or(selected);
        let title =
            egui::Label::new(egui::RichText::new(label(editor.world, shown)).strong()).truncate();
        ui.add(title).on_hover_text(
            editor.world.origins.of(shown).unwrap_or_else(|| shown.kind.class().help.into()),
        );
        if shown.kind == Kind::ShadeEdit
            && editor.edits().is_new(shown)
            && ui.button("Remove").clicked()
        {
            return editor.reset(shown, "parent");
        }
        ui.separator();
        let area = widgets::scroll_area((shown.kind, posed.is_some()));
        area.show(ui, |ui| match posed {
            Some(model) => pose::show(ui, editor, model, &self.search),
            None => self.fields.show(ui, editor, selected, &self.search),
        });
    }
}
