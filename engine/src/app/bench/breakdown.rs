//! `bench --breakdown`: the frame's time by light, shadow map, object, material and Lua function.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::subject::Subject;
use crate::diagnostic::Result;
use crate::scene::{Kind, Object};
use crate::script::World;
use crate::stopwatch::{Attribution, milliseconds};

/// Timing each draw and each line is slow, so no more frames than this are drawn that way.
const MAX_FRAMES: u32 = 10;

#[derive(Clone, Serialize)]
pub struct Share {
    pub name: String,
    /// The mean milliseconds in a frame, and the same for each pass that they were spent in.
    pub mean: f64,
    pub passes: BTreeMap<&'static str, f64>,
}

/// Each list starts with its largest share.
#[derive(Clone, Serialize)]
pub struct Breakdown {
    pub lights: Vec<Share>,
    pub shadow_maps: Vec<Share>,
    pub objects: Vec<Share>,
    pub materials: Vec<Share>,
    pub functions: Vec<Share>,
}

#[derive(Default)]
struct Totals(BTreeMap<String, BTreeMap<&'static str, Duration>>);

impl Totals {
    fn add(&mut self, name: String, pass: &'static str, time: Duration) {
        *self.0.entry(name).or_default().entry(pass).or_default() += time;
    }

    fn shares(self, frames: u32) -> Vec<Share> {
        let share = |(name, passes): (String, BTreeMap<_, Duration>)| {
            let passes = BTreeMap::from_iter(
                passes.into_iter().map(|(pass, time)| (pass, milliseconds(time / frames))),
            );
            Share { name, mean: passes.values().sum(), passes }
        };
        let mut shares = Vec::from_iter(self.0.into_iter().map(share));
        shares.sort_by(|a, b| b.mean.total_cmp(&a.mean));
        shares
    }
}

/// Its name or else its kind, and the line that made it. Objects that one line has made share a label.
fn label(world: &World, object: Object) -> String {
    let name =
        world.scene.name_of(object).filter(|name| !name.is_empty()).unwrap_or(object.kind.name());
    world.origins.of(object).map_or(name.into(), |place| format!("{name} ({place})"))
}

fn object_label(world: &World, node: usize) -> String {
    label(world, world.scene.model_of_node(node).unwrap_or(world.scene.object_at(node)))
}

fn material_label(world: &World, node: usize, material: Option<u32>) -> String {
    let own = match material {
        None => "hulls".into(),
        Some(0) => "the default material".into(),
        Some(row) => label(
            world,
            Object { kind: Kind::Material, key: world.scene.materials.slots.key(row as usize) },
        ),
    };
    world
        .scene
        .model_of_node(node)
        .map_or(own.clone(), |model| format!("{own} of {}", label(world, model)))
}

impl Breakdown {
    /// `subject` was loaded with its script's profiler on.
    pub fn measure(subject: &mut Subject, frames: u32) -> Result<Self> {
        let frames = frames.min(MAX_FRAMES);
        let [mut lights, mut maps, mut objects, mut materials, mut functions] =
            <[Totals; 5]>::default();
        subject.playback.script.world().profiler.take_functions();
        for _ in 0..frames {
            let sample = subject.frame_with(|frame| frame.time_each_draw())?;
            let mut world = subject.playback.script.world();
            for function in world.profiler.take_functions() {
                functions.add(function.label, "script", function.time);
            }
            for (span, Attribution { light, shadow_map, surfaces }) in
                sample.passes.0.iter().zip(&subject.gpu.stats().attributions)
            {
                if let Some(light) =
                    light.map(|row| object_label(&world, world.scene.lights.node[row] as usize))
                {
                    shadow_map.inspect(|(role, number)| {
                        maps.add(format!("{role} {number} of {light}"), span.name, span.length)
                    });
                    lights.add(light, span.name, span.length);
                }
                // The copies in one instanced draw share its time evenly.
                for &(node, material) in surfaces {
                    let time = span.length / surfaces.len() as u32;
                    objects.add(object_label(&world, node as usize), span.name, time);
                    materials.add(material_label(&world, node as usize, material), span.name, time);
                }
            }
        }
        let [lights, shadow_maps, objects, materials, functions] =
            [lights, maps, objects, materials, functions].map(|totals| totals.shares(frames));
        Ok(Self { lights, shadow_maps, objects, materials, functions })
    }
}
