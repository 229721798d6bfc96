// The surface under one pixel, after its hooks have run.
#include "material/material.glsl"

// The normal, and the distance along the camera's axis.
layout(location = 0) out vec4 out_surface;
// The rows of the node and of the material. The third number is 1 wherever there is a surface.
layout(location = 1) out vec4 out_rows;

void main() {
    float coverage;
    Surface surface = material_surface(coverage);
    if (coverage < 0.5 * MATERIAL(surface.material, opacity)) discard;
    out_surface = vec4(surface.normal, distance_at(gl_FragCoord.z));
    out_rows = vec4(v_ids.x % COPY_ID_STEP, v_ids.y, 1.0, 0.0);
}
