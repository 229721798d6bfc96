// The search for the seed that inks a pixel: along rows, and then along columns of their results.
#include "outline/edges.glsl"

uniform usampler2D seeds;

DECLARE_RELAY(0, in, vec3, v_search)
// These are the fields of `InkParams`.
struct Search { int reach; float radius; float softness; } search = Search(
    READ_RELAY(int(v_search.x), params.reach), READ_RELAY(v_search.y, params.radius), READ_RELAY(v_search.z, params.softness));

// A row's result is a column, counted from just before the first that is in reach. Zero is none.
// The low half is the seed that reaches furthest; with MIXED_WIDTHS, the high half is the nearest.
// A second word holds the first of those seeds itself.
const uint NEAREST_SHIFT = 16u;

float radius_of(uint seed) {
    float radius = search.radius * width_of(seed);
    // Unsmoothed, a line thinner than a pixel would break up.
    return search.softness > 0.0 ? radius : max(radius, 0.5);
}
