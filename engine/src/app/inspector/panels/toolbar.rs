//! The bar above the picture: saving and undo, the tools, and what the picture shows.

use clap::ValueEnum;
use egui::{Button, ComboBox, Key, KeyboardShortcut, Modifiers, Ui};

use crate::app::editing::Edits;
use crate::app::inspector::editor::Editor;
use crate::app::inspector::viewport::{Tool, Viewport};
use crate::render::DebugView;

/// Returns whether a screenshot is asked for.
pub fn show(
    ui: &mut Ui,
    editor: &mut Editor,
    viewport: &mut Viewport,
    buffers: &[&'static str],
) -> bool {
    ui.add_space(2.0);
    let bar = ui.horizontal_wrapped(|ui| {
        edit_buttons(ui, editor);
        ui.separator();
        for tool in Tool::ALL {
            ui.selectable_value(&mut viewport.tool, tool, tool.name()).on_hover_text(tool.help());
        }
        ui.separator();
        views(ui, &mut viewport.debug_view, buffers);
        ui.toggle_value(&mut viewport.wipe.is_on, "Compare").on_hover_text(
            "A wipe between the picture without your unsaved changes and the picture now",
        );
        ui.menu_button("Camera", |ui| {
            let navigation = &mut viewport.navigation;
            navigation.frames_selection |=
                ui.add(Button::new("Frame the selection").shortcut_text("F")).clicked();
            navigation.goes_home |=
                ui.add(Button::new("Back to the script's camera").shortcut_text("Home")).clicked();
            navigation.moves_camera |= ui.button("Move the script's camera here").clicked();
            ui.separator();
            ui.checkbox(&mut viewport.shows_markers, "Show lights and cameras");
            ui.checkbox(&mut viewport.fills, "Fill the room between the panels");
        });
        ui.button("Screenshot").clicked()
    });
    ui.add_space(2.0);
    bar.inner
}

fn edit_buttons(ui: &mut Ui, editor: &mut Editor) {
    let pressed = |modifiers, key| {
        ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)))
    };
    // A text field has an undo of its own. Ctrl+Z would match with Shift held too, so it is tried last.
    let is_free = !ui.ctx().text_edit_focused();
    let redoes = is_free
        && (pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
            || pressed(Modifiers::COMMAND, Key::Y));
    let (undoes, saves) =
        (is_free && pressed(Modifiers::COMMAND, Key::Z), pressed(Modifiers::COMMAND, Key::S));
    if saves {
        // A value that is being typed is entered, and so is saved too.
        ui.memory_mut(|memory| memory.focused().map(|field| memory.surrender_focus(field)));
    }
    let mut button = |name, is_enabled, keys| {
        ui.add_enabled(is_enabled, Button::new(name)).on_hover_text(keys).clicked()
    };
    if button(
        "Save",
        !editor.edits().all().is_empty(),
        "Ctrl+S writes your changes into the script",
    ) || saves
    {
        editor.document.ask_to_save(false);
    }
    if button("Undo", editor.edits().can_undo(), "Ctrl+Z") || undoes {
        editor.attempt(Edits::undo);
    }
    if button("Redo", editor.edits().can_redo(), "Ctrl+Shift+Z") || redoes {
        editor.attempt(Edits::redo);
    }
}

/// Offers the scene's buffers, and then the engine's views.
fn views(ui: &mut Ui, shown: &mut DebugView, buffers: &[&'static str]) {
    let list = ComboBox::from_id_salt("view")
        .selected_text(format!("View: {}", shown.name()))
        .width(110.0)
        .height(520.0);
    let list = list.show_ui(ui, |ui| {
        for &name in buffers {
            ui.selectable_value(shown, DebugView::Buffer(name), name)
                .on_hover_text("One of the script's buffers");
        }
        for (&view, value) in DebugView::value_variants()
            .iter()
            .filter_map(|view| Some((view, view.to_possible_value()?)))
        {
            ui.selectable_value(shown, view, value.get_name())
                .on_hover_text(value.get_help().map(ToString::to_string).unwrap_or_default());
        }
    });
    list.response.accessible_name("View");
}
