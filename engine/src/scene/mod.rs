//! The scene: a few struct-of-arrays tables, and plain functions over their columns.

mod blocks;
mod cameras;
mod clips;
mod dials;
mod draws;
mod effects;
mod garbage;
mod highlights;
mod impact;
mod imports;
mod lights;
mod materials;
mod models;
mod nodes;
mod object;
mod outliner;
mod page;
mod particles;
mod physics;
pub mod pick;
mod posing;
mod rig;
pub mod schema;
mod settings;
mod shade_edits;
mod shapes;
mod skins;
mod sky;
mod sprites;
mod texts;
mod tweens;

pub use cameras::{Lens, Viewpoint};
pub use clips::{PLAYING, SECONDS};
pub use effects::Custom;
pub use materials::{CurvesId, MaterialId};
pub use object::{Kind, Object};
pub use page::{Canny, EdgeSource, Palette, Paper};
pub use settings::{Cutoff, Lighting, Outline, Settings};
pub use skins::Shaping;
pub use sky::{Daylight, Sky};
pub use sprites::{Figure, SpriteLook};
pub use tweens::TIMING;

use crate::diagnostic::{Result, ensure};
use crate::handle::Slots;

/// Counts changes, so that a renderer redoes only what they touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revisions {
    pub materials: u64,
    pub curves: u64,
}

#[derive(Default)]
pub struct Scene {
    pub settings: Settings,
    pub nodes: nodes::Nodes,
    pub draws: draws::Draws,
    pub lights: lights::Lights,
    pub materials: materials::Materials,
    pub curve_sets: materials::CurveSets,
    pub effects: effects::Effects,
    pub shade_edits: shade_edits::ShadeEdits,
    pub sprites: sprites::Sprites,
    pub texts: texts::Texts,
    blocks: blocks::Blocks,
    particle_count: usize,
    emitters_made: u32,
    cameras: cameras::Cameras,
    pub models: models::Models,
    clips: clips::Clips,
    dials: dials::Dials,
    made_clips: imports::MadeClips,
    shapes: shapes::Shapes,
    shape_meshes: shapes::MeshCache,
    tweens: tweens::Running,
    /// The nodes whose world transform or visibility is out of date.
    moved: Vec<u32>,
    /// The models whose pose is out of date, and those whose pliable meshes' bounds are.
    unposed: Vec<models::ModelId>,
    reshaped: Vec<models::ModelId>,
    /// The rows of the models that have a `look_at`.
    gazing: std::collections::BTreeSet<usize>,
    /// Whether a material's `shader_reach` may have changed, and with it the bounds of its draws.
    reach_changed: bool,
    /// How many objects have been made, which orders lights and cameras.
    made: u64,
    pub revisions: Revisions,
    /// Counts every change that is not among the revisions.
    touches: u64,
    clock: impact::Clock,
    /// Seconds, without those spent in hit-stops.
    pub time: f64,
    /// The picture's width over its height.
    pub aspect: f32,
}

impl Scene {
    pub fn new(aspect: f32) -> Self {
        let mut scene = Self { aspect, ..Self::default() };
        // Row 0 is worn by whatever has no material of its own.
        scene.materials.insert();
        scene
    }

    /// Grows with any change but that of the time itself.
    pub fn changes(&self) -> u64 {
        self.made + self.touches + self.revisions.materials + self.revisions.curves
    }
}

const MOST_OBJECTS: usize = 4_000_000;
const MOST_MATERIALS: usize = 1_000_000;
const MOST_EFFECTS: usize = 64;
const MOST_SHADE_EDITS: usize = 1024;
const MOST_TEXTS: usize = 1024;
const MOST_LIGHTS: usize = 50_000;

fn ensure_room(slots: &Slots, wanted: usize, most: usize, what: &str) -> Result<()> {
    ensure!(
        slots.count() + wanted <= most,
        "a scene may hold {most} {what}; reuse them, or :destroy() those that it is done with"
    );
    Ok(())
}
