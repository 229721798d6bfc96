// Ordinary lights on the G-buffer's surfaces.
#include "include/lighting.glsl"
#include "include/read_gbuffer.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out vec4 out_color;

void main() {
    Surface surface = read_surface();
#ifdef WITHOUT_TOON
    // Stating this lets the compiler drop the code for toon surfaces.
    surface.flags &= ~SURFACE_TOON;
#endif
#ifdef ONLY_HULLS
    if (!has_flag(surface.flags, SURFACE_IS_HULL)) discard;
#endif
    out_color = vec4(shade_surface(surface), 1.0);
}
