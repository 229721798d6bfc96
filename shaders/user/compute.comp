// Runs a user's compute pass.
#include "post/scene_inputs.glsl"

#ifdef INK_OVER_IMAGE
layout(local_size_x = 8, local_size_y = 8) in;
#else
layout(local_size_x = 64) in;
#endif

void main() {
    uvec2 id = gl_GlobalInvocationID.xy;
#ifndef INK_OVER_IMAGE
    // A large count is dispatched in rows.
    id = uvec2(id.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + id.x, 0u);
#endif
    if (all(lessThan(id, params.extent))) ink_compute(ivec2(id));
}
