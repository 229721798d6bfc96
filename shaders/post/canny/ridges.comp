// Labels the pixels where the gradient is steeper than on both sides.
#include "post/canny/canny.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform usampler2D slopes;
layout(r32ui) writeonly uniform uimage2D labels;

// A sharp step is equally steep in the pixels on both its sides, and rounding must not choose.
const float TIE = 1.001;

vec2 slope_at(ivec2 pixel) {
    return uintBitsToFloat(TEXEL(slopes, pixel).xy);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(labels)))) return;
    vec2 slope = slope_at(pixel);
    ivec2 across = across_edge(slope);
    float steepness = length(slope);
    bool is_ridge = steepness > TIE * length(slope_at(pixel - across)) && TIE * steepness >= length(slope_at(pixel + across));
    // An even slope, such as a floor's, has ridges too where the picture's border cuts it short.
    is_ridge = is_ridge && all(greaterThan(min(pixel, textureSize(slopes, 0) - 1 - pixel), 2 * across - 1 + across));
    uint label = !is_ridge || steepness < params.low ? NO_RIDGE : steepness < params.high ? label_of(pixel) : STRONG;
    imageStore(labels, pixel, uvec4(label));
}
