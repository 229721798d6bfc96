// Ordinary lights on the G-buffer's surfaces.
#include "include/lighting.glsl"
#include "include/read_gbuffer.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out vec4 out_color;

void main() {
    out_color = vec4(shade_surface(read_surface()), 1.0);
}
