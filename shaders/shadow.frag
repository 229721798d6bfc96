// A caster blocks light wherever it is at least half opaque.
#ifdef CUTOUT
#include "include/maps.glsl"

layout(location = 0) in vec4 v_uvs;
layout(location = 1) in float v_alpha;
layout(location = 2) flat in uint v_material;
#endif

void main() {
#ifdef CUTOUT
    float alpha = v_alpha;
#ifdef BASE_MAP
    alpha *= texture(base_map, place(MAP_BASE, v_uvs)).a;
#endif
    if (coverage(v_material, alpha) < 0.5) discard;
#endif
}
