//! The scene as a tree. Its rows are listed a few times a second at most, and only those in view are
//! laid out, so its size does not matter.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use egui::{Button, RichText, Ui};

use super::widgets::{Search, scroll_area, search_box};
use crate::app::editing::label;
use crate::app::inspector::editor::Editor;
use crate::app::inspector::theme::{ACCENT, DIM, TEXT};
use crate::scene::{Kind, Object};
use crate::script::World;

/// A scene that keeps changing is listed again after this many times as long as the last listing took.
const REST_FACTOR: u32 = 30;
const LEAST_REST: Duration = Duration::from_millis(200);
const INDENT: f32 = 8.0;
const MAX_INDENTS: usize = 10;

#[derive(Default)]
pub struct Tree {
    search: String,
    /// A reloaded script makes the same objects in the same order, so this usually holds.
    open: HashSet<Object>,
    /// Each row's object and depth.
    rows: Vec<(Object, usize)>,
    /// The scene's count of changes when the rows were listed, and when they may be listed again.
    listed: Option<(u64, Instant)>,
    /// The selection that was last brought into view.
    revealed: Option<Object>,
}

/// The scene's settings, its root objects, and what the script has made that has no place.
fn tops(world: &World) -> Vec<Object> {
    let scene = &world.scene;
    let is_on =
        |&kind: &Kind| !matches!(kind, Kind::Table(table) if !scene.settings.is_enabled(table));
    // A model's materials are listed under it, and the curves of a built-in look show in those.
    let is_listed = |&object: &Object| {
        let place = world.origins.place_of(object);
        place.is_some_and(|(file, _)| {
            object.kind != Kind::Curves
                || world.saved_look().is_none()
                || world.script_path(file).is_some()
        })
    };
    let unplaced = scene.unplaced().into_iter().filter(is_listed);
    Kind::settings().filter(is_on).map(Object::only).chain(scene.roots()).chain(unplaced).collect()
}

/// The rows that show. With a search, they are the objects at any depth whose name, kind or file it finds.
fn list_rows(world: &World, open: &HashSet<Object>, search: &Search) -> Vec<(Object, usize)> {
    let scene = &world.scene;
    let (mut pending, mut rows) =
        (Vec::from_iter(tops(world).into_iter().rev().map(|top| (top, 0))), Vec::new());
    while let Some((object, depth)) = pending.pop() {
        let file = || world.origins.place_of(object).map_or("", |place| place.0);
        if search.is_empty() {
            rows.push((object, depth));
        } else if search.finds(&[
            scene.name_of(object).unwrap_or_default(),
            object.kind.name(),
            file(),
        ]) {
            rows.push((object, 0));
        }
        if scene.has_children(object) && (!search.is_empty() || open.contains(&object)) {
            // A model's materials, which are what is most often wanted, come before its nodes.
            let mut children = scene.children(object);
            children.sort_by_key(|child| child.kind != Kind::Material);
            pending.extend(children.into_iter().rev().map(|child| (child, depth + 1)));
        }
    }
    rows
}

impl Tree {
    pub fn forget_rows(&mut self) {
        self.listed = None;
    }

    fn refresh(&mut self, world: &World) {
        let (start, changes) = (Instant::now(), world.scene.changes());
        if self.listed.is_none_or(|(listed, due)| listed != changes && due <= start) {
            self.rows = list_rows(world, &self.open, &Search::new(&self.search));
            self.listed =
                Some((changes, Instant::now() + LEAST_REST.max(start.elapsed() * REST_FACTOR)));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.add_space(4.0);
        if ui.horizontal(|ui| search_box(ui, &mut self.search, "Search the scene")).inner {
            self.forget_rows();
        }
        let newly_selected = editor.selected.filter(|_| self.revealed != *editor.selected);
        if let Some(object) = newly_selected {
            let parent = |&child: &Object| editor.world.scene.parent_of(child);
            self.open.extend(std::iter::successors(parent(&object), parent));
            self.forget_rows();
        }
        self.refresh(editor.world);

        let height = ui.spacing().interact_size.y;
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
        let mut area = scroll_area("tree");
        if let Some(row) =
            newly_selected.and_then(|object| self.rows.iter().position(|row| row.0 == object))
        {
            area = area.vertical_scroll_offset(
                (row as f32 * height - ui.available_height() / 2.0).max(0.0),
            );
        }
        area.show_rows(ui, height, self.rows.len(), |ui, range| {
            for row in range {
                let (object, depth) = self.rows[row];
                ui.horizontal(|ui| {
                    ui.add_space(INDENT * depth.min(MAX_INDENTS) as f32);
                    if editor.world.scene.exists(object) {
                        self.row(ui, editor, object);
                    }
                });
            }
        });
        self.revealed = *editor.selected;
    }

    fn row(&mut self, ui: &mut Ui, editor: &mut Editor, object: Object) {
        let (scene, label) = (&editor.world.scene, label(editor.world, object));
        let fold = Button::new(if self.open.contains(&object) { "⏷" } else { "⏵" }).frame(false);
        let can_fold = scene.has_children(object) && self.search.is_empty();
        if ui.add_visible(can_fold, fold).accessible_name(format!("Fold {label}")).clicked() {
            if !self.open.remove(&object) {
                self.open.insert(object);
            }
            self.forget_rows();
        }
        let (kind, name) =
            (object.kind.name(), scene.name_of(object).filter(|name| !name.is_empty()));
        let is_path = editor.world.scene.given_name(object).is_none()
            && (object.kind == Kind::Model || object.kind.is_pass());
        let name = name.map(|name| name.rsplit('/').next().filter(|_| is_path).unwrap_or(name));
        let (first, second) = name.map_or((kind, &label[kind.len()..]), |name| {
            (name, if object.kind == Kind::Group { "" } else { kind })
        });
        let mut first = RichText::new(first.replace(char::is_control, " "));
        if editor.edits().fields_of(object).next().is_some() {
            first = first.color(ACCENT);
        } else if object.kind.is_placed() && !scene.nodes.shown[object.key.row()] {
            first = first.color(DIM);
        }
        let is_selected = editor.selected.unwrap_or(Object::only(Kind::Scene)) == object;
        let button = Button::selectable(
            is_selected,
            (
                first,
                RichText::new(second.trim()).small().color(if is_selected { TEXT } else { DIM }),
                egui::Atom::grow(),
            ),
        );
        if ui.add(button.truncate().min_size(ui.available_size())).accessible_name(label).clicked()
        {
            *editor.selected = Some(object);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::{Script, ScriptOptions, Source};

    #[test]
    fn a_search_finds_names_and_kinds_at_any_depth_among_100_000_objects() {
        let file = tempfile::NamedTempFile::with_suffix(".lua").unwrap();
        let text = "local ink = require 'inkpop' local crowd = ink.group { name = 'Crowd' }
            for i = 1, 100000 do ink.group { parent = crowd, name = i == 77777 and 'Left 髪' or nil } end
            ink.sun { parent = crowd, name = 'left key' }";
        std::fs::write(&file, text).unwrap();
        let mut script =
            Script::load(&ScriptOptions::new(Source::File(file.path().into()))).unwrap();
        let world = &*script.world();
        let rows = |open: &[Object], search| {
            let rows = list_rows(world, &open.iter().copied().collect(), &Search::new(search));
            Vec::from_iter(
                rows.into_iter().map(|row| world.scene.name_of(row.0).unwrap_or(row.0.kind.name())),
            )
        };
        assert_eq!(rows(&[], ""), ["scene", "outline", "Crowd"]);
        assert_eq!(rows(&world.scene.roots(), "").len(), 100_004);
        assert_eq!(rows(&[], "LEFT"), ["Left 髪", "left key"]);
        assert_eq!([rows(&[], "髪"), rows(&[], "sun left")], [["Left 髪"], ["left key"]]);
    }
}
