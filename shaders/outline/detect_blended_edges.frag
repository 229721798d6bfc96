// Finds the cracks at which the coverage of blended surfaces jumps.
#include "outline/edges.glsl"

uniform sampler2D coverage;

layout(location = 0) out uint out_cracks;

const float MIN_JUMP = 0.03;

float coverage_at(ivec2 pixel) {
    return TEXEL(coverage, pixel).a;
}

uint test_crack(ivec2 pixel, ivec2 across, float here) {
    float there = coverage_at(pixel + across), jump = there - here;
    vec2 beside = vec2(here - coverage_at(pixel - across), coverage_at(pixel + 2 * across) - there) * sign(jump);
    // A texture's own fades are smooth already.
    return abs(jump) > MIN_JUMP + 4.0 * max(max(beside.x, beside.y), 0.0) ? CRACK : 0u;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float here = coverage_at(pixel);
    out_cracks = test_crack(pixel, ivec2(0, 1), here) | test_crack(pixel, ivec2(1, 0), here) << RIGHT_SHIFT;
}
