// Lookups in the curve atlas. Each set has three rows.
#include "include/common.glsl"

layout(binding = 8) uniform sampler2D atlas;
// Each texel holds the sum of the atlas's row up to it, itself excluded.
layout(binding = 9) uniform sampler2D atlas_sums;

// Cel, specular, pop and band.
const int ROW_TONES = 0;
const int ROW_BAND_COLOR = 1;
const int ROW_RAMP = 2;

// Never filtered: a step must stay a step at any zoom.
vec4 curve(int row, float x) {
    return texelFetch(atlas, ivec2(min(saturate(x) * ATLAS_WIDTH, ATLAS_WIDTH - 1), row), 0);
}

// The curve's exact mean over the range that a pixel sees, so that a step is one pixel wide.
vec4 curve(int row, float x, float footprint) {
#ifdef SMOOTH
    vec2 ends = min(saturate(x + vec2(-0.5, 0.5) * footprint) * ATLAS_WIDTH, ATLAS_WIDTH - 0.001);
    ivec2 texels = ivec2(ends);
    vec4 first = texelFetch(atlas, ivec2(texels.x, row), 0);
    if (texels.x == texels.y) return first;
    vec4 last = texelFetch(atlas, ivec2(texels.y, row), 0);
    vec4 between = texelFetch(atlas_sums, ivec2(texels.y, row), 0)
        - texelFetch(atlas_sums, ivec2(min(texels.x + 1, texels.y), row), 0);
    return (first * (1.0 - fract(ends.x)) + between + last * fract(ends.y)) / (ends.y - ends.x);
#else
    return curve(row, x);
#endif
}
