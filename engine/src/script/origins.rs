//! The line that made each object, so that the inspector can say where a tweak belongs.

use std::collections::HashMap;

use super::sources::Place;
use crate::handle::Key;
use crate::scene::{Kind, Object};

/// An object, its file and its line.
type Origin = (Key, u32, u32);

#[derive(Default)]
pub struct Origins {
    files: Vec<String>,
    /// The places for each of the scene's tables, by row.
    tables: HashMap<Option<Kind>, Vec<Option<Origin>>>,
}

fn table_of(object: Object) -> Option<Kind> {
    (!object.kind.is_placed()).then_some(object.kind)
}

impl Origins {
    pub(super) fn note(&mut self, object: Object, Place { file, line }: Place) {
        let index = self.files.iter().rposition(|known| *known == file).unwrap_or_else(|| {
            self.files.push(file);
            self.files.len() - 1
        });
        let (rows, row) = (self.tables.entry(table_of(object)).or_default(), object.key.row());
        rows.resize(rows.len().max(row + 1), None);
        rows[row] = Some((object.key, index as u32, line as u32));
    }

    /// Where an object was made, as `file:line`. A model's parts have no place.
    pub fn of(&self, object: Object) -> Option<String> {
        let (key, file, line) = (*self.tables.get(&table_of(object))?.get(object.key.row())?)?;
        (key == object.key).then(|| format!("{}:{line}", self.files[file as usize]))
    }
}
