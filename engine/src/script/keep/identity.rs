//! Pairs each `ink.keep` call with the same call in the script before a reload. Lines and order
//! change with any edit, so a call is known by its variable, and then by its defaults.

use std::collections::{BTreeMap, HashMap};
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use mlua::{Lua, Table};

use super::Copier;
use super::call_sites::{CallSite, call_sites};
use crate::diagnostic::{Result, warn_once};
use crate::script::args;
use crate::script::sources::Place;

/// How many levels of tables within the defaults tell two calls apart.
const FINGERPRINT_DEPTH: usize = 2;
/// How many callers do.
const MAX_CALLERS: usize = 16;

/// Each script's text, by its file.
type Texts = HashMap<String, String>;

/// A call, without its line.
#[derive(Clone, PartialEq)]
struct Site {
    file: String,
    function: String,
    variable: String,
}

#[derive(Clone)]
pub struct Identity {
    place: Place,
    /// The call of `ink.keep`, and then those that led to it and whose results are assigned.
    sites: Vec<Site>,
    /// How many paths through the text have those same sites.
    copies: usize,
    /// A fingerprint of each default, by that of its key.
    defaults: BTreeMap<u64, u64>,
}

impl Identity {
    fn variables(&self) -> impl Iterator<Item = &str> {
        self.sites.iter().map(|site| &*site.variable).filter(|variable| !variable.is_empty())
    }

    fn has_name_of(&self, other: &Self) -> bool {
        self.place.file == other.place.file && self.variables().eq(other.variables())
    }

    /// How many defaults are equal, and how many have the same key.
    fn likeness(&self, other: &Self) -> (usize, usize) {
        let shared =
            self.defaults.iter().filter_map(|(key, hash)| Some(other.defaults.get(key)? == hash));
        shared.fold((0, 0), |(equal, all), is_equal| (equal + usize::from(is_equal), all + 1))
    }

    fn name(&self) -> String {
        self.variables()
            .last()
            .map_or("an unnamed table".into(), |variable| format!("'{variable}'"))
    }

    fn warn(&self, message: std::fmt::Arguments) {
        warn_once(format_args!("{}: {message}", self.place));
    }
}

/// A value's hash, or none if it is not kept. It does not depend on the order of a table's keys.
fn fingerprint(value: &mlua::Value, depth: usize) -> Result<Option<u64>> {
    let hasher = FixedState::default();
    Ok(match value {
        mlua::Value::Table(_) if depth == 0 => Some(0),
        mlua::Value::Table(table) => Some(hasher.hash_one(fingerprints(table, depth - 1)?)),
        _ => Copier::default().value(value, 0)?.map(|data| hasher.hash_one(format!("{data:?}"))),
    })
}

fn fingerprints(table: &Table, depth: usize) -> Result<BTreeMap<u64, u64>> {
    args::read_all(table)?;
    let mut all = BTreeMap::new();
    for pair in table.pairs::<mlua::Value, mlua::Value>() {
        let (key, value) = pair?;
        if !key.is_table() {
            all.extend(fingerprint(&key, 0)?.zip(fingerprint(&value, depth)?));
        }
    }
    Ok(all)
}

#[derive(Default)]
pub struct Matcher {
    /// The call sites, by file.
    sites: HashMap<String, Vec<CallSite>>,
    /// How often each stack of files and lines has called, which tells apart the calls in one line.
    visits: HashMap<String, usize>,
    /// The earlier calls whose data has been taken, and whether the taker had the same defaults.
    claimed: HashMap<usize, bool>,
}

impl Matcher {
    /// A file's call sites, or none if it has not been read.
    fn sites_in(&mut self, file: &str, texts: &Texts) -> Option<&[CallSite]> {
        let text = texts.get(file)?;
        Some(self.sites.entry(file.into()).or_insert_with(|| call_sites(text)))
    }

    fn count(&mut self, site: &Site, texts: &Texts) -> Option<usize> {
        let is_same =
            |one: &&CallSite| one.function == site.function && one.variable == site.variable;
        Some(self.sites_in(&site.file, texts)?.iter().filter(is_same).count())
    }

    /// The identity of the call of `ink.keep` that is running.
    pub fn identify(&mut self, lua: &Lua, texts: &Texts, defaults: &Table) -> Result<Identity> {
        let (mut callers, mut function) = (Vec::new(), None);
        for level in 0..MAX_CALLERS {
            let frame = lua.inspect_stack(level, |frame| {
                (
                    Place::of(frame),
                    frame.names().name.map(String::from),
                    frame.source().what == "main",
                )
            });
            let Some((place, name, is_whole_file)) = frame else { break };
            let called = std::mem::replace(&mut function, name);
            callers.extend(place.map(|place| (place, called)));
            // What requires a module is no part of its tables' names.
            if is_whole_file {
                break;
            }
        }
        let stack = callers.iter().map(|(place, _)| format!("{place} ")).collect();
        let mut visit = *self.visits.entry(stack).and_modify(|visits| *visits += 1).or_default();
        let (mut sites, mut copies) = (Vec::new(), 1_usize);
        for (depth, (place, called)) in callers.iter().enumerate() {
            let all = self.sites_in(&place.file, texts).unwrap_or_default();
            let on_line = || all.iter().filter(|site| site.line == place.line);
            // Lua has no name for a function that a tail call reached. The line's first call stands in.
            let function = called.clone().or_else(|| match depth {
                0 => Some("keep".into()),
                _ => on_line().next().map(|site| site.function.clone()),
            });
            let function = function.unwrap_or_default();
            let calls = Vec::from_iter(on_line().filter(|site| site.function == function));
            let count = calls.len().max(1);
            let variable = calls.get(visit % count).map(|site| site.variable.clone());
            let site =
                Site { file: place.file.clone(), function, variable: variable.unwrap_or_default() };
            visit /= count;
            copies = copies.saturating_mul(self.count(&site, texts).unwrap_or(0).max(1));
            sites.extend((depth == 0 || !site.variable.is_empty()).then_some(site));
        }
        let place = callers.into_iter().next().unwrap_or_default().0;
        Ok(Identity { place, sites, copies, defaults: fingerprints(defaults, FINGERPRINT_DEPTH)? })
    }

    /// Which of the `earlier` calls this one is. Whatever is not certain gets a warning.
    pub fn claim(&mut self, call: &Identity, earlier: &[Identity], texts: &Texts) -> Option<usize> {
        let namesakes =
            Vec::from_iter((0..earlier.len()).filter(|&at| earlier[at].has_name_of(call)));
        let found = match namesakes.is_empty() {
            true => self.renamed(call, earlier, texts),
            false => self.among_namesakes(call, earlier, &namesakes),
        }?;
        self.claimed.insert(found, earlier[found].defaults == call.defaults);
        Some(found)
    }

    fn among_namesakes(
        &self,
        call: &Identity,
        earlier: &[Identity],
        namesakes: &[usize],
    ) -> Option<usize> {
        const REMEDY: &str =
            "give each its own variable, or a default that differs, such as a name";
        let likeness =
            |&at: &usize| (earlier[at].defaults == call.defaults, call.likeness(&earlier[at]));
        let best = namesakes.iter().map(likeness).max()?;
        let likeliest = Vec::from_iter(namesakes.iter().copied().filter(|at| likeness(at) == best));
        let (first, is_exact) = (&earlier[likeliest[0]], best.0);
        let is_edited = first.copies != call.copies;
        let are_alike = likeliest.iter().all(|&at| earlier[at].defaults == first.defaults);
        let Some(free) = likeliest.iter().copied().find(|at| !self.claimed.contains_key(at)) else {
            if is_exact && (is_edited || likeliest.iter().any(|at| !self.claimed[at])) {
                call.warn(format_args!("{} starts from its defaults, since an ink.keep just like it took the data first; {REMEDY}", call.name()));
            }
            return None;
        };
        if is_exact && is_edited && likeliest.len() > 1 {
            call.warn(format_args!(
                "several ink.keep calls look like {}, so their data goes by order; {REMEDY}",
                call.name()
            ));
        }
        // A default in which the namesakes differ may be what tells them apart, so it must not change.
        let is_agreed = |(key, hash): (&u64, &u64)| {
            call.defaults.get(key) == Some(hash)
                || namesakes.iter().all(|&at| earlier[at].defaults.get(key) == Some(hash))
        };
        if is_exact || are_alike && !is_edited && first.defaults.iter().all(is_agreed) {
            return Some(free);
        }
        if best.1.1 > 0 {
            call.warn(format_args!("{} starts from its defaults, since ink.keep cannot tell whose data is its own; {REMEDY}", call.name()));
        }
        None
    }

    /// The one call that has left the text, and whose defaults had the same keys.
    fn renamed(&mut self, call: &Identity, earlier: &[Identity], texts: &Texts) -> Option<usize> {
        let mut gone = Vec::new();
        for (at, old) in earlier.iter().enumerate() {
            if !self.claimed.contains_key(&at)
                && old.sites.iter().any(|site| self.count(site, texts) == Some(0))
            {
                gone.push(at);
            }
        }
        let old_name = earlier[*gone.first()?].name();
        gone.retain(|&at| earlier[at].defaults.keys().eq(call.defaults.keys()));
        if gone.len() > 1 {
            gone.retain(|&at| earlier[at].defaults == call.defaults);
        }
        let &[only] = &gone[..] else {
            call.warn(format_args!("{} starts from its defaults, and the data of {old_name} is dropped; to keep data across a new name, rename one table at a time and leave its fields alone", call.name()));
            return None;
        };
        call.warn(format_args!("{} has the same fields as {}, which is gone, and takes over its data; rename a field to reset it", call.name(), earlier[only].name()));
        Some(only)
    }
}
