//! The user's passes in the order in which they can run, and the buffers that they share. This is
//! worked out on the CPU, so `inkpop check` and a reload find every fault in it before a frame is drawn.

mod order;
mod pass;

use clap::ValueEnum;
use glam::UVec2;

use self::order::Planner;
pub use self::order::{Phase, Source, Step};
pub use self::pass::{Domain, MAX_OUTPUTS, UserPass};
use super::material::key::MaterialKey;
use super::material::table::MaterialTable;
use super::material::textures::buffer_of;
use super::shot::DebugView;
use crate::diagnostic::{Error, ErrorKind, Result, ensure, fault, suggest};
use crate::gpu::{Format, ImageDesc};
use crate::graph::compile::Shape;
use crate::names::intern;
use crate::scene::{
    BufferId, CameraOutput, EffectStage, PixelFormat, Scene, Storage, check_image_size,
};
use crate::shader::{Compiler, Reads};

const MAX_TOTAL_MIB: u64 = 4096;

/// One of the scene's buffers, and what the frame does with it.
pub struct BufferUse {
    pub id: BufferId,
    pub name: &'static str,
    storage: Storage,
    /// The frame's last write.
    pub last: Source,
    /// Whether that depends on the picture, so that each viewport has a history of its own.
    pub is_per_view: bool,
    /// Whether a Shadertoy writes it, so that its history is kept as Shadertoy sees it.
    pub is_shadertoy: bool,
    /// What materials, sprites and instances see of it, if any do.
    pub shown: Option<Source>,
    pub holds_instances: bool,
}

/// What a schedule was made from, besides the passes and the buffers themselves.
#[derive(Default, PartialEq)]
struct Users {
    filmed: Vec<BufferId>,
    /// The buffers of materials and sprites, each with whether it has to be an image.
    shown: Vec<(BufferId, bool)>,
}

#[derive(Default)]
pub struct Schedule {
    /// In the order of the stages, and then of the script.
    pub passes: Vec<UserPass>,
    pub steps: Vec<Step>,
    pub buffers: Vec<BufferUse>,
    users: Users,
    /// The scene's revision of its passes and buffers, as of the last update that succeeded.
    revision: Option<u64>,
}

impl Users {
    fn of(scene: &Scene, materials: &MaterialTable) -> Self {
        if scene.buffers.kind.is_empty() {
            return Self::default();
        }
        let filmed = scene.other_cameras().into_iter().filter_map(|(_, output)| match output {
            CameraOutput::Buffer(buffer) => Some(buffer),
            CameraOutput::Viewport(_) | CameraOutput::Dissolve(_) => None,
        });
        let maps = materials
            .material_keys
            .iter()
            .flat_map(MaterialKey::textures)
            .map(|(_, texture)| texture);
        let images = maps
            .chain(scene.sprite_and_panel_textures())
            .filter_map(buffer_of)
            .map(|buffer| (buffer, true));
        let any = materials
            .material_keys
            .iter()
            .flat_map(MaterialKey::buffers)
            .map(|buffer| (buffer, false));
        let mut shown = Vec::from_iter(images.chain(any));
        shown.sort_by_key(|(buffer, is_image)| (buffer.0, !is_image));
        shown.dedup_by_key(|one| one.0);
        Self { filmed: filmed.collect(), shown }
    }
}

impl Schedule {
    /// Catches up with the scene. After a fault, the schedule is as it was.
    pub fn update(
        &mut self,
        scene: &Scene,
        materials: &MaterialTable,
        compiler: &Compiler,
    ) -> Result<()> {
        let users = Users::of(scene, materials);
        if self.revision != Some(scene.revisions.effects) || users != self.users {
            *self = Self::new(scene, materials, users, compiler)?;
        }
        Ok(())
    }

    /// Whether a schedule that could not be updated can still draw the scene.
    pub fn still_fits(&self, scene: &Scene, materials: &MaterialTable) -> bool {
        let is_unchanged = |buffer: &BufferUse| {
            scene
                .buffers
                .find(buffer.id)
                .is_some_and(|row| scene.buffers.storage[row] == buffer.storage)
        };
        let is_shown = |id| self.buffer(id).is_some_and(|buffer| buffer.shown.is_some());
        self.revision.is_some()
            && self.users == Users::of(scene, materials)
            && self.buffers.iter().all(is_unchanged)
            && scene.instance_arrays().all(is_shown)
    }

    fn new(
        scene: &Scene,
        materials: &MaterialTable,
        users: Users,
        compiler: &Compiler,
    ) -> Result<Self> {
        let passes =
            scene.effects.in_order().into_iter().map(|row| UserPass::new(scene, row, compiler));
        let passes: Vec<UserPass> = passes.filter_map(Result::transpose).collect::<Result<_>>()?;
        let mut planner = Planner::plan(scene, &passes, &users.filmed)?;
        let instanced = Vec::from_iter(scene.instance_arrays());
        let is_worn = |id: BufferId| {
            let wears = |draw: usize| {
                let key = materials.draw_states[scene.draw_material(draw)].material_key;
                materials.material_keys[key as usize].buffers().any(|buffer| buffer == id)
            };
            instanced.contains(&id)
                || scene.sprite_and_panel_textures().any(|texture| buffer_of(texture) == Some(id))
                || scene.draws_where(|_| true).any(wears)
        };
        let mut buffers = Vec::new();
        for row in scene.buffers.slots.rows() {
            let (id, storage) =
                (BufferId(scene.buffers.slots.key(row)), scene.buffers.storage[row].clone());
            let (name, last) = (intern(&scene.buffers.name(row))?, planner.final_source(id));
            ensure!(
                storage.record().is_none()
                    || !users.shown.contains(&(id, true)) && !users.filmed.contains(&id),
                "{}: '{name}' is an array, and a texture or a camera's output is an image; give it a 'size' in place of its 'count'",
                scene.buffers.origin[row]
            );
            let holds_instances = instanced.contains(&id);
            let is_shown = holds_instances || users.shown.iter().any(|shown| shown.0 == id);
            // A material that nothing wears may only be waiting to be freed.
            let shown = is_shown.then(|| {
                planner
                    .source_for_scene(id)
                    .or_else(|error| if is_worn(id) { Err(error) } else { Ok(Source::Start) })
            });
            buffers.push(BufferUse {
                id,
                name,
                storage,
                last,
                is_per_view: planner.phase_of(last)? == Phase::InView,
                is_shadertoy: passes
                    .iter()
                    .any(|pass| pass.shader.traits.is_shadertoy && pass.writes(id)),
                shown: shown.transpose()?,
                holds_instances,
            });
        }
        let steps = planner.steps;
        Ok(Self { passes, steps, buffers, users, revision: Some(scene.revisions.effects) })
    }

    pub fn buffer(&self, id: BufferId) -> Option<&BufferUse> {
        self.buffers.iter().find(|buffer| buffer.id == id)
    }

    /// The buffer that a debug view shows.
    pub fn viewed(&self, view: DebugView) -> Option<&BufferUse> {
        self.buffers.iter().find(|buffer| DebugView::Buffer(buffer.name) == view)
    }

    /// Checks that the scene has any buffer that a debug view names.
    pub fn check_view(&self, view: DebugView) -> Result<()> {
        let (DebugView::Buffer(name), None) = (view, self.viewed(view)) else { return Ok(()) };
        let views = Vec::from_iter(DebugView::value_variants().iter().map(|view| view.name()));
        let known =
            views.iter().map(String::as_str).chain(self.buffers.iter().map(|buffer| buffer.name));
        let problem = format!(
            "--view: there is no view or buffer '{}'; {}",
            name.escape_debug(),
            suggest(name, known)
        );
        Err(Error::new(ErrorKind::Usage, problem))
    }

    /// Checks the sizes that follow the picture's.
    pub fn check_sizes(&self, scene: &Scene, picture: UVec2) -> Result<()> {
        let mut total = 0;
        for buffer in &self.buffers {
            let origin = &scene.buffers.origin[buffer.id.row()];
            total += match &buffer.storage {
                Storage::Image { format, extent } => {
                    let size = extent.size(picture);
                    check_image_size(*format, size).map_err(|error| error.within(origin))?;
                    u64::from(size.element_product()) * format.bytes() as u64
                }
                Storage::Array { record, count } => record.bytes(*count),
            };
            if total > MAX_TOTAL_MIB << 20 {
                return Err(fault!(
                    "{origin}: with this one, the buffers take more than {MAX_TOTAL_MIB} MiB in all; use fewer or smaller ones"
                ));
            }
        }
        Ok(())
    }

    /// The passes that run in a view, at their stages.
    pub fn in_view(&self) -> impl Iterator<Item = &UserPass> {
        let steps = self.steps.iter().filter(|step| step.phase == Phase::InView);
        steps.map(|step| &self.passes[step.pass]).filter(|pass| pass.iterations > 0)
    }

    /// All that the passes read of a view.
    pub fn reads(&self) -> Reads {
        self.in_view().map(|pass| pass.reads).collect()
    }

    /// Whether a pass runs before the tiles of a large picture are put together.
    pub fn runs_in_tiles(&self) -> bool {
        self.in_view().any(|pass| pass.stage < EffectStage::Post)
    }

    pub fn replaces_ink(&self) -> bool {
        self.in_view().any(|pass| pass.stage == EffectStage::Ink && pass.writes_picture())
    }
}

impl BufferUse {
    /// What the graph makes of it, without mipmaps, for a picture of this size.
    pub fn shape(&self, picture: UVec2) -> Shape {
        match &self.storage {
            Storage::Array { record, count } => Shape::Buffer { bytes: record.bytes(*count) },
            Storage::Image { format, extent } => {
                let format = match format {
                    PixelFormat::Rgba8 => Format::Rgba8,
                    PixelFormat::Rgba16Float => Format::Rgba16Float,
                    PixelFormat::Rgba32Float => Format::Rgba32Float,
                    PixelFormat::R32Float => Format::R32Float,
                    PixelFormat::Rg32Float => Format::Rg32Float,
                    PixelFormat::Srgb8 => Format::Rgba8Srgb,
                };
                Shape::Image(ImageDesc::new(format, extent.size(picture)))
            }
        }
    }
}
