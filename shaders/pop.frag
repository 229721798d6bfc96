// One pop light, blended with ONE, ONE_MINUS_SRC_ALPHA: alpha 0 adds and alpha 1 replaces.
#include "include/light.glsl"
#include "include/read_gbuffer.glsl"

layout(early_fragment_tests) in;
layout(location = 0) flat in uint v_light;
layout(location = 0) out vec4 out_color;

void main() {
    Surface surface = read_surface();
    if (!has(surface.flags, SURFACE_TOON)) discard;
    out_color = pop_layer(surface, toon_of(surface), binned_light(v_light));
}
