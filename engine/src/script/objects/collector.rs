//! Decides when to free the materials, curve sets, sounds and clips that a script has let go of.
//!
//! Lua's own collector runs at times that differ between processes, and the rows that are free
//! decide the order of draws. So collection is paced only by what the script has asked for, and each
//! starts with a full cycle of Lua's.

use std::collections::HashSet;
use std::ops::DerefMut;
use std::sync::{Arc, Weak};

use mlua::Lua;

use crate::curve::MAX_CURVE_SETS;
use crate::diagnostic::Result;
use crate::scene::schema::{Table, Value};
use crate::scene::{Object, Scene};
use crate::script::{objects, world};

/// What may be made, or loaded, between one collection and the next.
const STEP_MATERIALS: usize = 64;
const STEP_CURVE_SETS: usize = 32;
const STEP_SOUNDS: usize = 256;
const STEP_BYTES: usize = 64 << 20;
/// Nothing is drawn in mid-call, so this many times more may gather there.
const MID_CALL_FACTOR: usize = 8;
/// The least that a file counts for, so that small ones add up too.
const MIN_FILE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub enum Moment {
    MidCall,
    EndOfStep,
}

#[derive(Default)]
pub struct Collector {
    /// How many materials, curve sets and sounds the last collection left.
    survivors: [usize; 3],
    /// The files that were named since the last collection, and before that one.
    files: [HashSet<String>; 2],
    /// The size of the files that are new since the last collection.
    bytes: usize,
    /// Tables that the script has read from fields, and that name objects.
    frozen: Vec<Weak<Table>>,
}

fn collector(lua: &Lua) -> impl DerefMut<Target = Collector> {
    lua.app_data_mut::<Collector>().expect("a script has its collector")
}

fn counts(scene: &Scene) -> [usize; 3] {
    [scene.materials.slots.count(), scene.curve_sets.slots.count(), scene.sounds.slots.count()]
}

impl Collector {
    fn is_due(&self, counts: [usize; 3], moment: Moment) -> bool {
        let [materials, sets, sounds] = self.survivors;
        let ([more_materials, more_sets], bytes) = match moment {
            // Doubling keeps the cost of making many in one loop linear.
            Moment::MidCall => (
                [
                    materials.max(MID_CALL_FACTOR * STEP_MATERIALS),
                    sets.max(MID_CALL_FACTOR * STEP_CURVE_SETS),
                ],
                MID_CALL_FACTOR * STEP_BYTES,
            ),
            // Garbage must not take the atlas past its limit.
            Moment::EndOfStep => (
                [
                    (materials / 4).max(STEP_MATERIALS),
                    MAX_CURVE_SETS.abs_diff(sets).clamp(1, STEP_CURVE_SETS),
                ],
                STEP_BYTES,
            ),
        };
        counts[0] >= materials + more_materials
            || counts[1] >= sets + more_sets
            || counts[2] >= sounds + sounds.max(STEP_SOUNDS)
            || self.bytes >= bytes
    }
}

/// Counts a file that the script has named. Lua takes a value that holds it for a few bytes.
pub fn note_file(lua: &Lua, name: &str, bytes: impl FnOnce() -> usize) {
    let collector = &mut *collector(lua);
    if !collector.files[0].contains(name) {
        collector.files[0].insert(name.into());
        if !collector.files[1].contains(name) {
            collector.bytes += bytes().max(MIN_FILE_BYTES);
        }
    }
}

/// Keeps the objects that a table names for as long as the script holds the table.
pub fn note_frozen(lua: &Lua, value: &Value) {
    if let Value::Table(table) = value
        && !value.named_objects().is_empty()
    {
        let frozen = &mut collector(lua).frozen;
        if frozen.len() == frozen.capacity() {
            frozen.retain(|table| table.strong_count() > 0);
            frozen.reserve(frozen.len());
        }
        frozen.push(Arc::downgrade(table));
    }
}

/// Only while every object that the engine is working on is in the scene or held by Lua.
pub fn collect_if_due(lua: &Lua, moment: Moment) -> Result<()> {
    if !collector(lua).is_due(counts(&world(lua).scene), moment) {
        return Ok(());
    }
    lua.gc_collect()?;
    let (collector, scene) = (&mut *collector(lua), &mut world(lua).scene);
    let tables = collector.frozen.iter().filter_map(Weak::upgrade).map(Value::Table);
    let frozen: HashSet<Object> = tables.flat_map(|table| table.named_objects()).collect();
    scene.collect_garbage(|object| frozen.contains(&object) || objects::is_held(lua, object));
    if collector.bytes >= STEP_BYTES {
        scene.forget_unplayed_clips();
        collector.files = [HashSet::new(), std::mem::take(&mut collector.files[0])];
        collector.bytes = 0;
    }
    collector.survivors = counts(scene);
    Ok(())
}
