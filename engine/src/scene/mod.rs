//! The scene: a few struct-of-arrays tables, and plain functions over their columns.

mod bodies;
mod change_log;
mod frame_state;
mod garbage;
mod hierarchy;
mod impact;
mod models;
mod object;
mod objects;
mod queries;
pub mod schema;
mod settings;
mod shots;
mod tweens;

use std::collections::HashMap;
use std::sync::Arc;

pub use self::bodies::{BodyKind, Cast, CastHit, FURTHEST};
pub use self::frame_state::FrameState;
pub use self::hierarchy::instances::{Copies, INSTANCE_MEMBERS};
pub use self::models::clips::{PLAYING, SECONDS};
pub use self::models::deformation::Deformation;
pub use self::models::parts::{ModelPart, PartKind};
pub use self::object::{Kind, Object};
pub use self::objects::buffers::{
    BufferId, Contents, Extent, PixelFormat, Storage, check_image_size,
};
pub use self::objects::cameras::{CameraOutput, Lens, Viewpoint};
pub use self::objects::effects::{EffectStage, ShaderInstance};
pub use self::objects::lights::LightSpace;
pub use self::objects::materials::{CurveSource, CurvesId, MaterialId};
pub use self::objects::sounds::Voice;
pub use self::objects::sprites::{SpriteAppearance, SpriteShape};
pub use self::objects::window::{CursorMode, WindowSettings};
pub use self::queries::pick::{Hit, Ray, SurfacePoint};
pub use self::settings::*;
pub use self::shots::{FilmShot, SHOT};
pub use self::tweens::TIMING;

use self::hierarchy::{culling_blocks, draws, nodes};
use self::models::{clips, imports, morph_overrides};
use self::objects::{
    buffers, cameras, effects, lights, materials, shade_edits, shapes, sounds, sprites, titles,
};
pub use crate::asset::Cutoff;
use crate::diagnostic::{Result, ensure};
use crate::handle::Slots;

/// Counts changes, so that a renderer redoes only what they touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revisions {
    pub curves: u64,
    /// The changes to users' passes, and to their buffers.
    pub effects: u64,
}

#[derive(Default)]
pub struct Scene {
    pub settings: Settings,
    pub window: WindowSettings,
    pub nodes: nodes::Nodes,
    pub draws: draws::Draws,
    pub lights: lights::Lights,
    pub materials: materials::Materials,
    pub curve_sets: materials::CurveSets,
    pub effects: effects::Effects,
    pub buffers: buffers::Buffers,
    pub shade_edits: shade_edits::ShadeEdits,
    pub sprites: sprites::Sprites,
    pub titles: titles::Titles,
    pub sounds: sounds::Sounds,
    pub bodies: bodies::Bodies,
    pub shots: Vec<FilmShot>,
    /// The names that scripts have given. Passes and buffers have a column for theirs.
    names: HashMap<Object, Arc<str>>,
    blocks: culling_blocks::Blocks,
    particle_count: usize,
    emitters_made: u32,
    cameras: cameras::Cameras,
    pub models: models::Models,
    clips: clips::Clips,
    morph_overrides: morph_overrides::MorphOverrides,
    made_clips: imports::MadeClips,
    shapes: shapes::Shapes,
    shape_meshes: shapes::MeshCache,
    tweens: tweens::Running,
    /// The nodes whose world transform or visibility is out of date.
    moved: Vec<u32>,
    /// The models whose pose is out of date, and those whose deformable meshes' bounds are.
    unposed: Vec<models::ModelId>,
    deformed: Vec<models::ModelId>,
    /// The rows of the models that have a `look_at`, or a node with a target.
    tracking: std::collections::BTreeSet<usize>,
    /// Whether a material's `shader_reach` or an array of instances may have changed, and with it the bounds of draws.
    reach_changed: bool,
    /// Whether any node has had either, since placing nodes is faster without them.
    has_layers_or_instances: bool,
    /// How many objects have been made, which orders lights and cameras.
    made: u64,
    pub revisions: Revisions,
    /// The materials that have changed, or whose model's opacity or expressions have.
    pub changed_materials: change_log::ChangeLog,
    pose_scratch: models::posing::PoseScratch,
    /// Counts every change that is not among the revisions.
    touches: u64,
    clock: impact::Clock,
    /// Seconds, without those spent in hit-stops.
    pub time: f64,
    /// The length of the script's present step.
    pub step_seconds: f64,
    /// The picture's width over its height.
    pub aspect: f32,
    pub frame_state: FrameState,
    /// Whether its lines are for a vector file. Set it before the first frame.
    pub is_for_vectors: bool,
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
        let Revisions { curves, effects } = self.revisions;
        self.made + self.touches + self.changed_materials.revision() + curves + effects
    }
}

const MAX_OBJECTS: usize = 4_000_000;
const MAX_MATERIALS: usize = 1_000_000;
const MAX_EFFECTS: usize = 64;
const MAX_BUFFERS: usize = 1024;
const MAX_SHADE_EDITS: usize = 1024;
const MAX_TITLES: usize = 1024;
const MAX_SOUNDS: usize = 4096;
const MAX_LIGHTS: usize = 50_000;

fn ensure_room(slots: &Slots, wanted: usize, max: usize, what: &str) -> Result<()> {
    ensure!(
        slots.count() + wanted <= max,
        "a scene may hold {max} {what}; reuse them, or :destroy() those that it is done with"
    );
    Ok(())
}
