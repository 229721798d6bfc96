// One pop light, blended with ONE, ONE_MINUS_SRC_ALPHA: alpha 0 adds and alpha 1 replaces.
#include "include/fog.glsl"
#include "include/light.glsl"
#include "include/read_gbuffer.glsl"

layout(early_fragment_tests) in;
layout(location = 0) flat in uint v_light;
layout(location = 0) out vec4 out_color;

void main() {
    Surface surface = read_surface();
    if (!has_flag(surface.flags, SURFACE_TOON)) discard;
    Toon toon = toon_of(surface);
    out_color = apply_fog(pop_layer(surface, toon, binned_light(v_light)), dot(surface.position - view.eye, view.forward), toon.fog);
}
