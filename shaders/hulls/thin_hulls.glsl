// A thin hull covers too few pixels for both its sides to be smoothed, so hulls/hull_lines.frag draws it again along
// its surface's fitted edge. One that is painted thinner than a pixel is widened first, or it would have gaps.
// A hull's pixels say how far it truly stands out on the screen, in the lowest bits of their normal's two halves.
#include "include/common.glsl"

// In pixels: the least width in the G-buffer, and the width from which a hull is no longer thin.
// The second makes the first a whole number of the steps that a width is stored in.
const float WIDENED_HULL = 1.0;
const float THICK_HULL = 2.625;

const uint HULL_WIDTHS = 63u;
const uint HULL_ANGLES = 31u;
const uint HULL_ANGLE_SHIFT = 16u;
const float HULL_ANGLE_STEP = radians(360.0) / (HULL_ANGLES + 1u);

uint pack_hull(uint normal, vec2 offset) {
    uint width = uint(saturate(length(offset) / THICK_HULL) * HULL_WIDTHS + 0.5);
    uint angle = uint(int(round(atan(offset.y, offset.x + 1e-9) / HULL_ANGLE_STEP))) & HULL_ANGLES;
    return normal & ~(HULL_WIDTHS | HULL_ANGLES << HULL_ANGLE_SHIFT) | width | angle << HULL_ANGLE_SHIFT;
}

bool is_thin_hull(uvec2 geometry) {
    return has_flag(geometry.y, SURFACE_IS_HULL) && (geometry.x & HULL_WIDTHS) != HULL_WIDTHS;
}

float hull_width(uvec2 geometry) {
    return float(geometry.x & HULL_WIDTHS) * (THICK_HULL / HULL_WIDTHS);
}

vec2 hull_outward(uvec2 geometry) {
    float angle = float(geometry.x >> HULL_ANGLE_SHIFT & HULL_ANGLES) * HULL_ANGLE_STEP;
    return vec2(cos(angle), sin(angle));
}
