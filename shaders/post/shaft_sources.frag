// Where light shafts start: the background, and more strongly near the light.
#include "post/scene_inputs.glsl"

layout(location = 0) out vec4 out_color;

void main() {
    float open = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 uv = (gl_FragCoord.xy + 0.5 * vec2(corner & 1, corner >> 1) - 0.25) / params.target_size;
        open += 0.25 * step(params.beyond, scene_depth(uv));
    }
    vec2 place = (gl_FragCoord.xy - params.target_size / 2.0) / params.target_size.y;
    // A light outside the picture glows at the nearest edge.
    vec2 bounds = 0.5 * params.target_size / params.target_size.y, light = params.light.xy / max(params.light.z, 1e-3);
    light /= max(1.0, max(abs(light.x) / bounds.x, abs(light.y) / bounds.y));
    out_color = vec4(open * exp(-distance(place, light) / params.spread));
}
