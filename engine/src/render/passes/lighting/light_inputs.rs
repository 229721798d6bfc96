//! What `include/light.glsl` reads, for every pass that lights a surface.

use crate::gpu::{Binding, Sampling};
use crate::graph::{Image, Pass};
use crate::render::RayParts;
use crate::render::gpu_scene::curve_atlas::AtlasImages;
use crate::render::passes::geometry::shadows::{GlassShadows, TranslucentShadows};
use crate::render::passes::raytrace::bounce::Bounced;
use crate::render::passes::{FILTERED, FrameData};

pub struct LightInputs {
    pub atlas: AtlasImages,
    pub shadows: Option<Image>,
    pub glass: Option<GlassShadows>,
    pub translucent: Option<TranslucentShadows>,
    pub bounced: Option<Bounced>,
}

impl LightInputs {
    pub fn inputs<'g, 'a>(&self, frame: &FrameData<'a>, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        let pass = pass.with_some(self.bounced.as_ref(), |pass, bounced| bounced.inputs(pass));
        if frame.rays.contains(RayParts::SHADOWS) {
            return self.traced_inputs(frame, pass);
        }
        self.shared_inputs(frame, pass)
            .with_some(self.glass.as_ref(), |pass, glass| glass.inputs(pass))
            .with_some(self.translucent.as_ref(), |pass, shadows| shadows.inputs(pass))
            .with_some(self.shadows.as_ref(), |pass, atlas| {
                let pass =
                    pass.define("SHADOWS", true).data("shadow_maps", frame.tables.shadow_maps);
                pass.sample_with("shadow_atlas", atlas, Sampling::Shadow)
            })
    }

    /// With shadows by rays, and so with what `raytrace/trace.glsl` reads.
    pub(in crate::render::passes) fn traced_inputs<'g, 'a>(
        &self,
        frame: &FrameData<'a>,
        pass: Pass<'g, 'a>,
    ) -> Pass<'g, 'a> {
        self.shared_inputs(frame, pass)
            .define("RAY_SHADOWS", true)
            .define("SOFT_SHADOWS", frame.lights.rows.iter().any(|light| light.size > 0.0))
            .define("ANY_GLASS", frame.features.has_optics)
            .define("ANY_TRANSLUCENCY", frame.features.translucency)
            .define("ANY_TEXTURES", frame.features.varying_colors)
            .define("ANY_HOLES", frame.features.has_holes || frame.visible.has_vertex_colors())
            .with_some(frame.tables.rays, |pass, tables| {
                pass.data("world", tables.world)
                    .data("atlas_regions", tables.atlas_regions)
                    .bind("texture_atlas", Binding::Image(tables.texture_atlas, FILTERED))
                    .with_some(tables.structure, |pass, all| {
                        pass.bind("structure", Binding::AccelerationStructure(all))
                    })
            })
    }

    fn shared_inputs<'g, 'a>(&self, frame: &FrameData<'a>, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        let FrameData { tables, features, lights, .. } = frame;
        let binned = &lights.rows[lights.sun_count as usize..];
        pass.data("lights", tables.lights)
            .with(|pass| frame.fog_inputs(pass))
            .sample("atlas", &self.atlas.curves)
            .sample("atlas_sums", &self.atlas.sums)
            .define("ONE_SUN", lights.sun_count == 1)
            .define("SUNS", lights.sun_count > 0)
            .define("ONLY_POINT_LIGHTS", lights.are_points())
            .define("BINNED_SHADOWS", binned.iter().any(|light| light.map_count > 0))
            .define("PBR", features.pbr)
            .define("HIGHLIGHTS", features.highlights)
            .define("RAMPS", features.ramps)
            .define("TINT_LIMITS", features.tint_limits)
            .define("LINKED", lights.rows.iter().any(|light| light.layers != u32::MAX))
            .define("SLOPED_CURVES", features.sloped_curves)
            .define("SHIFT_MAPS", features.shift_maps)
            .define("SHADE_EDITS", frame.lighting.shade_edit_count > 0)
            .data("shade_edits", tables.shade_edits)
    }
}
