// The sky, where nothing was drawn.
#include "include/sky.glsl"
#include "include/view.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out vec4 out_color;

// All of an orthographic camera's rays would see one colour, so it sees the sky as a lens of 45 degrees does.
const float USUAL_HEIGHT = 0.828;

void main() {
    float per_pixel = mix(USUAL_HEIGHT / view.picture_size.y, view.pixel_size.y, view.pixel_size.y > 0.0);
    vec2 offset = (gl_FragCoord.xy - view.center) * per_pixel;
    vec3 ray = view.forward + view.right * offset.x + view.down * offset.y;
    out_color = vec4(min(sky_light(unit(ray), per_pixel / length(ray)), BRIGHTEST), 1.0);
}
