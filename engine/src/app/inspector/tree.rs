//! The scene as a tree. Only the rows in view are laid out, so its size does not matter.

use std::collections::HashSet;

use egui::{ScrollArea, Ui};

use crate::scene::{Kind, Object};
use crate::script::World;

#[derive(Default)]
pub struct Tree {
    /// A reloaded script makes the same objects in the same order, so both of these usually hold.
    pub selected: Option<Object>,
    open: HashSet<Object>,
}

/// An object's kind, with the name that a file gave it and the line that made it.
pub fn label(world: &World, object: Object) -> String {
    let name = world
        .scene
        .name_of(object)
        .filter(|name| !name.is_empty())
        .map(|name| format!(" {name:?}"));
    let origin = world.origins.of(object).map(|origin| format!(" at {}", origin.escape_debug()));
    format!("{}{}{}", object.kind.name(), name.unwrap_or_default(), origin.unwrap_or_default())
}

impl Tree {
    /// Returns the object whose fields are to be shown.
    pub fn show(&mut self, ui: &mut Ui, world: &World) -> Object {
        let scene = &world.scene;
        let selected = self.selected.filter(|&object| {
            scene.exists(object)
                && (!object.kind.is_placed() || scene.object_at(object.key.row()) == object)
        });
        let selected = selected.unwrap_or(Object::only(Kind::Scene));
        // A model's materials are listed under it.
        let made_by_script =
            scene.unplaced().into_iter().filter(|&object| world.origins.of(object).is_some());
        let tops = Kind::settings()
            .filter(
                |&kind| !matches!(kind, Kind::Table(table) if !scene.settings.is_enabled(table)),
            )
            .map(Object::only)
            .chain(scene.roots())
            .chain(made_by_script);
        let (mut pending, mut rows): (Vec<(Object, usize)>, _) =
            (tops.rev().map(|object| (object, 0)).collect(), Vec::new());
        while let Some((object, depth)) = pending.pop() {
            rows.push((object, depth));
            if self.open.contains(&object) {
                pending.extend(
                    scene.children(object).into_iter().rev().map(|child| (child, depth + 1)),
                );
            }
        }

        let area = ScrollArea::vertical()
            .id_salt("tree")
            .max_height(ui.available_height() * 0.35)
            .auto_shrink(false);
        area.show_rows(ui, ui.spacing().interact_size.y, rows.len(), |ui, range| {
            for &(object, depth) in &rows[range] {
                ui.horizontal(|ui| {
                    ui.add_space(12.0 * depth.min(12) as f32);
                    let fold =
                        egui::Button::new(if self.open.contains(&object) { "⏷" } else { "⏵" })
                            .frame(false);
                    if ui.add_visible(scene.has_children(object), fold).clicked()
                        && !self.open.remove(&object)
                    {
                        self.open.insert(object);
                    }
                    if ui
                        .add(
                            egui::Button::selectable(object == selected, label(world, object))
                                .truncate(),
                        )
                        .clicked()
                    {
                        self.selected = Some(object);
                    }
                });
            }
        });
        selected
    }
}
