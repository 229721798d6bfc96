//! The widgets that the panels share.

use egui::scroll_area::ScrollBarVisibility;
use egui::{
    Align, Button, ComboBox, DragValue, Label, Layout, RichText, ScrollArea, Slider, TextEdit, Ui,
    vec2,
};

use crate::app::editing::Literal;
use crate::app::inspector::theme::{ACCENT, DIM, TEXT};
use crate::color::Color;

/// A row's share for its name.
const NAME_SHARE: f32 = 0.42;
const RESET_WIDTH: f32 = 16.0;
const NUMBER_WIDTH: f32 = 48.0;

/// Words that must all occur, in any case.
pub struct Search(Vec<String>);

impl Search {
    pub fn new(text: &str) -> Self {
        Self(text.split_whitespace().map(str::to_lowercase).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn finds(&self, texts: &[&str]) -> bool {
        let holds = |text: &str, word: &str| match text.contains(char::is_uppercase) {
            true => text.to_lowercase().contains(word),
            false => text.contains(word),
        };
        self.0.iter().all(|word| texts.iter().any(|text| holds(text, word)))
    }
}

/// Takes the rest of a row. Returns whether the text has changed.
pub fn search_box(ui: &mut Ui, text: &mut String, hint: &str) -> bool {
    let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let clears = ui
            .add_visible(!text.is_empty(), Button::new("🗙").frame(false))
            .accessible_name(format!("Clear: {hint}"))
            .clicked();
        if clears {
            text.clear();
        }
        ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY))
            .accessible_name(hint)
            .changed()
            || clears
    });
    row.inner
}

/// Fills its panel. Its bar is always there, or the panel would grow when that appeared.
pub fn scroll_area(id: impl egui::AsIdSalt) -> ScrollArea {
    ScrollArea::vertical()
        .id_salt(id)
        .auto_shrink(false)
        .scroll_bar_visibility(ScrollBarVisibility::AlwaysVisible)
}

pub fn reset_button(ui: &mut Ui, field: &str) -> bool {
    let button =
        Button::new(RichText::new("⟲").color(ACCENT)).frame(false).min_size(vec2(RESET_WIDTH, 0.0));
    ui.add(button)
        .accessible_name(format!("Reset {field}"))
        .on_hover_text("Back to the script's value")
        .clicked()
}

/// A name with its widget, which has the rest of the row.
#[derive(Default)]
pub struct Row<'a> {
    pub name: &'a str,
    pub help: &'a str,
    pub is_changed: bool,
    /// Why the field has no effect.
    pub unused: Option<&'a str>,
}

impl Row<'_> {
    /// Returns whether the field is to be reset, and the widget's own result.
    pub fn show<T>(&self, ui: &mut Ui, widget: impl FnOnce(&mut Ui) -> T) -> (bool, T) {
        let (height, name_width) =
            (ui.spacing().interact_size.y, NAME_SHARE * ui.available_width());
        let row = ui.horizontal_top(|ui| {
            let name = ui.allocate_ui_with_layout(
                vec2(name_width, height),
                Layout::right_to_left(Align::Center),
                |ui| {
                    ui.set_min_width(name_width);
                    let resets = self.is_changed && reset_button(ui, self.name);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.name(ui));
                    resets
                },
            );
            let size = vec2(ui.available_width(), height);
            let widget = ui.push_id(self.name, |ui| {
                ui.multiply_opacity(if self.unused.is_some() { 0.4 } else { 1.0 });
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), widget).inner
            });
            (name.inner, widget.inner)
        });
        row.inner
    }

    fn name(&self, ui: &mut Ui) {
        let color = match self.unused {
            _ if self.is_changed => ACCENT,
            Some(_) => DIM,
            None => TEXT,
        };
        let label = Label::new(RichText::new(self.name).color(color))
            .truncate()
            .show_tooltip_when_elided(false);
        ui.add(label).on_hover_ui(|ui| {
            ui.strong(self.name);
            if let Some(reason) = self.unused {
                ui.colored_label(ACCENT, format!("It has no effect now: {reason}."));
            }
            ui.label(self.help);
        });
    }
}

fn drag_value(number: &mut f64, min: f64, max: f64) -> DragValue<'_> {
    let speed = if max - min <= 2.0 { 0.005 } else { (number.abs() * 0.01).max(0.01) };
    let decimals = if *number != 0.0 && number.abs() < 0.01 { 5 } else { 3 };
    DragValue::new(number)
        .range(min..=max)
        .clamp_existing_to_range(false)
        .speed(speed)
        .max_decimals(decimals)
        .update_while_editing(false)
}

/// A short range has a slider too. A typed value may be anywhere from `min` to `max`.
pub fn number(
    ui: &mut Ui,
    name: &str,
    mut number: f64,
    [min, max]: [f64; 2],
    slider: Option<[f64; 2]>,
) -> Option<Literal> {
    let (height, mut is_changed) = (ui.spacing().interact_size.y, false);
    let room = ui.available_width() - NUMBER_WIDTH - 2.0 * ui.spacing().item_spacing.x;
    if let Some([from, to]) = slider.filter(|_| room > NUMBER_WIDTH) {
        ui.spacing_mut().slider_width = room;
        let slider = Slider::new(&mut number, from..=to)
            .show_value(false)
            .max_decimals(2)
            .clamping(egui::SliderClamping::Edits);
        is_changed = ui.add(slider).accessible_name(format!("{name} slider")).changed();
    }
    is_changed |= ui
        .add_sized([NUMBER_WIDTH, height], drag_value(&mut number, min, max))
        .accessible_name(name)
        .changed();
    is_changed.then(|| Literal::number(number))
}

pub fn numbers(ui: &mut Ui, name: &str, list: &Literal) -> Option<Literal> {
    let (mut items, mut is_changed) = (list.items().to_vec(), false);
    (
        ui.spacing_mut().item_spacing.x,
        ui.spacing_mut().interact_size.x,
        ui.spacing_mut().button_padding.x,
    ) = (2.0, 20.0, 1.0);
    let width = (ui.available_width() / items.len() as f32 - 2.0).min(1.2 * NUMBER_WIDTH);
    for (item, axis) in items.iter_mut().zip(["x", "y", "z", "w"]) {
        let Literal::Number(number) = item else { continue };
        let drag =
            ui.add_sized([width, ui.spacing().interact_size.y], drag_value(number, -1e9, 1e9));
        is_changed |= drag.accessible_name(format!("{name} {axis}")).changed();
    }
    is_changed.then(|| Literal::list(items))
}

pub fn color_button(ui: &mut Ui, name: &str, color: Color) -> Option<Color> {
    let mut bytes = color.to_bytes();
    let button = ui.color_edit_button_srgba_unmultiplied(&mut bytes).accessible_name(name);
    button.changed().then(|| Color::from_bytes(bytes))
}

/// A text that is entered when the field is left.
pub fn text(ui: &mut Ui, name: &str, current: &str) -> Option<String> {
    let id = ui.scope_id().with(name);
    let mut typed =
        ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.into());
    let field = TextEdit::singleline(&mut typed).id(id).desired_width(ui.available_width() - 8.0);
    let field = ui.add(field).accessible_name(name);
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    }
    let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
    (field.lost_focus() && !is_cancelled && typed != current).then_some(typed)
}

/// A list to choose from, with the value of each choice.
pub fn choice<'a>(
    ui: &mut Ui,
    name: &str,
    current: &str,
    choices: impl Iterator<Item = (&'a str, Literal)>,
) -> Option<Literal> {
    let options = |ui: &mut Ui| {
        let clicked =
            choices.filter(|choice| ui.selectable_label(choice.0 == current, choice.0).clicked());
        clicked.fold(None, |_, choice| Some(choice.1))
    };
    let list = ComboBox::from_id_salt(name)
        .width(ui.available_width().min(110.0))
        .selected_text(current)
        .show_ui(ui, options);
    list.response.accessible_name(name);
    list.inner?
}
