// A caster blocks light wherever its texels are at least half opaque. Glass also says what it lets
// through, and a translucent caster how much it blocks.
#ifdef CUTOUT
#include "material/material.glsl"
#endif

#ifdef GLASS_TINTS
layout(location = 0) out vec4 out_tint;

#endif

#ifdef CASTER_OPACITY
layout(location = 13) flat in float v_opacity;
layout(location = 0) out float out_opacity;
#endif

void main() {
#ifdef CASTER_OPACITY
    out_opacity = v_opacity;
#endif
#ifdef CUTOUT
    float coverage;
    Surface surface = material_surface(coverage);
#ifdef GLASS_TINTS
    if (coverage <= 0.0) discard;
    Optics optics = MATERIAL(surface.material, optics);
    vec3 tint = surface.color * exp2(optics.absorption * (optics.thickness < 0.0 ? v_depth : optics.thickness));
    out_tint = vec4(mix(vec3(1.0), GLASS_SHADOW_TRANSMITTANCE * optics.glass * tint, coverage), 1.0);
#else
    if (coverage < 0.5 * MATERIAL(surface.material, opacity)) discard;
#endif
#endif
}
