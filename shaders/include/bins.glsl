// Light bins. Each tile has one bit for every binned light, so none is ever dropped and their
// order holds. Before each group of 32 words comes a summary: a bit for each that is not empty.
#include "include/common.glsl"

layout(binding = 13) uniform LightingBlock { Lighting lighting; };

const uint WORDS_PER_GROUP = 32u;

uint group_start(uvec2 tile, uint group) {
    return (tile.y * lighting.tiles.x + tile.x) * lighting.words_per_tile + group * (WORDS_PER_GROUP + 1u);
}

const uint NO_LIGHT = 0xffffffffu;

// A place in a tile's list: the bits of the current group and word that are still to come.
struct BinCursor {
    uint next_group;
    uint summary;
    uint word;
    uint bits;
};

#ifdef BINS
layout(binding = 14) WORDS(bins, bin_word)

// The next of the lights that reach this pixel's tile, in order. Start from a cursor of zeros.
uint next_binned_light(inout BinCursor cursor) {
    uint start = group_start(uvec2(gl_FragCoord.xy) / lighting.tile_size, 0u);
    if ((cursor.bits | cursor.summary) == 0u && cursor.next_group < lighting.groups) do {
        cursor.summary = bin_word(start + cursor.next_group++ * (WORDS_PER_GROUP + 1u));
    } while (cursor.summary == 0u && cursor.next_group < lighting.groups);
    if (cursor.bits == 0u) {
        if (cursor.summary == 0u) return NO_LIGHT;
        cursor.word = (cursor.next_group - 1u) * WORDS_PER_GROUP + findLSB(cursor.summary);
        cursor.bits = bin_word(start + cursor.next_group + cursor.word);
        cursor.summary &= cursor.summary - 1u;
    }
    uint index = lighting.sun_count + cursor.word * 32u + findLSB(cursor.bits);
    cursor.bits &= cursor.bits - 1u;
    return index;
}
#endif
