//! A traced run of the script, with the syntax of its files: which piece of text set which field.

use std::collections::HashMap;

use super::Obstacle;
use super::syntax::Chunk;
use crate::diagnostic::Result;
use crate::scene::Object;
use crate::script::{Assignment, Setter, World};

/// A call or an assignment, by its index in its file's [`Chunk`].
#[derive(Clone, PartialEq)]
pub struct SiteId {
    pub file: String,
    pub index: usize,
}

pub struct Sources<'a> {
    pub world: &'a World,
    /// The user's files. Those that are built in have none.
    pub chunks: &'a HashMap<String, Chunk>,
}

pub fn parse_files(world: &World) -> Result<HashMap<String, Chunk>> {
    let own = world.script_texts().iter().filter(|(file, _)| world.script_path(file).is_some());
    own.map(|(file, text)| Ok((file.clone(), Chunk::parse(file, text)?))).collect()
}

impl Sources<'_> {
    /// The index of the last assignment to a field.
    pub fn last_setting(&self, object: Object, field: &str) -> Option<usize> {
        let sets = |one: &Assignment| {
            one.object == object && one.fields.iter().any(|set| &*set.0 == field)
        };
        self.world.assignments().iter().rposition(sets)
    }

    /// The index of the call that made an object. For the scene it is the last call that is the user's own.
    pub fn constructor(&self, object: Object) -> Option<usize> {
        let all = self.world.assignments().iter().enumerate().rev();
        let calls = all.filter(|(_, one)| {
            one.object == object && one.setter == Setter::Call(object.kind.name())
        });
        calls
            .map(|one| one.0)
            .find(|&index| !object.kind.is_settings() || !matches!(self.site(index), Ok(None)))
    }

    /// The text behind an assignment. None if that is not the user's own, as for what a look sets.
    pub fn site(&self, index: usize) -> Result<Option<SiteId>, Obstacle> {
        let all = self.world.assignments();
        let Assignment { place, setter, .. } = &all[index];
        let sites = self.chunks.get(&place.file).map(|chunk| chunk.sites_at(place.line, *setter));
        let Some(sites) = sites.filter(|sites| !sites.is_empty()) else { return Ok(None) };
        let runs = |among: &[Assignment]| {
            let is_alike = |one: &&Assignment| {
                one.setter == *setter
                    && one.place.line == place.line
                    && one.place.file == place.file
            };
            among.iter().filter(is_alike).count()
        };
        match runs(all) == sites.len() {
            true => {
                Ok(Some(SiteId { file: place.file.clone(), index: sites[runs(&all[..index])] }))
            }
            false => Err(Obstacle::Shared(place.to_string())),
        }
    }
}
