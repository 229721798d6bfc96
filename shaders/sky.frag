// The sky, where nothing was drawn.
#include "include/sky.glsl"
#include "include/view.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out vec4 out_color;

void main() {
    vec3 way = sky_way(gl_FragCoord.xy);
    out_color = vec4(min(sky_light(way, sky_pixel() * dot(way, view.forward)), BRIGHTEST), 1.0);
}
