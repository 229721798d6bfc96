//! Finds an object again after its script has run anew, perhaps with lines added or changed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use similar::{DiffOp, TextDiff};

use crate::scene::{Kind, Object, PartKind};
use crate::script::World;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Address {
    /// The scene, or one of its tables.
    Settings(Kind),
    /// One of the objects of a kind that a line made, counted from 0. `text` is the whole of its file.
    Made { kind: Kind, file: String, text: Arc<str>, line: usize, ordinal: usize },
    /// One of a model's parts, counted among those with its name.
    Part { model: Box<Self>, kind: PartKind, name: String, ordinal: usize },
}

impl Address {
    pub fn of(world: &World, object: Object) -> Option<Self> {
        let kind = object.kind;
        if kind.is_settings() {
            return Some(Self::Settings(kind));
        }
        if let Some((file, line)) = world.origins.place_of(object) {
            let ordinal = world.made_at(kind, file, line).iter().position(|&one| one == object)?;
            let text = world.script_text(file).unwrap_or_default().into();
            return Some(Self::Made { kind, file: file.into(), text, line, ordinal });
        }
        let part = world.scene.model_part(object)?;
        let model = Box::new(Self::of(world, part.model)?);
        Some(Self::Part { model, kind: part.kind, name: part.name.into(), ordinal: part.ordinal })
    }

    pub fn find(&self, world: &mut World) -> Option<Object> {
        match self {
            Self::Settings(kind) => kind.is_settings().then(|| Object::only(*kind)),
            Self::Made { kind, file, text, line, ordinal } => {
                let line = follow_line(text, world.script_text(file).unwrap_or_default(), *line)?;
                world.made_at(*kind, file, line).get(*ordinal).copied()
            }
            Self::Part { model, kind, name, ordinal } => {
                let model = model.find(world).filter(|model| model.kind == Kind::Model)?;
                world.scene.find_part(model, *kind, name, *ordinal)
            }
        }
    }

    /// Follows a change to a file from its `old` text, where it is known how each line has moved.
    pub fn rebase(&mut self, changed: &str, [old, new]: [&str; 2], moved: &dyn Fn(usize) -> usize) {
        match self {
            Self::Made { file, text, line, .. } if file == changed && **text == *old => {
                (*text, *line) = (new.into(), moved(*line));
            }
            Self::Part { model, .. } => model.rebase(changed, [old, new], moved),
            _ => {}
        }
    }
}

/// Where a line, counted from 1, is in a newer text. A line that was rewritten becomes the one most like it.
fn follow_line(old: &str, new: &str, line: usize) -> Option<usize> {
    /// A line that is less alike than this is another line.
    const LEAST_LIKENESS: f64 = 0.5;
    if old == new {
        return Some(line);
    }
    let (old, new) = (Vec::from_iter(old.lines()), Vec::from_iter(new.lines()));
    let (diff, index) = (TextDiff::from_slices(&old, &new), line.checked_sub(1)?);
    let change = diff.ops().iter().find(|change| change.old_range().contains(&index))?;
    if let DiffOp::Equal { old_index, new_index, .. } = change {
        return Some(line - old_index + new_index);
    }
    let is_new = |change: &&DiffOp| !matches!(change, DiffOp::Equal { .. });
    let mut moved = diff.ops().iter().filter(is_new).flat_map(DiffOp::new_range);
    let likeness = |at: usize| (strsim::normalized_levenshtein(old[index], new[at]), at);
    // A pasted field lengthens a line, and leaves its start as it was.
    let starts_alike = |&at: &usize| new[at].starts_with(old[index].trim_end_matches([' ', '}']));
    let rewritten = || {
        let alike = change.new_range().map(likeness).filter(|one| one.0 >= LEAST_LIKENESS);
        alike.max_by(|a, b| a.0.total_cmp(&b.0)).map(|one| one.1)
    };
    let found = moved.find(|&at| new[at].trim() == old[index].trim());
    Some(1 + found.or_else(|| change.new_range().find(starts_alike)).or_else(rewritten)?)
}

#[cfg(test)]
mod tests {
    use super::follow_line;

    #[test]
    fn a_line_is_followed_when_it_shifts_moves_or_changes_and_not_when_it_is_deleted() {
        let (ball, sun) = ("ink.sphere { radius = 1 }", "ink.sun {}\nink.camera {}");
        let old = format!("{ball}\n{sun}\n");
        for (new, line) in [
            (format!("-- new\r\n\r\n{ball}\r\n{sun}"), Some(3)),
            (format!("{sun}\n  {ball}\n"), Some(3)),
            (format!("print()\nink.sphere {{ radius = 2 }}\n{sun}"), Some(2)),
            (
                format!(
                    "ink.sphere {{ radius = 1, position = {{ 0.25, 1.75, -3 }}, visible = true }}\n{sun}"
                ),
                Some(1),
            ),
            (format!("{sun}\n"), None),
            (format!("local unrelated = 0\n{sun}"), None),
        ] {
            assert_eq!(follow_line(&old, &new, 1), line, "{new}");
        }
    }
}
