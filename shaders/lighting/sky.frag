// The sky, where nothing was drawn.
#include "include/sky.glsl"
#include "include/view.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out vec4 out_color;

void main() {
    vec3 direction = sky_direction(gl_FragCoord.xy);
    out_color = vec4(min(sky_light(direction, sky_pixel() * dot(direction, view.forward)), MAX_RADIANCE), 1.0);
}
