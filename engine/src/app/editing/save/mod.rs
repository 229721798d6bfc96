//! Writes edits into the user's Lua.
//!
//! The script runs once with a trace, to find the text that gave each field its value. The changed
//! text then runs too, and an edit is written only if that run gives what the window shows.

mod look_file;
mod naming;
mod patch;
mod placement;
mod script_file;
mod sources;
mod syntax;

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use self::look_file::LookFile;
use self::patch::{Patch, Rewrite};
use self::placement::{Change, Destination, Fields, Placement, Planner};
use self::script_file::Replacement;
use self::sources::{Sources, parse_files};
use super::address::Address;
use super::edits::{Edits, Identity, NewValue, Reading};
use super::literal::Literal;
use crate::diagnostic::Result;
use crate::scene::{Kind, Object};
use crate::script::{Script, ScriptOptions, World};
use crate::stack::with_extra_stack;

/// The parser and its visitors recurse as deep as an expression is long.
const STACK_BYTES: usize = 256 << 20;

/// Why an edit was not written. The text is a place in a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    Computed(String),
    Shared(String),
    Animated(String),
    Overridden(String),
    SetAsItRuns,
    Unreachable,
    BuiltIn,
}

impl Obstacle {
    /// Whether an assignment at the end of the script may get past it.
    pub fn allows_assignment(&self) -> bool {
        matches!(
            self,
            Self::Computed(_) | Self::Shared(_) | Self::Animated(_) | Self::Overridden(_)
        )
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Computed(place) => write!(formatter, "{place} computes its value"),
            Self::Shared(place) => write!(
                formatter,
                "{place} runs many times, and a change there would reach other objects"
            ),
            Self::Animated(place) => write!(formatter, "{place} animates it"),
            Self::Overridden(place) => {
                write!(formatter, "a change to {place} does not give this value")
            }
            Self::SetAsItRuns => formatter.write_str("the script sets it again as it runs"),
            Self::Unreachable => {
                formatter.write_str("the script has no such object when it has loaded")
            }
            Self::BuiltIn => formatter.write_str(
                "the script is built into inkpop; `inkpop new DIR` starts one of your own",
            ),
        }
    }
}

#[derive(Default)]
pub struct SaveReport {
    pub files: Vec<PathBuf>,
    /// Where a look that was replaced has been kept.
    pub kept_as: Option<PathBuf>,
    /// The object and field of each edit that remains, and why it does.
    pub refused: Vec<(String, Obstacle)>,
}

/// Edits that are written together or not at all: one field, or a new object with all of its own.
struct Item {
    /// The first is the one that says where it goes.
    edits: Vec<usize>,
    change: Option<Change>,
    outcome: Result<Placement, Obstacle>,
}

/// The changed files, by name.
type Rewrites = BTreeMap<String, Rewrite>;

/// Writes what it can of `edits`, which are applied to `running`. With `allows_assignments`, an edit
/// that cannot be made in place becomes an assignment at the end of the script.
pub fn save(
    edits: &mut Edits,
    running: &mut World,
    options: &ScriptOptions,
    allows_assignments: bool,
) -> Result<SaveReport> {
    edits.hold(running);
    let mut options = ScriptOptions {
        replaced_texts: running.script_texts().clone(),
        watch: options.watch.fresh(),
        kept: Default::default(),
        abandoned: Default::default(),
        is_quiet: true,
        ..options.clone()
    };
    let look = LookFile::of(running, &mut options)?;
    let home = look.as_ref().map_or(running.main_script(), |look| &look.name).to_owned();
    let planned = &mut *edits;
    let (items, rewrites) =
        with_extra_stack(STACK_BYTES, || plan(planned, &options, &home, allows_assignments))??;

    let mut report = SaveReport::default();
    let is_new = |file: &str| look.as_ref().is_some_and(|look| look.is_new && look.name == file);
    let paths = rewrites
        .iter()
        .filter_map(|(file, rewrite)| Some((file, rewrite, running.script_path(file)?)));
    let (new, existing): (Vec<_>, Vec<_>) = paths.partition(|one| is_new(one.0));
    let prepared = existing
        .iter()
        .map(|(_, rewrite, path)| Replacement::prepare(path, &rewrite.old, &rewrite.text()));
    prepared.collect::<Result<Vec<_>>>()?.iter().try_for_each(Replacement::write)?;
    for (_, rewrite, path) in &new {
        report.kept_as = look_file::create(path, &rewrite.text())?;
    }
    report.files.extend(existing.into_iter().chain(new).map(|one| one.2));

    let mut saved = Vec::new();
    for item in items {
        let edit = &edits.all()[item.edits[0]];
        match item.outcome {
            Ok(_) => saved.extend(item.edits),
            Err(why) => report
                .refused
                .push((format!("'{}' of {}", edit.field, edits.label_of(edit.target)), why)),
        }
    }
    for target in &mut edits.targets {
        if let Identity::Scripted(address) = &mut target.identity {
            rebase(address, &rewrites);
        }
    }
    edits.mark_saved(&saved);
    Ok(report)
}

fn rebase(address: &mut Address, rewrites: &Rewrites) {
    for (file, rewrite) in rewrites {
        address.rebase(file, [&rewrite.old, &rewrite.text()], &|line| rewrite.moved_line(line));
    }
}

/// Places every edit, and moves or refuses those that fail until the changed script gives all the others.
fn plan(
    edits: &Edits,
    options: &ScriptOptions,
    home: &str,
    allows_assignments: bool,
) -> Result<(Vec<Item>, Rewrites)> {
    let mut traced = Script::load(&ScriptOptions { traces_assignments: true, ..options.clone() })?;
    let world = &mut *traced.world();
    let mut items = gather(edits, world);
    world.scene.update_transforms();
    let chunks = parse_files(world)?;
    let planner = Planner { sources: Sources { world, chunks: &chunks }, home };
    let fall_back = |change: Option<&Change>, why: Obstacle| match change {
        Some(change) if allows_assignments && why.allows_assignment() => {
            planner.as_statement(change)
        }
        _ => Err(why),
    };
    for item in &mut items {
        if let Some(change) = &item.change {
            item.outcome = planner.place(change).or_else(|why| fall_back(Some(change), why));
        }
    }
    loop {
        let placed = Vec::from_iter(items.iter().filter(|item| item.outcome.is_ok()));
        let trial = |tried: &[&Item]| run_with(edits, options, &planner, tried);
        // Where the script fails with them all, each is tried alone to find which is at fault.
        let holds = trial(&placed).unwrap_or_else(|_| {
            let alone = Vec::from_iter(
                placed.iter().map(|&item| trial(&[item]).is_ok_and(|holds| holds[0])),
            );
            if alone.contains(&false) { alone } else { vec![false; placed.len()] }
        });
        if !holds.contains(&false) {
            let rewrites = rewrite(&planner, &placed);
            return Ok((items, rewrites));
        }
        let placed = items.iter_mut().filter(|item| item.outcome.is_ok());
        for (item, _) in placed.zip(holds).filter(|one| !one.1) {
            let place = item.outcome.as_ref().ok().and_then(|placement| placement.place.clone());
            item.outcome = fall_back(
                item.change.as_ref(),
                place.map_or(Obstacle::SetAsItRuns, Obstacle::Overridden),
            );
        }
    }
}

fn find(edits: &Edits, target: usize, world: &mut World, rewrites: &Rewrites) -> Option<Object> {
    let Identity::Scripted(mut address) = edits.targets[target].identity.clone() else {
        return None;
    };
    rebase(&mut address, rewrites);
    address.find(world)
}

/// The edits of a new object that are plain values, with their indices.
fn fields_of(edits: &Edits, target: usize) -> (Vec<usize>, Fields) {
    let own = edits.all().iter().enumerate().filter(|(_, edit)| edit.target == target);
    let literals = own.filter_map(|(index, edit)| match &edit.value {
        NewValue::Literal(value) => Some((index, (edit.field.clone(), value.clone()))),
        NewValue::Target(_) => None,
    });
    literals.unzip()
}

fn gather(edits: &Edits, world: &mut World) -> Vec<Item> {
    let (mut items, unchanged) = (Vec::new(), &Rewrites::new());
    for (index, edit) in edits.all().iter().enumerate() {
        let (field, object) = (edit.field.clone(), find(edits, edit.target, world, unchanged));
        let (others, change) = match (&edits.targets[edit.target].identity, &edit.value) {
            (Identity::New(_), NewValue::Literal(_)) => continue,
            (Identity::New(_), NewValue::Target(parent)) => {
                let (others, fields) = fields_of(edits, edit.target);
                (
                    others,
                    find(edits, *parent, world, unchanged)
                        .map(|parent| Change::NewShadeEdit { parent, fields }),
                )
            }
            (_, NewValue::Target(curves)) => {
                let (others, curves) = fields_of(edits, *curves);
                (others, object.map(|owner| Change::NewCurves { owner, field, curves }))
            }
            (_, NewValue::Literal(new)) => {
                let old =
                    object.and_then(|object| Reading::of(world, object, &field)?.into_literal());
                let (old, new) = (old.unwrap_or_default(), new.clone());
                (Vec::new(), object.map(|object| Change::Field { object, field, old, new }))
            }
        };
        let change = change.filter(|_| edit.reading().is_some());
        items.push(Item {
            edits: [vec![index], others].concat(),
            change,
            outcome: Err(Obstacle::Unreachable),
        });
    }
    // Setting a field of one of the scene's tables turns it on, so turning it off must come later.
    items.sort_by_key(|item| matches!(item.change, Some(Change::Field { object, .. }) if object.kind == Kind::Scene));
    items
}

fn rewrite(planner: &Planner, items: &[&Item]) -> Rewrites {
    let mut merged = Vec::<(&Destination, Patch)>::new();
    for placement in items.iter().flat_map(|item| &item.outcome) {
        match merged.iter_mut().find(|one| *one.0 == placement.destination) {
            Some(earlier) => earlier.1.merge(placement.patch.clone()),
            None => merged.push((&placement.destination, placement.patch.clone())),
        }
    }
    let (mut rewrites, sources) = (Rewrites::new(), &planner.sources);
    for (destination, patch) in merged {
        let file =
            if let Destination::Site(site) = destination { &site.file } else { planner.home };
        let (chunk, text) =
            (&sources.chunks[file], sources.world.script_text(file).unwrap_or_default());
        let rewrite = rewrites.entry(file.into()).or_insert_with(|| Rewrite::new(text));
        let value = match (destination, &patch) {
            (Destination::Site(site), _) => &chunk.site(site.index).value,
            (Destination::End, Patch::Statements(statements)) => {
                rewrite.add_statements(chunk.end, statements, "");
                continue;
            }
            _ => &chunk.returned,
        };
        // What a patch fails to write is found by the run that follows.
        value.iter().for_each(|value| _ = rewrite.apply(value, &patch));
    }
    rewrites
}

/// Runs the script with some items written into it, and says of each whether it then holds.
fn run_with(
    edits: &Edits,
    options: &ScriptOptions,
    planner: &Planner,
    items: &[&Item],
) -> Result<Vec<bool>> {
    if items.is_empty() {
        return Ok(Vec::new());
    }
    let (rewrites, mut options) = (rewrite(planner, items), options.clone());
    options
        .replaced_texts
        .extend(rewrites.iter().map(|(file, rewrite)| (file.clone(), rewrite.text())));
    let mut script = Script::load(&options)?;
    let world = &mut *script.world();
    Ok(items.iter().map(|item| holds(edits, item, world, &rewrites).unwrap_or(false)).collect())
}

fn holds(edits: &Edits, item: &Item, world: &mut World, rewrites: &Rewrites) -> Option<bool> {
    let first = &edits.all()[item.edits[0]];
    let (object, checked) = match item.change.as_ref()? {
        Change::Field { .. } => (find(edits, first.target, world, rewrites)?, &item.edits[..]),
        Change::NewCurves { field, .. } => {
            let owner = find(edits, first.target, world, rewrites)?;
            let Reading::Object(curves) = Reading::of(world, owner, field)? else { return None };
            (curves, &item.edits[1..])
        }
        Change::NewShadeEdit { fields, .. } => {
            let NewValue::Target(parent) = first.value else { return None };
            let name = fields.iter().find(|field| field.0 == "name").map(|field| &field.1);
            let parent = find(edits, parent, world, rewrites)?;
            let is_it = |&child: &Object| {
                child.kind == Kind::ShadeEdit
                    && world.scene.name_of(child).map(|name| Literal::Text(name.into())).as_ref()
                        == name
            };
            (world.scene.children(parent).into_iter().rfind(is_it)?, &item.edits[1..])
        }
    };
    let mut checked = checked.iter().map(|&index| &edits.all()[index]);
    Some(checked.all(|edit| Reading::of(world, object, &edit.field).as_ref() == edit.reading()))
}
