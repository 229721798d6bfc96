// Light bins. Each tile has one bit for every binned light, so none is ever dropped and their
// order holds. Before each group of 32 words comes a summary: a bit for each that is not empty.
#ifndef BINS_GLSL
#define BINS_GLSL

layout(binding = 13) uniform LightingBlock { Lighting lighting; };

const uint WORDS_PER_GROUP = 32u;

uint group_start(uvec2 tile, uint group) {
    return (tile.y * lighting.tiles.x + tile.x) * lighting.words_per_tile + group * (WORDS_PER_GROUP + 1u);
}

// Runs the statement that follows for each binned light of a pixel, in order, as `index`.
#define FOR_EACH_BINNED_LIGHT(bins, pixel, index) \
    for (uint group = 0u, start = group_start(uvec2(pixel) / lighting.tile_size, 0u); \
         group < lighting.groups; group++, start += WORDS_PER_GROUP + 1u) \
        for (uint summary = bins[start]; summary != 0u; summary &= summary - 1u) \
            for (uint word = findLSB(summary), bits = bins[start + 1u + word], index; \
                 index = lighting.sun_count + (group * WORDS_PER_GROUP + word) * 32u + findLSB(bits), bits != 0u; \
                 bits &= bits - 1u)

#endif
