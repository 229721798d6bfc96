// The light beside each line, as a plain white surface would show it there.
#include "include/lighting.glsl"
#include "include/read_gbuffer.glsl"

layout(location = 0) out vec4 out_color;

const float SHADE = 0.4;

void main() {
    Surface surface = read_surface();
    if (!has_flag(surface.flags, SURFACE_INKED)) discard;
    surface.color = vec3(1.0);
    surface.shade = vec3(SHADE);
    surface.emission = vec3(0.0);
    surface.rim = vec4(0.0);
    out_color = vec4(saturate(light_surface(surface)), 1.0);
}
