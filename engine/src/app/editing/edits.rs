//! The fields that have been changed by hand. An edit holds against its script, and is applied
//! again whenever that runs anew, until it is saved, reset or overtaken by a change to the script.

use serde::{Deserialize, Serialize};

use super::address::Address;
use super::history::{History, Step};
use super::literal::{Literal, key};
use crate::diagnostic::{Result, fault};
use crate::scene::schema::{SavedField, Value};
use crate::scene::{Kind, Object};
use crate::script::World;

/// An object's name and kind, or else its kind and the line that made it.
pub fn label(world: &World, object: Object) -> String {
    let kind = object.kind.name();
    // The viewer's own lines mean nothing to its user.
    let is_viewer = |file| world.saved_look().is_some() && file == world.main_script();
    let place = world.origins.place_of(object).filter(|place| !is_viewer(place.0));
    let label = match (world.scene.name_of(object), place) {
        (Some(name), _) if !name.is_empty() => format!("{kind} \"{name}\""),
        (_, Some((file, line))) => {
            format!("{kind} at {}:{line}", file.rsplit('/').next().unwrap_or(file))
        }
        _ => match world.scene.model_part(object) {
            Some(part) => format!("{kind} {}", part.index + 1),
            None => kind.into(),
        },
    };
    label.replace(char::is_control, " ")
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Identity {
    Scripted(Address),
    /// An object that the inspector makes. It exists for as long as an edit is of it or names it.
    New(Kind),
}

/// An object that has been edited, or that an edit names.
#[derive(Clone, Serialize, Deserialize)]
pub struct Target {
    pub identity: Identity,
    pub label: String,
    /// None while the running script has no such object.
    #[serde(skip)]
    object: Option<Object>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NewValue {
    Literal(Literal),
    /// The index of a [`Target`].
    Target(usize),
}

/// A field's value, in a form that can be compared.
#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    Literal(Literal),
    Object(Object),
}

impl Reading {
    pub fn of(world: &mut World, object: Object, field: &str) -> Option<Self> {
        let property = world.scene.property_or(object, field, &[]).ok()?;
        let value = world.scene.get_current(object, property).ok()?;
        match (Literal::of_field(property, &value), value) {
            (None, Value::Object(other)) => Some(Self::Object(other)),
            (literal, _) => literal.map(Self::Literal),
        }
    }

    pub fn into_literal(self) -> Option<Literal> {
        if let Self::Literal(literal) = self { Some(literal) } else { None }
    }
}

struct Applied {
    object: Object,
    saved: SavedField,
    /// What the field read as after the edit.
    reading: Option<Reading>,
}

#[derive(Serialize, Deserialize)]
pub struct Edit {
    pub target: usize,
    pub field: String,
    pub value: NewValue,
    /// The script's own value, or None if the script keeps changing it. The array tells nil from None in JSON.
    scripted: Option<[Literal; 1]>,
    #[serde(skip)]
    applied: Option<Applied>,
}

impl Edit {
    /// What the field shows. None unless the running script has the object.
    pub(super) fn reading(&self) -> Option<&Reading> {
        self.applied.as_ref()?.reading.as_ref()
    }

    fn scripted_value(&self) -> Option<NewValue> {
        self.scripted.clone().map(|[value]| NewValue::Literal(value))
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Edits {
    pub(super) targets: Vec<Target>,
    edits: Vec<Edit>,
    #[serde(skip)]
    history: History,
    /// Grows with every change to the edits.
    #[serde(skip)]
    revision: u64,
    /// How many objects the script had made when missing ones were last looked for.
    #[serde(skip)]
    searched: Option<u64>,
}

impl Edits {
    pub fn all(&self) -> &[Edit] {
        &self.edits
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn label_of(&self, target: usize) -> &str {
        &self.targets[target].label
    }

    pub fn object_of(&self, target: usize) -> Option<Object> {
        self.targets[target].object
    }

    /// Whether every index is that of a target, as it may not be in a file.
    pub(super) fn is_whole(&self) -> bool {
        let can_be_made = |target: &Target| {
            matches!(
                target.identity,
                Identity::Scripted(_) | Identity::New(Kind::Curves | Kind::ShadeEdit)
            )
        };
        let named = |edit: &Edit| if let NewValue::Target(named) = edit.value { named } else { 0 };
        self.targets.iter().all(can_be_made)
            && self.edits.iter().all(|edit| edit.target.max(named(edit)) < self.targets.len())
    }

    /// The fields of an object that have been changed.
    pub fn fields_of(&self, object: Object) -> impl Iterator<Item = &str> {
        let own = self.edits.iter().filter(move |edit| self.object_of(edit.target) == Some(object));
        own.map(|edit| &*edit.field)
    }

    /// Whether the inspector made an object, and the script does not yet.
    pub fn is_new(&self, object: Object) -> bool {
        let is_it = |target: &Target| target.object == Some(object);
        self.targets
            .iter()
            .any(|target| is_it(target) && matches!(target.identity, Identity::New(_)))
    }

    /// The edits that follow are undone apart from those before.
    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Assigns a field with the checks of a script's assignment.
    pub fn set(
        &mut self,
        world: &mut World,
        object: Object,
        field: &str,
        value: Literal,
    ) -> Result<()> {
        let target = self.target_of(world, object)?;
        self.change(world, target, field, Some(NewValue::Literal(value)))
    }

    /// Gives a field a new curve set, and returns that.
    pub fn add_curves(&mut self, world: &mut World, object: Object, field: &str) -> Result<Object> {
        let owner = self.target_of(world, object)?;
        let curves = self
            .add_target(Identity::New(Kind::Curves), format!("curves of {}", self.label_of(owner)));
        self.change(world, owner, field, Some(NewValue::Target(curves)))?;
        self.object_of(curves).ok_or_else(|| fault!("the curve set could not be made"))
    }

    /// Makes a shade edit that hangs from an object, under a name that nothing else has.
    pub fn add_shade_edit(&mut self, world: &mut World, parent: Object) -> Result<Object> {
        let (scene, parent) = (&world.scene, self.target_of(world, parent)?);
        let nodes = scene.shade_edits.slots.rows().map(|row| scene.shade_edits.node[row] as usize);
        let taken = Vec::from_iter(nodes.filter_map(|node| scene.name_of(scene.object_at(node))));
        let name =
            (1..).map(|number| format!("shade_{number}")).find(|name| !taken.contains(&&**name));
        let name = name.expect("names never run out");
        let edit =
            self.add_target(Identity::New(Kind::ShadeEdit), format!("shade_edit \"{name}\""));
        self.change(world, edit, "parent", Some(NewValue::Target(parent)))?;
        self.change(world, edit, "name", Some(NewValue::Literal(Literal::Text(name))))?;
        self.object_of(edit).ok_or_else(|| fault!("the shade edit could not be made"))
    }

    /// Gives the script's own values back to the fields whose edits pass a test.
    pub fn reset(&mut self, world: &mut World, test: impl Fn(&Self, &Edit) -> bool) -> Result<()> {
        let chosen = self.edits.iter().rev().filter(|edit| test(self, edit));
        let chosen = Vec::from_iter(chosen.map(|edit| (edit.target, edit.field.clone())));
        chosen.iter().try_for_each(|(target, field)| self.change(world, *target, field, None))
    }

    pub fn undo(&mut self, world: &mut World) -> Result<()> {
        let steps = self.history.undo();
        steps.into_iter().try_for_each(|step| self.put(world, step.target, &step.field, step.after))
    }

    pub fn redo(&mut self, world: &mut World) -> Result<()> {
        let steps = self.history.redo();
        steps.into_iter().try_for_each(|step| self.put(world, step.target, &step.field, step.after))
    }

    fn add_target(&mut self, identity: Identity, label: String) -> usize {
        self.targets.push(Target { identity, label, object: None });
        self.targets.len() - 1
    }

    fn target_of(&mut self, world: &World, object: Object) -> Result<usize> {
        if let Some(known) = self.targets.iter().position(|target| target.object == Some(object)) {
            return Ok(known);
        }
        let label = label(world, object);
        let address = Address::of(world, object).ok_or_else(|| {
            fault!("the {label} is not the script's own, so it cannot be changed")
        })?;
        let target = self.add_target(Identity::Scripted(address), label);
        self.targets[target].object = Some(object);
        Ok(target)
    }

    fn position(&self, target: usize, field: &str) -> Option<usize> {
        self.edits.iter().position(|edit| edit.target == target && edit.field == field)
    }

    fn change(
        &mut self,
        world: &mut World,
        target: usize,
        field: &str,
        after: Option<NewValue>,
    ) -> Result<()> {
        let before = self.position(target, field).map(|index| self.edits[index].value.clone());
        if before == after {
            return Ok(());
        }
        self.put(world, target, field, after.clone())?;
        self.history.record(Step { target, field: field.into(), before, after });
        // The fields of a new object go with the edit that put it into the scene.
        self.reset(world, |edits, edit| match edits.targets[edit.target].identity {
            Identity::New(Kind::Curves) => !edits.is_named(edit.target),
            Identity::New(_) => edits.position(edit.target, "parent").is_none(),
            Identity::Scripted(_) => false,
        })
    }

    fn is_named(&self, target: usize) -> bool {
        self.edits.iter().any(|edit| edit.value == NewValue::Target(target))
    }

    /// Adds, replaces or removes one edit. Nothing changes if the field refuses the value.
    fn put(
        &mut self,
        world: &mut World,
        target: usize,
        field: &str,
        value: Option<NewValue>,
    ) -> Result<()> {
        self.revision += 1;
        let outcome = match (self.position(target, field), value) {
            (Some(index), Some(value)) => {
                let earlier = std::mem::replace(&mut self.edits[index].value, value);
                self.apply(world, index).inspect_err(|_| self.edits[index].value = earlier)
            }
            (None, Some(value)) => {
                let scripted =
                    self.find(world, target).and_then(|one| scripted_value(world, one, field));
                self.edits.push(Edit {
                    target,
                    field: field.into(),
                    value,
                    scripted,
                    applied: None,
                });
                self.apply(world, self.edits.len() - 1).inspect_err(|_| drop(self.edits.pop()))
            }
            (Some(index), None) => match self.edits.remove(index).applied {
                Some(applied) => world.scene.restore_field(applied.saved),
                None => Ok(()),
            },
            (None, None) => Ok(()),
        };
        self.destroy_unused(world);
        outcome
    }

    fn destroy_unused(&mut self, world: &mut World) {
        for index in 0..self.targets.len() {
            if matches!(self.targets[index].identity, Identity::New(_))
                && !self.is_named(index)
                && self.edits.iter().all(|edit| edit.target != index)
                && let Some(object) = self.targets[index].object.take()
                && world.scene.exists(object)
            {
                world.scene.destroy(object);
            }
        }
    }

    /// The target's object, which is made if it is the inspector's own.
    fn find(&mut self, world: &mut World, target: usize) -> Option<Object> {
        let target = &mut self.targets[target];
        target.object = target.object.filter(|&object| world.scene.exists(object));
        if let (None, Identity::New(kind)) = (target.object, &target.identity) {
            target.object = world.scene.create(*kind).ok();
        }
        target.object
    }

    fn apply(&mut self, world: &mut World, index: usize) -> Result<()> {
        let value = match self.edits[index].value {
            NewValue::Literal(ref literal) => Some(literal.to_value()?),
            NewValue::Target(named) => self.find(world, named).map(Value::Object),
        };
        let Some((object, value)) = self.find(world, self.edits[index].target).zip(value) else {
            self.edits[index].applied = None;
            return Ok(());
        };
        let edit = &mut self.edits[index];
        let change = world.scene.check_field(object, &edit.field, &value, world.assets())?;
        let saved = world.scene.save_field(object, change.0)?;
        world.scene.assign(object, &[change])?;
        let saved =
            edit.applied.take().filter(|one| one.object == object).map_or(saved, |one| one.saved);
        edit.applied =
            Some(Applied { object, saved, reading: Reading::of(world, object, &edit.field) });
        Ok(())
    }

    /// Looks for the targets that are missing, if the script has made anything since the last search.
    fn search(&mut self, world: &mut World) {
        if self.searched.replace(world.origins.count()) == Some(world.origins.count()) {
            return;
        }
        for target in &mut self.targets {
            let Identity::Scripted(address) = &mut target.identity else { continue };
            if !target.object.is_some_and(|object| world.scene.exists(object)) {
                target.object = address.find(world);
                let found = target
                    .object
                    .and_then(|one| Some((Address::of(world, one)?, label(world, one))));
                if let Some(found) = found {
                    (*address, target.label) = found;
                }
            }
        }
    }

    /// Applies again each edit that the script has overwritten, or whose object it has made anew.
    /// Returns notices for the user.
    pub fn hold(&mut self, world: &mut World) -> Vec<String> {
        let mut notices = Vec::new();
        if !self.edits.is_empty() {
            self.search(world);
        }
        for index in 0..self.edits.len() {
            let Some(object) = self.find(world, self.edits[index].target) else {
                self.edits[index].applied = None;
                continue;
            };
            let edit = &mut self.edits[index];
            if let Some(applied) = edit.applied.as_ref().filter(|one| one.object == object) {
                if applied.reading == Reading::of(world, object, &edit.field) {
                    continue;
                }
                (edit.applied, edit.scripted) = (None, None);
            }
            if let Err(error) = self.apply(world, index) {
                notices.push(format!(
                    "{}: {}",
                    self.label_of(self.edits[index].target),
                    error.message
                ));
            }
        }
        notices
    }

    /// Gives every field the script's own value, until the next [`Self::hold`].
    pub fn suspend(&mut self, world: &mut World) -> Result<()> {
        let applied = self.edits.iter_mut().rev().filter_map(|edit| edit.applied.take());
        Vec::from_iter(applied).into_iter().try_for_each(|one| world.scene.restore_field(one.saved))
    }

    /// Applies the edits to a script that has run anew. If its files `may_have_changed`, a field to
    /// which the script now gives another value is the script's again. Returns notices for the user.
    pub fn restore(&mut self, world: &mut World, may_have_changed: bool) -> Vec<String> {
        self.targets.iter_mut().for_each(|target| target.object = None);
        self.searched = None;
        self.search(world);
        let mut notices = Vec::new();
        for mut edit in std::mem::take(&mut self.edits) {
            edit.applied = None;
            let target = &self.targets[edit.target];
            let now = target.object.and_then(|object| scripted_value(world, object, &edit.field));
            if may_have_changed && now.is_some() && edit.scripted.is_some() && now != edit.scripted
            {
                let old = edit.scripted_value();
                edit.scripted = now;
                self.history.rebase(edit.target, &edit.field, [old, edit.scripted_value()]);
                self.revision += 1;
                continue;
            }
            if may_have_changed
                && target.object.is_none()
                && matches!(target.identity, Identity::Scripted(_))
            {
                notices.push(format!(
                    "{} is gone, so its '{}' waits among the changes",
                    target.label, edit.field
                ));
            }
            self.edits.push(edit);
        }
        notices.extend(self.hold(world));
        notices
    }

    /// Hands the edits with these indices over to the script. The scene keeps their values.
    pub(super) fn mark_saved(&mut self, saved: &[usize]) {
        self.revision += 1;
        for (index, edit) in std::mem::take(&mut self.edits).into_iter().enumerate() {
            if !saved.contains(&index) {
                self.edits.push(edit);
            } else if let Identity::New(_) = self.targets[edit.target].identity {
                self.history.forget(edit.target);
                self.targets[edit.target].object = None;
            } else {
                self.history.rebase(
                    edit.target,
                    &edit.field,
                    [edit.scripted_value(), Some(edit.value)],
                );
            }
        }
    }

    /// For each object, a comment that names it, and fields for its table.
    pub fn lua(&self) -> String {
        let of_target = |(index, target): (usize, &Target)| {
            let own = self.edits.iter().filter(|edit| edit.target == index);
            let mut fields = Vec::from_iter(own.filter_map(|edit| match &edit.value {
                NewValue::Literal(value) => Some(format!("{} = {value},\n", key(&edit.field))),
                NewValue::Target(_) => None,
            }));
            fields.sort();
            let (start, indent, end) = match target.identity {
                Identity::New(Kind::Curves) => ("curves = ink.curves {\n", "  ", "},\n"),
                Identity::New(_) => ("ink.shade_edit {\n", "  ", "}\n"),
                Identity::Scripted(_) => ("", "", ""),
            };
            let label = target.label.replace(char::is_control, " ");
            (!fields.is_empty())
                .then(|| format!("-- {label}\n{start}{indent}{}{end}", fields.join(indent)))
        };
        Vec::from_iter(self.targets.iter().enumerate().filter_map(of_target)).join("\n")
    }
}

/// A field's value before any edit, unless it is animated or is an object.
fn scripted_value(world: &mut World, object: Object, field: &str) -> Option<[Literal; 1]> {
    let property = world.scene.property_or(object, field, &[]).ok()?;
    let is_still = !world.scene.save_field(object, property).ok()?.is_animated();
    Reading::of(world, object, field).filter(|_| is_still)?.into_literal().map(|value| [value])
}
