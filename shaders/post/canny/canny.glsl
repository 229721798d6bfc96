// Canny's edges. A weak ridge is kept if it joins a strong one, however far away, so the ridges are
// gathered into sets. Each pixel's label names another of its set with a lower label, or itself.
#include "include/common.glsl"

// The set of all that is drawn.
const uint STRONG = 0u;
const uint NO_RIDGE = 0xffffffffu;

uint label_of(ivec2 pixel) {
    return uint(pixel.x | pixel.y << 16) + 1u;
}

ivec2 pixel_of(uint label) {
    return ivec2((label - 1u) & 0xffffu, (label - 1u) >> 16);
}

// The step to the neighbour that is most nearly across the edge: to the right, or else downwards.
ivec2 across_edge(vec2 slope) {
    return abs(slope.x) >= abs(slope.y) ? ivec2(1, 0) : ivec2(0, 1);
}
