// How far each pixel moves in half of the shutter's time, and the logarithm of its distance.
#include "post/scene_inputs.glsl"

layout(location = 0) out vec4 out_smear;

void main() {
    vec2 uv = gl_FragCoord.xy / view.size, moving = uv;
    // Ink may lie outside the surface that it outlines, and moves with the nearest one around it.
    if (scene_ink(uv).a > 0.0) {
        for (int side = 0; side < 8; side++) {
            vec2 other = uv + vec2(cos(side * PI / 4.0), sin(side * PI / 4.0)) * (params.line_reach + 1.0) / view.size;
            moving = scene_depth(other) < scene_depth(moving) ? other : moving;
        }
    }
    vec2 smear = 0.5 * params.shutter * scene_motion(moving) * view.size;
    out_smear = vec4(smear * min(1.0, params.tile / max(length(smear), 1e-6)), log2(max(scene_ink_depth(uv), 1e-6)), 0.0);
}
