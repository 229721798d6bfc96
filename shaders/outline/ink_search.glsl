// The search for the seed that inks a pixel: along rows, and then along columns of their results.
#include "outline/edges.glsl"

layout(binding = 18) uniform usampler2D seeds;

layout(location = 0) flat in vec3 v_search;
// As `InkParams` has them.
struct Search { int reach; float radius; float softness; } search = Search(int(v_search.x), v_search.y, v_search.z);

// A row's result is a column, counted from just before the first that is in reach. Zero is none.
// The low half is the seed that reaches furthest; with MIXED_WIDTHS, the high half is the nearest.
// A second word holds the first of those seeds itself.
const uint NEAREST_SHIFT = 16u;

float radius_of(uint seed) {
    float radius = search.radius * width_of(seed);
    // Unsmoothed, a line thinner than a pixel would break up.
    return search.softness > 0.0 ? radius : max(radius, 0.5);
}
