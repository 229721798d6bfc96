//! An object's fields in folding groups, each with a widget that is chosen by its type in the schema.

use egui::{CollapsingHeader, DragValue, RichText, Ui};

use super::curves;
use super::textures::Textures;
use super::widgets::{self, Row, Search};
use crate::app::editing::{Literal, label};
use crate::app::inspector::editor::Editor;
use crate::app::inspector::theme::ACCENT;
use crate::scene::schema::{Property, Type, Value};
use crate::scene::{Kind, Object};

const CURVES: &str = "Curves and ramp";

pub struct Fields {
    textures: Textures,
    traces_rays: bool,
}

type Group = (&'static str, Vec<&'static Property>);

/// Whether a field has a widget. A mesh's lists and a model's tables are for scripts.
fn is_shown(object: Object, property: &Property) -> bool {
    let ty = if let Type::Optional(inner) = property.ty { *inner } else { property.ty };
    let is_bulk = matches!(
        ty,
        Type::List(_)
            | Type::Data
            | Type::Named(_)
            | Type::Fields(_)
            | Type::Look
            | Type::Counted(..)
            | Type::Palette
    );
    // The pose has a panel of its own, and a clip's time is the timeline's to move.
    let is_elsewhere =
        matches!((object.kind, property.name), (Kind::Model, "clip") | (Kind::Clip, "time"));
    property.is_writable() && !is_bulk && !is_elsewhere
}

fn groups(editor: &Editor, object: Object) -> Vec<Group> {
    let parameters = Vec::from_iter(editor.world.scene.parameters(object));
    // A shader's parameter hides the field of the same name.
    let is_hidden =
        |field: &Property| parameters.iter().any(|parameter| parameter.name == field.name);
    let mut groups = vec![("Shader parameters", parameters.clone())];
    for group in object.kind.class().groups {
        for property in group.properties.iter().filter(|field| !is_hidden(field)) {
            let title = match (property.name, property.ty) {
                (_, Type::Optional(Type::Curve { .. }) | Type::Ramp) => continue,
                ("name", _) => "",
                _ if group.properties[0].name == "name" && object.kind.is_placed() => "Placement",
                ("layer" | "instances" | "instance_reach", _) => "Layer and instances",
                _ => group.topic.unwrap_or("Settings"),
            };
            match groups.iter_mut().find(|group| group.0 == title) {
                Some(group) => group.1.push(property),
                None => groups.push((title, vec![property])),
            }
        }
    }
    groups.iter_mut().for_each(|group| group.1.retain(|property| is_shown(object, property)));
    groups.retain(|group| !group.1.is_empty());
    groups.sort_by_key(|group| (!group.0.is_empty(), group.0 == "Layer and instances"));
    groups
}

/// A header that is marked if something under it has changed, and that is open during a search.
pub fn fold(
    ui: &mut Ui,
    title: &str,
    [starts_open, is_changed, is_found]: [bool; 3],
    body: impl FnOnce(&mut Ui),
) {
    let text = if is_changed { RichText::new(title).color(ACCENT) } else { RichText::new(title) };
    let header = CollapsingHeader::new(text).id_salt((title, is_found));
    header.default_open(starts_open || is_found).show_unindented(ui, |ui| {
        body(ui);
        ui.add_space(4.0);
    });
}

impl Fields {
    pub fn new(traces_rays: bool) -> Self {
        Self { textures: Textures::default(), traces_rays }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, object: Object, search: &str) {
        let (search, groups) = (Search::new(search), groups(editor, object));
        let is_short = groups.len() <= 4;
        // The curves follow the first groups, which are those that a look is mostly made of.
        let before_curves = groups.len().min(3) - 1;
        for (place, (title, mut properties)) in groups.into_iter().enumerate() {
            properties.retain(|property| search.finds(&[property.name, title]));
            let is_changed =
                properties.iter().any(|property| editor.is_changed(object, property.name));
            let starts_open = (is_short || place < 3) && title != "Layer and instances";
            let mut rows = |ui: &mut Ui| self.rows(ui, editor, object, &properties);
            match title {
                _ if properties.is_empty() => {}
                "" => rows(ui),
                _ => fold(ui, title, [starts_open, is_changed, !search.is_empty()], rows),
            }
            if place == before_curves
                && matches!(object.kind, Kind::Scene | Kind::Material | Kind::Curves)
            {
                self.curves(ui, editor, object, &search);
            }
        }
    }

    fn curves(&self, ui: &mut Ui, editor: &mut Editor, object: Object, search: &Search) {
        let names = Vec::from_iter(curves::names().filter(|name| search.finds(&[name, CURVES])));
        let is_changed = editor
            .own_curves(object)
            .is_some_and(|set| editor.edits().fields_of(set).next().is_some());
        if !names.is_empty() {
            fold(ui, CURVES, [object.kind == Kind::Curves, is_changed, !search.is_empty()], |ui| {
                names
                    .iter()
                    .for_each(|name| curves::row(ui, editor, object, name, self.traces_rays));
            });
        }
    }

    fn rows(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        object: Object,
        properties: &[&'static Property],
    ) {
        let why_unused = |property: &&Property| {
            editor.world.scene.why_unused(object, property.name, self.traces_rays)
        };
        let reasons = Vec::from_iter(properties.iter().map(why_unused));
        for (index, &property) in properties.iter().enumerate() {
            // Resetting a new object's last edit destroys it.
            if !editor.world.scene.exists(object) {
                return;
            }
            let (name, unused) = (property.name, reasons[index]);
            let row = Row {
                name,
                help: property.help,
                is_changed: editor.is_changed(object, name),
                unused,
            };
            let value = editor.get(object, name);
            match row.show(ui, |ui| self.widget(ui, editor, property, &value)) {
                (true, _) => editor.reset(object, name),
                (_, Some(value)) => editor.set(object, name, value),
                _ => {}
            }
            if let Some(reason) = unused.filter(|_| reasons.get(index + 1) != Some(&unused)) {
                ui.label(
                    RichText::new(format!("No effect: {}.", reason.replace('`', "")))
                        .small()
                        .weak(),
                );
            }
        }
    }

    /// The new value, if the user has changed it.
    fn widget(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        property: &Property,
        value: &Value,
    ) -> Option<Literal> {
        let (name, is_optional) = (property.name, matches!(property.ty, Type::Optional(_)));
        let ty = if let Type::Optional(inner) = property.ty { *inner } else { property.ty };
        let current = match (value, Literal::of_field(property, value)) {
            (_, Some(literal)) => literal,
            (Value::Object(other), _) => {
                let link = egui::Button::new(
                    RichText::new(label(editor.world, *other)).color(ui.visuals().hyperlink_color),
                );
                if ui.add(link.frame(false).truncate()).clicked() {
                    *editor.selected = Some(*other);
                }
                return None;
            }
            _ => Literal::Nil,
        };
        let is_given = !matches!(current, Literal::Nil | Literal::Bool(false));
        let named = |names: &'static [&'static str]| {
            let none = is_optional.then_some(("none", Literal::Bool(false)));
            none.into_iter().chain(names.iter().map(|&name| (name, Literal::Text(name.into()))))
        };
        match (ty, value) {
            (Type::Image | Type::Either([Type::Image, ..]), _)
            | (Type::Either([_, Type::Either(_)]), Value::Image(_)) => {
                let none = if is_optional {
                    Some(Literal::Bool(false))
                } else {
                    ty.continuous().map(|_| Literal::Number(1.0))
                };
                self.textures.picker(ui, editor.world, name, value, none)
            }
            (Type::Either([number, Type::Either(_)]), _) => {
                let image = self.textures.picker(ui, editor.world, name, value, None);
                plain(ui, name, *number, &current).or(image)
            }
            (Type::Choice(names) | Type::Either(&[Type::Choice(names), Type::Brush]), _) => {
                widgets::choice(
                    ui,
                    name,
                    value.as_text().unwrap_or(if is_given { "custom" } else { "none" }),
                    named(names),
                )
            }
            (Type::Text, _) => {
                widgets::text(ui, name, value.as_text().unwrap_or_default()).map(|text| {
                    if text.is_empty() && is_optional { Literal::Nil } else { Literal::Text(text) }
                })
            }
            // Where false has a meaning of its own, nil leaves the choice to the scene.
            (Type::Bool | Type::Cutoff { .. }, _)
                if is_optional && (current == Literal::Nil || name.starts_with("outline")) =>
            {
                let states = [
                    ("inherit", Literal::Nil),
                    ("off", Literal::Bool(false)),
                    ("on", Literal::Bool(true)),
                ];
                let shown =
                    states.iter().find(|state| state.1 == current).map_or("on", |state| state.0);
                let state = widgets::choice(ui, name, shown, states.into_iter());
                matches!(current, Literal::Number(_))
                    .then(|| plain(ui, name, ty, &current))
                    .flatten()
                    .or(state)
            }
            // What may be left out gets a switch.
            (
                Type::Number(..)
                | Type::Integer(..)
                | Type::Color
                | Type::Vector
                | Type::Cutoff { .. },
                _,
            ) if is_optional || matches!(ty, Type::Cutoff { .. }) => {
                if ui
                    .checkbox(&mut { is_given }, "")
                    .accessible_name(format!("{name} switch"))
                    .changed()
                {
                    return Some(if is_given {
                        Literal::Bool(false)
                    } else {
                        first_value(name, ty)
                    });
                }
                is_given.then(|| plain(ui, name, ty, &current)).flatten()
            }
            _ => plain(ui, name, ty, &current),
        }
    }
}

/// What a field that was left out starts with.
fn first_value(name: &str, ty: Type) -> Literal {
    match ty {
        Type::Color if name.ends_with("_tone") => Literal::Text("#fff4e0".into()),
        Type::Color if name.ends_with("_color") => Literal::Text("#3a2838".into()),
        Type::Color => Literal::Text("#b8a8d0".into()),
        Type::Vector => Literal::list([0.0; 3].map(Literal::Number)),
        Type::Number(min, max) if max <= 1.0 => Literal::Number(0.02_f64.max(min)),
        Type::Number(..) if name == "far" => Literal::Number(100.0),
        Type::Number(min, max) => Literal::Number(3_f64.clamp(min, max)),
        Type::Integer(min, _) => Literal::Number(min.into()),
        _ => Literal::Bool(true),
    }
}

fn plain(ui: &mut Ui, name: &str, ty: Type, current: &Literal) -> Option<Literal> {
    match (ty, ty.continuous(), current) {
        (.., &Literal::Bool(mut flag)) => ui
            .checkbox(&mut flag, "")
            .accessible_name(name)
            .changed()
            .then_some(Literal::Bool(flag)),
        (Type::Integer(..) | Type::Int, _, &Literal::Number(number)) => {
            let range = if let Type::Integer(min, max) = ty {
                min.into()..=max.into()
            } else {
                i64::from(i32::MIN)..=i32::MAX.into()
            };
            let mut whole = number as i64;
            let drag = DragValue::new(&mut whole).range(range).update_while_editing(false);
            ui.add(drag).accessible_name(name).changed().then_some(Literal::Number(whole as f64))
        }
        (_, Some(Type::Number(min, max)), &Literal::Number(number)) => {
            widgets::number(ui, name, number, [min, max], (max - min <= 6.0).then_some([min, max]))
        }
        (Type::Color, _, Literal::Text(hex)) => {
            let picked = widgets::color_button(ui, name, crate::color::Color::parse(hex)?);
            let typed = widgets::text(ui, &format!("{name} hex"), hex)
                .map(|hex| format!("#{}", hex.trim().trim_start_matches('#')));
            picked.map(|color| color.to_string()).or(typed).map(Literal::Text)
        }
        (_, Some(_), Literal::Table { .. }) => widgets::numbers(ui, name, current),
        _ => {
            let text = if *current == Literal::Nil { "none".into() } else { current.to_string() };
            ui.add(egui::Label::new(RichText::new(text).weak()).truncate());
            None
        }
    }
}
