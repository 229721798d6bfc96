// Marks the samples at which a hull is in front.
#ifdef CUTOUT
#include "geometry/alpha_test.glsl"
#include "material/material.glsl"
#endif

layout(location = 0) out float out_is_hull;

void main() {
#ifdef CUTOUT
    float coverage;
    Surface surface = material_surface(coverage);
    if (!passes_alpha_test(surface.material, coverage)) discard;
#endif
#ifdef HULL
    out_is_hull = 1.0;
#else
    out_is_hull = 0.0;
#endif
}
