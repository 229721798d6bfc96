//! A model's clips, expressions and morphs.

use egui::{Button, ScrollArea, Ui};

use super::fields::fold;
use super::widgets::{self, Row, Search};
use crate::app::editing::Literal;
use crate::app::inspector::editor::Editor;
use crate::asset::distinct;
use crate::scene::{Kind, Object, PartKind};
use crate::script::World;

const CLIP_LIST_HEIGHT: f32 = 180.0;

/// The model that an object is in, or else the scene's first.
pub fn model_for(world: &World, object: Object) -> Option<Object> {
    let scene = &world.scene;
    let mut ancestors = std::iter::successors(Some(object), |&child| scene.parent_of(child));
    let first = || {
        scene.models.slots.rows().next().map(|row| scene.object_at(scene.models.root[row] as usize))
    };
    ancestors.find(|one| one.kind == Kind::Model).or_else(first)
}

pub fn show(ui: &mut Ui, editor: &mut Editor, model: Object, search: &str) {
    let (search, asset) = (Search::new(search), editor.world.scene.model_asset(model).clone());
    let is_changed = editor.is_changed(model, "clip");
    fold(ui, "Clips", [true, is_changed, !search.is_empty()], |ui| {
        clips(ui, editor, model, &search)
    });
    let lists = [
        ("Expressions", PartKind::Expression, distinct(asset.expression_names())),
        ("Morphs", PartKind::Morph, distinct(asset.morph_names())),
    ];
    let has_expressions = !lists[0].2.is_empty();
    for (title, kind, mut names) in lists {
        names.retain(|name| search.finds(&[name]));
        if !names.is_empty() {
            let starts_open = kind == PartKind::Expression || !has_expressions;
            fold(ui, title, [starts_open, false, !search.is_empty()], |ui| {
                names.iter().for_each(|name| weight(ui, editor, model, kind, name));
            });
        }
    }
}

fn clips(ui: &mut Ui, editor: &mut Editor, model: Object, search: &Search) {
    let asset = editor.world.scene.model_asset(model).clone();
    let names = Vec::from_iter(asset.clip_names());
    // A clip goes by its number where its name does not tell it from an earlier one.
    let choice =
        |(index, &name): (usize, &&str)| match name.is_empty() || names[..index].contains(&name) {
            true => (format!("{} {name}", index + 1), Literal::number(index as u32 + 1)),
            false => (name.into(), Literal::Text(name.into())),
        };
    let has_idle = names.iter().any(|name| name.eq_ignore_ascii_case("idle"));
    let idle = (!has_idle && asset.character.is_some())
        .then(|| ("idle".into(), Literal::Text("idle".into())));
    let choices = [("Rest pose".into(), Literal::Nil)]
        .into_iter()
        .chain(idle)
        .chain(names.iter().enumerate().map(choice));
    let playing = Literal::of(&editor.get(model, "clip"));
    ScrollArea::vertical()
        .id_salt("clips")
        .max_height(CLIP_LIST_HEIGHT)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            for (name, value) in choices.filter(|choice| search.finds(&[&choice.0])) {
                let is_playing = playing.as_ref() == Some(&value);
                ui.horizontal(|ui| {
                    if ui.add(Button::selectable(is_playing, name).truncate()).clicked() {
                        editor.set(model, "clip", value);
                    }
                    if is_playing
                        && editor.is_changed(model, "clip")
                        && widgets::reset_button(ui, "clip")
                    {
                        editor.reset(model, "clip");
                    }
                });
            }
        });
}

fn weight(ui: &mut Ui, editor: &mut Editor, model: Object, kind: PartKind, name: &str) {
    // A model may have hundreds, and finding one makes an object for it.
    if !ui.is_rect_visible(ui.cursor().with_max_y(ui.cursor().top() + ui.spacing().interact_size.y))
    {
        ui.allocate_space(ui.spacing().interact_size);
        return;
    }
    let Some(morph) = editor.world.scene.find_part(model, kind, name, 0) else { return };
    let Some(Literal::Number(weight)) = Literal::of(&editor.get(morph, "weight")) else { return };
    let row = Row {
        name,
        help: "A weight that you set takes the place of the clips'.",
        is_changed: editor.is_changed(morph, "weight"),
        unused: None,
    };
    match row.show(ui, |ui| widgets::number(ui, name, weight, [-100.0, 100.0], Some([0.0, 1.0]))) {
        (true, _) => editor.reset(morph, "weight"),
        (_, Some(weight)) => editor.set(morph, "weight", weight),
        _ => {}
    }
}
