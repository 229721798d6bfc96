// Marks the samples at which a hull is in front. It leaves out the texels that geometry/gbuffer.frag does.
#ifdef CUTOUT
#include "material/material.glsl"
#endif

uniform sampler2D hull_mask;

layout(location = 0) out float out_is_hull;

void main() {
#ifdef CUTOUT
    float coverage;
    Surface surface = material_surface(coverage);
    coverage /= MATERIAL(surface.material, opacity);
#endif
#if defined(CUTOUT) && defined(HULL)
    if (coverage < 0.5 || texelFetch(hull_mask, ivec2(gl_FragCoord.xy), 0).x > gl_FragCoord.z) discard;
#elif defined(CUTOUT)
    if (coverage < OPAQUE_ALPHA) discard;
#endif
#ifdef HULL
    out_is_hull = 1.0;
#else
    out_is_hull = 0.0;
#endif
}
