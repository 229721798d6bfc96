// The radius of each pixel's circle of confusion, which is negative in front of the focal plane.
#include "post/scene_inputs.glsl"

layout(location = 0) out float out_radius;

void main() {
    // Ink is as far away as the surface that it outlines, which keeps it whole.
    vec2 uv = gl_FragCoord.xy / view.size;
    float distance = scene_ink_depth(uv);
#ifdef SMOOTH
    // An anti-aliased pixel holds some of its neighbour's colour, which would make a halo if it were blurred.
    for (int side = 0; side < 4; side++) {
        distance = min(distance, scene_ink_depth(uv + vec2(side == 0, side == 1) / view.size - vec2(side == 2, side == 3) / view.size));
    }
#endif
    out_radius = clamp(params.far_radius * (1.0 - params.focal_distance / max(distance, 1e-6)), -params.max_radius, params.max_radius);
}
