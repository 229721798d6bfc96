// Edges run along the cracks between pixels. A pixel owns the crack to its right and the one
// below it. edges.frag finds them, and trace.frag makes seeds: short lines that say where the
// true edge lies, to a fraction of a pixel.
#include "include/view.glsl"

// Bits for the crack below. Those for the crack to the right are RIGHT_SHIFT higher.
const uint CRACK = 1u;
const uint CRACK_INKED = 2u;
// The nearer surface is the one across the crack.
const uint CRACK_FAR_SIDE = 4u;
const uint RIGHT_SHIFT = 3u;

// A seed has its crack's bits, this one for a crack to the right, and an offset and a slope.
const uint SEED_RIGHT = 8u;

uint pack_seed(uint bits, float offset, float slope) {
    return bits | packSnorm4x8(vec4(0.0, 0.0, offset, slope));
}

// The edge's offset from its crack, towards the pixel across it, and its slope along the crack.
vec2 seed_line(uint seed) {
    return unpackSnorm4x8(seed).zw;
}

ivec2 seed_across(uint seed) {
    return has(seed, SEED_RIGHT) ? ivec2(1, 0) : ivec2(0, 1);
}

// From the seed's line to a point, which is given from the centre of the seed's pixel.
float distance_to_seed(uint seed, vec2 point) {
    vec2 line = seed_line(seed), along = vec2(1.0, line.y);
    point = (has(seed, SEED_RIGHT) ? point.yx : point) - vec2(0.0, 0.5 + line.x);
    return distance(point, along * clamp(dot(point, along) / dot(along, along), -0.5, 0.5));
}

uvec2 edge_tile_count() {
    return (uvec2(view.size) + EDGE_TILE_SIZE - 1u) / EDGE_TILE_SIZE;
}

bool in_picture(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), uvec2(view.size)));
}

// Zero outside the picture.
uint bits_at(usampler2D image, ivec2 pixel) {
    uint bits = texelFetch(image, within_picture(pixel), 0).x;
    return in_picture(pixel) ? bits : 0u;
}
