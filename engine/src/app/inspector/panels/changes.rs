//! The list of unsaved edits, and the question about those that could not be saved.

use egui::{Align, Label, Layout, Modal, RichText, ScrollArea, Ui};

use super::widgets::reset_button;
use crate::app::editing::NewValue;
use crate::app::inspector::editor::Editor;
use crate::app::inspector::theme::ACCENT;

fn copy_button(ui: &mut Ui, editor: &Editor) -> bool {
    let is_clicked =
        ui.button("Copy as Lua").on_hover_text("To the clipboard, and to stderr").clicked();
    if is_clicked {
        let lua = editor.edits().lua();
        eprint!("{lua}");
        ui.ctx().copy_text(lua);
    }
    is_clicked
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    if editor.edits().all().is_empty() {
        ui.weak("What you change is listed here until Ctrl+S saves it.");
        return;
    }
    let discards = ui.horizontal(|ui| {
        copy_button(ui, editor);
        ui.button("Reset all").clicked()
    });
    let (edits, mut reset, mut last) = (&editor.document.edits, None, None);
    let mut sorted = Vec::from_iter(edits.all());
    sorted.sort_by_key(|edit| edit.target);
    for edit in sorted {
        if last.replace(edit.target) != Some(edit.target) {
            let (label, object) = (edits.label_of(edit.target), edits.object_of(edit.target));
            let heading =
                ui.add_enabled(object.is_some(), egui::Button::new(label).frame(false).truncate());
            if heading.on_disabled_hover_text("The script has no such object at present").clicked()
            {
                *editor.selected = object;
            }
        }
        let value = match &edit.value {
            NewValue::Literal(value) => value.to_string(),
            NewValue::Target(target) => edits.label_of(*target).into(),
        };
        ui.horizontal(|ui| {
            if reset_button(ui, &edit.field) {
                reset = Some((edit.target, edit.field.clone()));
            }
            ui.add(
                Label::new(RichText::new(format!("{} = {value}", edit.field)).color(ACCENT))
                    .truncate(),
            );
        });
    }
    if discards.inner || reset.is_some() {
        let is_chosen = |target, field: &str| {
            reset.as_ref().is_none_or(|one| (one.0, &*one.1) == (target, field))
        };
        editor.attempt(|edits, world| {
            edits.reset(world, |_, edit| is_chosen(edit.target, &edit.field))
        });
    }
}

pub fn ask_about_refused(ui: &Ui, editor: &mut Editor) {
    let refused = &editor.document.refused;
    if refused.is_empty() {
        return;
    }
    let mut assigns = false;
    let modal = Modal::new(ui.scope_id().with("refused")).show(ui.ctx(), |ui| {
        ui.set_width(520.0);
        ui.heading("Some changes are not saved yet");
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for (what, why) in refused {
                ui.add_space(4.0);
                ui.label(RichText::new(what).color(ACCENT));
                ui.label(format!("It is left because {why}."));
            }
        });
        ui.separator();
        let can_assign = refused.iter().any(|one| one.1.allows_assignment());
        ui.weak(match can_assign {
            true => "A plain assignment at the end of the script can set such a field, and leaves those lines as they are.",
            false => "They stay among the changes, and come back when the scene is next opened.",
        });
        let buttons = ui.allocate_ui_with_layout([520.0, 24.0].into(), Layout::right_to_left(Align::Center), |ui| {
            assigns = can_assign && ui.button("Add assignments").clicked();
            copy_button(ui, editor) | ui.button("Not now").clicked() | assigns
        });
        buttons.inner
    });
    if modal.inner || modal.should_close() {
        editor.document.refused.clear();
    }
    if assigns {
        editor.document.ask_to_save(true);
    }
}
