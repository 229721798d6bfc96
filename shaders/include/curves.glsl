// Lookups in the curve atlas. Each set has three rows.
#include "include/common.glsl"

uniform sampler2D atlas;
// Each texel holds the sum of the atlas's row up to it, itself excluded.
uniform sampler2D atlas_sums;

// Cel, specular, pop and band.
const int ROW_TONES = 0;
const int ROW_BAND_COLOR = 1;
const int ROW_RAMP = 2;

vec4 atlas_texel(int row, int column) {
    return TEXEL(atlas, ivec2(column, row));
}

// Never filtered: a step must stay a step at any zoom.
vec4 curve(int row, float x) {
    float place = min(saturate(x) * ATLAS_WIDTH, ATLAS_WIDTH - 0.001);
    vec4 value = TEXEL(atlas, ivec2(place, row));
#ifdef SLOPED_CURVES
    // The gentler of the slopes on either side. That follows a gradient, and is level beside a step.
    vec4 before = value - atlas_texel(row, int(place) - 1), after = atlas_texel(row, int(place) + 1) - value;
    value += clamp(before, min(after, 0.0), max(after, 0.0)) * (fract(place) - 0.5);
#endif
    return value;
}

// The curve's exact mean over the range that a pixel sees, so that a step is one pixel wide.
vec4 curve(int row, float x, float footprint) {
#ifdef SMOOTH
    vec2 ends = min(saturate(x + vec2(-0.5, 0.5) * footprint) * ATLAS_WIDTH, ATLAS_WIDTH - 0.001);
    ivec2 texels = ivec2(ends);
    vec4 first = TEXEL(atlas, ivec2(texels.x, row));
#ifdef SLOPED_CURVES
    if (texels.x == texels.y) return curve(row, x);
#else
    if (texels.x == texels.y) return first;
#endif
    vec4 last = TEXEL(atlas, ivec2(texels.y, row));
    vec4 between = TEXEL(atlas_sums, ivec2(texels.y, row))
        - TEXEL(atlas_sums, ivec2(min(texels.x + 1, texels.y), row));
    return (first * (1.0 - fract(ends.x)) + between + last * fract(ends.y)) / (ends.y - ends.x);
#else
    return curve(row, x);
#endif
}
