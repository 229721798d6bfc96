//! Picks the surfaces that shaders shape, by drawing them into one pixel.
//!
//! A script may pick on any thread and between any two frames, so a picker has a device of its own.
//! It opens that only when a ray first comes near such a surface.

use std::path::PathBuf;
use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};

use crate::asset::REFERENCE_HEIGHT;
use crate::diagnostic::Result;
use crate::gpu::{Buffer, Gpu, GpuOptions, Memory};
use crate::render::{Antialiasing, Renderer, Shot};
use crate::scene::{Scene, SurfacePoint};
use crate::script::{NewShaderPicker, PickRequest, ShaderPicker};
use crate::watch::Watch;

/// The widest picture that a pick is a pixel of.
const MAX_WIDTH: f32 = 8192.0;

struct GpuPicker {
    renderer: Option<Renderer>,
    gpu: Option<Gpu>,
    options: GpuOptions,
    shaders: Option<PathBuf>,
    /// The shaders' files, since an edit to one does not run the script again.
    watch: Watch,
}

pub fn on_gpu(options: &GpuOptions, shaders: Option<PathBuf>, watch: Watch) -> NewShaderPicker {
    let options = GpuOptions { ray_queries: false, ..options.clone() };
    Arc::new(move || {
        let (options, shaders, watch) = (options.clone(), shaders.clone(), watch.fresh());
        Box::new(GpuPicker { renderer: None, gpu: None, options, shaders, watch })
    })
}

impl ShaderPicker for GpuPicker {
    fn pick(
        &mut self,
        scene: &Scene,
        PickRequest { view, aspect, place }: PickRequest,
        draws: &[usize],
    ) -> Result<Option<SurfacePoint>> {
        if self.watch.has_changed() {
            (self.renderer, self.watch) = (None, self.watch.fresh());
        }
        let gpu = match &mut self.gpu {
            Some(gpu) => gpu,
            none => none.insert(Gpu::new(&self.options, None)?),
        };
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            none => none.insert(Renderer::new(self.shaders.as_deref(), self.watch.clone())?),
        };
        let height = REFERENCE_HEIGHT.min(MAX_WIDTH / aspect);
        let size = (Vec2::new(aspect, 1.0) * height).round().as_uvec2().max(UVec2::ONE);
        if place.min_element() < 0.0 || place.max_element() > 1.0 {
            return Ok(None);
        }
        let pixel = (place * size.as_vec2()).as_uvec2().min(size - 1);

        let bytes = size_of::<Vec4>() as u64;
        let readback = Buffer::new(&gpu.device, "pick", 2 * bytes, Memory::Readback)?;
        let to = [0, bytes].map(|offset| readback.whole().part(offset, bytes));
        gpu.times_passes = false;
        let (shot, mut frame) = (Shot::new(view, size, Antialiasing::Off), gpu.begin_frame()?);
        let recorded = renderer.pick(&mut frame, (scene, &shot), (draws, pixel), to);
        frame.submit()?;
        gpu.drain().and(recorded)?;
        let [surface, rows]: [Vec4; 2] =
            bytemuck::pod_read_unaligned(&readback.mapped()[..2 * bytes as usize]);
        Ok((rows.z > 0.0).then(|| SurfacePoint {
            distance: surface.w,
            normal: surface.xyz(),
            node: rows.x as usize,
            material: rows.y as usize,
            joint: None,
        }))
    }
}
