// The first half of the search for the nearest inked seed: along each pixel's own row.
#include "include/edges.glsl"

layout(binding = 18) uniform usampler2D seeds;

// The seed's column, counted from just before the first that is in reach. Zero for none.
layout(location = 0) out uint out_column;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float nearest = 1e9;
    out_column = 0u;
    for (int x = -params.reach; x < params.reach; x++) {
        uint seed = bits_at(seeds, pixel + ivec2(x, 0));
        if (!has(seed, CRACK_INKED)) continue;
        float distance = abs(x + (has(seed, SEED_RIGHT) ? 0.5 + seed_line(seed).x : 0.0));
        if (distance < nearest) {
            nearest = distance;
            out_column = uint(x + params.reach + 1);
        }
    }
}
