//! What has been changed by hand, as Lua to paste. The inspector never writes to a user's file.

use std::collections::BTreeMap;

use egui::Ui;

use crate::diagnostic::printable;
use crate::scene::Object;
use crate::scene::schema::Value;

struct Entry {
    /// The object, or none once its scene has been reloaded. The text stays until it is cleared.
    object: Option<Object>,
    label: String,
    /// A curve set that the script does not have yet, and that is pasted whole into its owner.
    is_new_curves: bool,
    fields: BTreeMap<&'static str, String>,
}

#[derive(Default)]
pub struct Tweaks {
    entries: Vec<Entry>,
    /// The Lua that was last copied.
    copied: String,
}

impl Tweaks {
    pub fn note(&mut self, object: Object, label: String, field: &'static str, value: &Value) {
        let is_same = |entry: &Entry| {
            entry.object == Some(object)
                || entry.object.is_none() && entry.label == label && !entry.is_new_curves
        };
        let index = self.entries.iter().position(is_same).unwrap_or_else(|| {
            self.entries.push(Entry {
                object: Some(object),
                label,
                is_new_curves: false,
                fields: BTreeMap::new(),
            });
            self.entries.len() - 1
        });
        self.entries[index].fields.insert(field, literal(value));
    }

    pub fn note_new_curves(&mut self, curves: Object, owner: String) {
        self.entries.push(Entry {
            object: Some(curves),
            label: owner,
            is_new_curves: true,
            fields: BTreeMap::new(),
        });
    }

    pub fn outlive_scene(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.object = None);
    }

    /// For each object, a comment that says where it was made and fields for its table.
    fn lua(&self) -> String {
        let entries = self.entries.iter().filter(|entry| !entry.fields.is_empty()).map(
            |Entry { label, is_new_curves, fields, .. }| {
                let lines = |indent| {
                    fields
                        .iter()
                        .map(|(name, value)| format!("{indent}{name} = {value},\n"))
                        .collect::<String>()
                };
                let label = label.replace(char::is_control, " ");
                match is_new_curves {
                    true => format!("-- {label}\ncurves = ink.curves {{\n{}}},\n", lines("  ")),
                    false => format!("-- {label}\n{}", lines("")),
                }
            },
        );
        entries.collect::<Vec<_>>().join("\n")
    }

    /// The Lua, unless there is none or it has been copied as it stands.
    pub fn unsaved(&self) -> Option<String> {
        Some(self.lua()).filter(|lua| !lua.is_empty() && *lua != self.copied)
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let lua = self.lua();
        ui.add_enabled_ui(!lua.is_empty(), |ui| {
            ui.horizontal(|ui| {
                if ui
                    .button("Copy as Lua")
                    .on_hover_text("To the clipboard, and to stderr")
                    .clicked()
                {
                    eprint!("{lua}");
                    ui.ctx().copy_text(lua.clone());
                    self.copied.clone_from(&lua);
                }
                if ui.button("Clear").clicked() {
                    self.entries.retain(|entry| entry.is_new_curves && entry.object.is_some());
                    self.entries.iter_mut().for_each(|entry| entry.fields.clear());
                }
            });
        });
        ui.label(egui::RichText::new(lua).monospace().size(11.0));
    }
}

fn literal(value: &Value) -> String {
    match value.spelled_out().unwrap_or_default() {
        Value::Table(table) => {
            let fields = table
                .fields
                .iter()
                .map(|(name, value)| format!("{} = {}", key(name), literal(value)));
            format!(
                "{{ {} }}",
                table.list.iter().map(literal).chain(fields).collect::<Vec<_>>().join(", ")
            )
        }
        Value::Text(text) => quoted(&text),
        other => other.to_string(),
    }
}

fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    format!("\"{}\"", printable(&escaped))
}

/// A model's names are keys too, and may be anything.
fn key(name: &str) -> String {
    const RESERVED: &str = "and break do else elseif end false for function goto if in local nil not or \
        repeat return then true until while";
    let is_plain = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && !RESERVED.split(' ').any(|word| word == name);
    if is_plain { name.into() } else { format!("[{}]", quoted(name)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::Color;
    use crate::curve::{Curve, Interpolation};
    use crate::scene::Kind;

    #[test]
    fn any_name_reads_back_as_itself_and_runs_nothing() {
        for name in ["end", "1a", "a\"] = error() --", "\u{1b}[2J\n\r\x001\\", &"髪".repeat(99)] {
            let table = Value::table(Vec::new(), vec![(name.into(), Value::Text(name.into()))]);
            let mut tweaks = Tweaks::default();
            tweaks.note(Object::only(Kind::Scene), name.into(), "field", &table.unwrap());
            let (text, lua) = (tweaks.lua(), mlua::Lua::new());
            let pair =
                lua.load(format!("return next(({{\n{text}}}).field)")).eval::<(String, String)>();
            assert_eq!(pair.unwrap(), (name.into(), name.into()));
            assert_eq!(text.matches(char::is_control).count(), 2);
        }
    }

    #[test]
    fn tweaks_read_as_fields_to_paste_and_outlive_a_reload() {
        let (mut tweaks, scene, curves) =
            (Tweaks::default(), Object::only(Kind::Scene), Object::only(Kind::Curves));
        let keys = vec![(0.0, glam::Vec4::ZERO), (0.6, glam::Vec4::ONE)];
        tweaks.note(scene, "scene at a.lua:2".into(), "ambient", &Value::Color(Color::WHITE));
        tweaks.note_new_curves(curves, "material at a.lua:3".into());
        tweaks.note(
            curves,
            "curves".into(),
            "cel",
            &Value::Curve(Curve::new(keys, false, Some(Interpolation::Linear)).unwrap().into()),
        );
        tweaks.outlive_scene();
        tweaks.note(
            scene,
            "scene at a.lua:2".into(),
            "ambient",
            &Value::Color(Color::hex(0x102030)),
        );
        let expected = "-- scene at a.lua:2\nambient = \"#102030\",\n\n\
            -- material at a.lua:3\ncurves = ink.curves {\n  cel = { { 0, 0 }, { 0.6, 1 }, ease = \"linear\" },\n},\n";
        assert_eq!(tweaks.lua(), expected);
    }
}
