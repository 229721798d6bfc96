//! Decides where in the user's files an edit belongs.

use super::Obstacle;
use super::naming::material_key;
use super::patch::{Patch, Rewrite};
use super::sources::{SiteId, Sources};
use crate::app::editing::literal::{Literal, index};
use crate::scene::{Kind, Object, PartKind};
use crate::script::Setter;

/// Fields with their values.
pub type Fields = Vec<(String, Literal)>;

/// What is to be written, in terms of the traced run's objects.
pub enum Change {
    Field { object: Object, field: String, old: Literal, new: Literal },
    NewCurves { owner: Object, field: String, curves: Fields },
    NewShadeEdit { parent: Object, fields: Fields },
}

#[derive(Clone, PartialEq)]
pub enum Destination {
    Site(SiteId),
    /// The table that the viewer's look returns.
    Look,
    /// The end of the main script.
    End,
}

pub struct Placement {
    pub destination: Destination,
    pub patch: Patch,
    /// The place of the text that it changes, unless it only adds a statement.
    pub place: Option<String>,
}

pub struct Planner<'a> {
    pub sources: Sources<'a>,
    /// The file that takes statements: the main script, or the viewer's look.
    pub home: &'a str,
}

fn table(fields: &[(String, Literal)]) -> Patch {
    let value = |new: &Literal| Patch::Value { old: Literal::Nil, new: new.clone() };
    Patch::Fields(fields.iter().map(|(name, new)| (name.clone(), value(new))).collect())
}

fn path(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

impl Planner<'_> {
    /// The field that a change sets, and its value as `file` would write it.
    fn setting<'c>(&self, change: &'c Change, file: &str) -> Option<(Object, &'c str, Patch)> {
        match change {
            Change::Field { object, field, old, new } => {
                Some((*object, field, Patch::Value { old: old.clone(), new: new.clone() }))
            }
            Change::NewCurves { owner, field, curves } => {
                let code = format!(
                    "{}.curves {}",
                    self.sources.module_in(file),
                    table(curves).on_one_line()
                );
                Some((*owner, field, Patch::Code(code)))
            }
            Change::NewShadeEdit { .. } => None,
        }
    }

    /// Where the value comes from now, or else where a person would add it.
    pub fn place(&self, change: &Change) -> Result<Placement, Obstacle> {
        if let Some(placement) = self.in_place(change)? {
            return Ok(placement);
        }
        let in_look = self.sources.viewed_model().and_then(|model| self.in_look(change, model));
        let Some(patch) = in_look else { return self.as_statement(change) };
        let returned = self.sources.chunks[self.home].returned.as_ref();
        let text = self.sources.world.script_text(self.home).unwrap_or_default();
        match returned.map(|table| Rewrite::new(text).apply(table, &patch)) {
            Some(Ok(())) => Ok(Placement {
                destination: Destination::Look,
                patch,
                place: Some(self.home.into()),
            }),
            _ => Err(Obstacle::Computed(self.home.into())),
        }
    }

    /// The object whose table holds another's fields, and the path to them there.
    fn owner(&self, object: Object) -> (Object, Vec<String>) {
        match (object.kind, self.sources.world.scene.model_part(object)) {
            (Kind::Table(_), _) => (Object::only(Kind::Scene), path(&[object.kind.name()])),
            (Kind::Material, Some(part)) => {
                (part.model, path(&["override_for", &material_key(&part)]))
            }
            _ => (object, Vec::new()),
        }
    }

    fn in_place(&self, change: &Change) -> Result<Option<Placement>, Obstacle> {
        let sources = &self.sources;
        let Some((object, field, _)) = self.setting(change, self.home) else { return Ok(None) };
        let (owner, mut full_path) = self.owner(object);
        full_path.push(field.into());
        let direct = sources.last_setting(object, field).map(|index| (index, path(&[field])));
        let by_owner =
            sources.last_setting(owner, &full_path[0]).map(|index| (index, full_path.clone()));
        let made = || sources.constructor(owner).map(|index| (index, full_path.clone()));
        let Some((index, path)) = direct.max(by_owner).or_else(made) else { return Ok(None) };

        let assignment = &sources.world.assignments()[index];
        let (Some(site), place) = (sources.site(index)?, assignment.place.to_string()) else {
            return Ok(None);
        };
        let path = match assignment.setter {
            Setter::Call("animate") => return Err(Obstacle::Animated(place)),
            Setter::Call("play") | Setter::Field(_) => &path[1..],
            Setter::Call(_) => &path[..],
        };
        let Some((.., patch)) = self.setting(change, &site.file) else { return Ok(None) };
        let (patch, value) =
            (patch.under(path), &sources.chunks[&site.file].site(site.index).value);
        let text = sources.world.script_text(&site.file).unwrap_or_default();
        match value.as_ref().map(|value| Rewrite::new(text).apply(value, &patch)) {
            Some(Ok(())) => Ok(Some(Placement {
                destination: Destination::Site(site),
                patch,
                place: Some(place),
            })),
            _ => Err(Obstacle::Computed(place)),
        }
    }

    /// A patch for a look's table, unless no section holds such a thing.
    fn in_look(&self, change: &Change, model: Object) -> Option<Patch> {
        let scene = &self.sources.world.scene;
        let part_of = |object| scene.model_part(object).filter(|part| part.model == model);
        let node_name =
            |node| part_of(node).filter(|part| part.has_unique_name).map(|part| part.name);
        if let Change::NewShadeEdit { parent, fields } = change {
            let (names, fields): (Fields, Fields) =
                fields.iter().cloned().partition(|field| field.0 == "name");
            let Literal::Text(name) = &names.first()?.1 else { return None };
            return Some(table(&fields).under(&path(&["shade_edits", node_name(*parent)?, name])));
        }
        let (object, field, patch) = self.setting(change, self.home)?;
        let section = match (object.kind, scene.given_name(object), part_of(object)) {
            (Kind::Scene, ..) => path(&["scene"]),
            (Kind::Table(_), ..) => path(&["scene", object.kind.name()]),
            (Kind::Material, _, Some(part)) => path(&["materials", &material_key(&part)]),
            (_, _, Some(part)) if part.kind == PartKind::ShadeEdit => {
                path(&["shade_edits", node_name(scene.parent_of(object)?)?, part.name])
            }
            (Kind::Material, Some(name @ "floor"), _)
            | (Kind::Sun, Some(name @ ("key" | "rim")), _) => path(&[name]),
            (Kind::Sun, Some(name), _) => path(&["lights", name]),
            _ => return None,
        };
        Some(patch.under(&path(&[field])).under(&section))
    }

    /// A statement that runs after all the rest.
    pub fn as_statement(&self, change: &Change) -> Result<Placement, Obstacle> {
        let (sources, ink) = (&self.sources, self.sources.module_in(self.home));
        if !sources.chunks.contains_key(self.home) {
            return Err(Obstacle::BuiltIn);
        }
        let name = |object| sources.expression(object, self.home).ok_or(Obstacle::Unreachable);
        let statement = match (change, self.setting(change, self.home)) {
            (_, Some((object, field, patch))) if object.kind.is_settings() => {
                let patch = patch.under(&path(&[field])).under(&self.owner(object).1);
                format!("{ink}.scene {}", patch.on_one_line())
            }
            (_, Some((object, field, patch))) => {
                format!("{}{} = {}", name(object)?, index(field), patch.on_one_line())
            }
            (Change::NewShadeEdit { parent, fields }, _) => {
                let mut all = table(fields);
                all.merge(Patch::Code(name(*parent)?).under(&path(&["parent"])));
                format!("{ink}.shade_edit {}", all.on_one_line())
            }
            _ => return Err(Obstacle::Unreachable),
        };
        let patch = Patch::Statements(vec![statement]);
        Ok(match sources.viewed_model() {
            Some(_) => Placement {
                destination: Destination::Look,
                patch: patch.under(&path(&["viewer"])),
                place: None,
            },
            None => Placement { destination: Destination::End, patch, place: None },
        })
    }
}
