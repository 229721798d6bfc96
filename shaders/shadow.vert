// Casters, into one map of the shadow atlas.
#define SHADOW
#include "include/instance.glsl"

#ifdef CUTOUT
layout(location = 0) out vec4 v_uvs;
layout(location = 1) out float v_alpha;
layout(location = 2) flat out uint v_material;
#endif

void main() {
    gl_Position = params.world_to_clip * vec4(world_position(), 1.0);
#ifdef CUTOUT
    v_uvs = in_uvs;
    v_alpha = in_color.a;
    v_material = in_ids.y;
#endif
}
