// Offers a blended surface's fragment to a peel.
#include "transparency/blending.glsl"
#include "material/material.glsl"

void main() {
    float coverage = 1.0;
#ifdef CUTOUT
    material_surface(coverage);
    if (is_in_gbuffer(coverage)) discard;
#endif
    blend(vec4(coverage), gl_FragCoord.z, MATERIAL(v_ids.y, file_group));
}
