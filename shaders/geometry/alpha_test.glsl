// Which fragments of a cut-out count as opaque, for the passes that must agree with the G-buffer.
#include "material/material.glsl"

// The depth of the nearest back face of the meshes that have both a hull and holes.
uniform sampler2D hull_mask;

bool passes_alpha_test(uint material, float coverage) {
#if defined(GLASS)
    return coverage > 0.0;
#else
    // An ink layer holds translucent surfaces as if they were opaque.
    coverage /= MATERIAL(material, opacity);
#ifdef HULL
    // Behind its own mesh a hull could only be seen through a hole, which it would fill.
    return coverage >= 0.5 && texelFetch(hull_mask, ivec2(gl_FragCoord.xy), 0).x <= gl_FragCoord.z;
#else
    return coverage >= OPAQUE_ALPHA;
#endif
#endif
}
