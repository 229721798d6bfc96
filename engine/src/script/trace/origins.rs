//! The line that made each object, so that the inspector can say where an edit belongs.

use std::collections::HashMap;

use crate::scene::{Kind, Object};
use crate::script::World;
use crate::script::sources::Place;

#[derive(Clone, Copy)]
struct Origin {
    object: Object,
    file: u32,
    line: u32,
    /// How many objects were made before it.
    serial: u64,
}

#[derive(Default)]
pub struct Origins {
    files: Vec<String>,
    count: u64,
    /// The places for each of the scene's tables, by row.
    tables: HashMap<Option<Kind>, Vec<Option<Origin>>>,
}

fn table_of(object: Object) -> Option<Kind> {
    (!object.kind.is_placed()).then_some(object.kind)
}

impl Origins {
    pub(in crate::script) fn note(&mut self, object: Object, Place { file, line }: Place) {
        let index = self.files.iter().rposition(|known| *known == file).unwrap_or_else(|| {
            self.files.push(file);
            self.files.len() - 1
        });
        let (rows, row) = (self.tables.entry(table_of(object)).or_default(), object.key.row());
        rows.resize(rows.len().max(row + 1), None);
        rows[row] =
            Some(Origin { object, file: index as u32, line: line as u32, serial: self.count });
        self.count += 1;
    }

    /// Where an object was made, as `file:line`. A model's parts have no place.
    pub fn of(&self, object: Object) -> Option<String> {
        self.place_of(object).map(|(file, line)| format!("{file}:{line}"))
    }

    pub fn place_of(&self, object: Object) -> Option<(&str, usize)> {
        let origin = (*self.tables.get(&table_of(object))?.get(object.key.row())?)?;
        (origin.object == object)
            .then(|| (&*self.files[origin.file as usize], origin.line as usize))
    }

    /// How many objects the script has made so far.
    pub fn count(&self) -> u64 {
        self.count
    }
}

impl World {
    /// The live objects that the script made and that pass a test, in the order made.
    pub fn made_where(&self, test: impl Fn(Object) -> bool) -> Vec<Object> {
        let origins = self.origins.tables.values().flatten().flatten();
        let mut origins =
            Vec::from_iter(origins.filter(|one| self.scene.exists(one.object) && test(one.object)));
        origins.sort_by_key(|origin| origin.serial);
        origins.into_iter().map(|origin| origin.object).collect()
    }

    /// Those of one kind that one line made.
    pub fn made_at(&self, kind: Kind, file: &str, line: usize) -> Vec<Object> {
        self.made_where(|one| one.kind == kind && self.origins.place_of(one) == Some((file, line)))
    }

    /// What `ink.find` chooses from: those with this name, or else those of this kind.
    pub fn made_called(&self, name: &str) -> Vec<Object> {
        let named = self.made_where(|one| self.scene.given_name(one) == Some(name));
        if named.is_empty() { self.made_where(|one| one.kind.name() == name) } else { named }
    }
}
