//! What `include/light.glsl` reads, for every pass that lights a surface.

use crate::gpu::{Binding, Sampling};
use crate::graph::{Image, Pass};
use crate::render::passes::geometry::shadows::{GlassShadows, TranslucentShadows};
use crate::render::passes::lighting::atlas::AtlasImages;
use crate::render::passes::raytrace::bounce::Bounced;
use crate::render::passes::{FILTERED, Viewport};
use crate::render::shot::RayParts;

pub struct LightInputs {
    pub atlas: AtlasImages,
    pub shadows: Option<Image>,
    pub glass: Option<GlassShadows>,
    pub translucent: Option<TranslucentShadows>,
    pub bounced: Option<Bounced>,
}

impl LightInputs {
    pub fn inputs<'g, 'a>(&self, view: Viewport<'a>, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        let pass = pass.with_some(self.bounced.as_ref(), |pass, bounced| bounced.inputs(pass));
        if view.target.rays.contains(RayParts::SHADOWS) {
            return self.traced_inputs(view, pass);
        }
        self.shared_inputs(view, pass)
            .with_some(self.glass.as_ref(), |pass, glass| glass.inputs(pass))
            .with_some(self.translucent.as_ref(), |pass, shadows| shadows.inputs(pass))
            .with_some(self.shadows.as_ref(), |pass, atlas| {
                let pass =
                    pass.define("SHADOWS", true).data("shadow_maps", view.family.shadow_table);
                pass.sample_with("shadow_atlas", atlas, Sampling::Shadow)
            })
    }

    /// The inputs for ray-traced shadows, which include what `raytrace/trace.glsl` reads.
    pub(in crate::render::passes) fn traced_inputs<'g, 'a>(
        &self,
        view: Viewport<'a>,
        pass: Pass<'g, 'a>,
    ) -> Pass<'g, 'a> {
        self.shared_inputs(view, pass)
            .define("RAY_SHADOWS", true)
            .define("SOFT_SHADOWS", view.lights.rows.iter().any(|light| light.size > 0.0))
            .define("ANY_GLASS", view.frame.features.has_optics)
            .define("ANY_TRANSLUCENCY", view.frame.features.translucency)
            .define("ANY_TEXTURES", view.frame.features.varying_colors)
            .define("ANY_HOLES", view.frame.features.has_holes || view.has_vertex_colors)
            .with_some(view.frame.buffers.rays, |pass, tables| {
                pass.data("world", tables.world)
                    .data("atlas_regions", tables.atlas_regions)
                    .bind("texture_atlas", Binding::Image(tables.texture_atlas, FILTERED))
                    .with_some(tables.structure, |pass, all| {
                        pass.bind("structure", Binding::AccelerationStructure(all))
                    })
            })
    }

    fn shared_inputs<'g, 'a>(&self, view: Viewport<'a>, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        let (features, lights) = (&view.frame.features, &view.lights);
        pass.data("lights", view.buffers.lights)
            .with(|pass| view.fog_inputs(pass))
            .sample("atlas", &self.atlas.curves)
            .sample("atlas_sums", &self.atlas.sums)
            .define("ONE_SUN", lights.sun_count == 1)
            .define("SUNS", lights.sun_count > 0)
            .define("ONLY_POINT_LIGHTS", !lights.features.spots_or_pops)
            .define("BINNED_SHADOWS", lights.features.binned_shadows && self.shadows.is_some())
            .define("CHARACTERS", features.characters)
            .define("PBR", features.pbr)
            .define("SKY_IRRADIANCE", view.frame.settings.sky.lights_surfaces())
            .data("sky", view.family.sky)
            .define("HIGHLIGHTS", features.highlights)
            .define("RAMPS", features.ramps)
            .define("TINT_LIMITS", features.tint_limits)
            .define("LINKED", lights.features.linking)
            .define("SLOPED_CURVES", features.sloped_curves)
            .define("SHIFT_MAPS", features.shift_maps)
            .define("SHADE_EDITS", !view.shade_edits.is_empty())
            .data("shade_edits", view.buffers.shade_edits)
    }
}
