// A caster blocks light wherever it is at least half opaque.
#ifdef CUTOUT
#include "include/material.glsl"
#endif

void main() {
#ifdef CUTOUT
    float coverage;
    material_surface(coverage);
    if (coverage < 0.5) discard;
#endif
}
