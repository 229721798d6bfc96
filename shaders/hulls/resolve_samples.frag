// Subpixel reconstruction of the hulls: each sample of hulls/coverage.frag takes the colour of the nearby pixel
// that is most like it. Their mean is mixed with the picture that the fitted edges gave.
#include "include/gbuffer_images.glsl"
#include "hulls/thin_hulls.glsl"

uniform sampler2DMS sample_is_hull;
uniform sampler2DMS sample_depth;
// The lit picture, and the same after hulls/hull_lines.frag.
uniform sampler2D source;
uniform sampler2D smoothed;

layout(location = 0) out vec4 out_color;

const float SAMPLED_SHARE = 0.55;
// Vulkan's standard sample locations, from the pixel's centre.
const vec4 SAMPLE_X = vec4(-0.125, 0.375, -0.375, 0.125);
const vec4 SAMPLE_Y = vec4(-0.375, -0.125, 0.125, 0.375);
// A difference in depth of so many pixel widths counts as much as a pixel's distance.
const float DEPTH_WEIGHT = 4.0;
// A sliver shows in the G-buffer as dashes, whose gaps may be this long.
const int SLIVER_REACH = 6;
const float UNMATCHED = 1e9;

bool is_hull_at(ivec2 pixel) {
    return has_flag(geometry_at(pixel).y, SURFACE_IS_HULL);
}

// The offset of a hull's pixel along a row, a column or a diagonal, or zero if there is none in reach.
ivec2 find_sliver(ivec2 pixel, bool wanted) {
    ivec2 found = ivec2(0);
    for (int tap = 2 * 9; wanted && found == ivec2(0) && tap < (SLIVER_REACH + 1) * 9; tap++) {
        ivec2 offset = (ivec2(tap % 3, tap / 3 % 3) - 1) * (tap / 9);
        found = is_hull_at(pixel + offset) ? offset : found;
    }
    return found;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
#define SAMPLES(image) vec4(texelFetch(image, pixel, 0).x, texelFetch(image, pixel, 1).x, texelFetch(image, pixel, 2).x, texelFetch(image, pixel, 3).x)
    vec4 is_hull = SAMPLES(sample_is_hull);
    out_color = TEXEL(smoothed, pixel);
    if (is_hull == vec4(0.0) && !is_hull_at(pixel)) return;
    vec4 depths = SAMPLES(sample_depth);
#undef SAMPLES
    float nearest = max(max(max3(depths.xyz), depths.w), depth_at(pixel)), distance = distance_at(nearest);
    float depth_unit = max(nearest - depth_of(distance + DEPTH_WEIGHT * pixel_size_at(distance)), 1e-30);

    vec4 best = vec4(UNMATCHED), best_x = vec4(0.0), best_y = vec4(0.0);
    // Four samples are too coarse for a hull that is painted thinner than a pixel.
    float share = SAMPLED_SHARE;
    for (int tap = 0; tap < 9; tap++) {
        ivec2 offset = ivec2(tap % 3, tap / 3) - 1;
        uvec2 geometry = geometry_at(pixel + offset);
        share = is_thin_hull(geometry) ? min(share, SAMPLED_SHARE * hull_width(geometry) * hull_width(geometry)) : share;
        vec4 x = offset.x - SAMPLE_X, y = offset.y - SAMPLE_Y;
        vec4 costs = x * x + y * y + min(abs(depth_at(pixel + offset) - depths) / depth_unit, 1e6);
        bvec4 wins = lessThan(costs + UNMATCHED * abs(is_hull - float(has_flag(geometry.y, SURFACE_IS_HULL))), best);
        best = mix(best, costs, wins);
        best_x = mix(best_x, vec4(offset.x), wins);
        best_y = mix(best_y, vec4(offset.y), wins);
    }
    bvec4 is_sliver = equal(best * is_hull, vec4(UNMATCHED));
    ivec2 sliver = find_sliver(pixel, any(is_sliver));
    best_x = mix(best_x, vec4(sliver.x), is_sliver);
    best_y = mix(best_y, vec4(sliver.y), is_sliver);

    vec4 sum = vec4(0.0);
    for (int index = 0; index < 4; index++) {
        sum += saturate(TEXEL(source, pixel + ivec2(best_x[index], best_y[index])));
    }
    out_color = mix(out_color, 0.25 * sum, share);
}
