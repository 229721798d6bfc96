// Light bins. Each tile has one bit for every binned light, so none is ever dropped and their
// order holds. Before each group of 32 words comes a summary: a bit for each that is not empty.
#include "include/common.glsl"

UNIFORM(Lighting, lighting, CELLS_IN_ViewUniforms)

uint group_start(uvec2 tile, uint group) {
    return (tile.y * lighting.tiles.x + tile.x) * lighting.words_per_tile + group * (WORDS_PER_GROUP + 1u);
}

// A place in a tile's list: the words of the current group that are still to come.
struct BinCursor {
    uint start;
    uint next_group;
    uint summary;
};

// Up to 32 lights: a bit for each, from the row `first` on.
struct BinWord {
    uint first;
    uint bits;
};

#if defined(BINS) && !defined(TRACING)
WORDS(bins, bin_word)

BinCursor pixel_bin() {
    return BinCursor(group_start(uvec2(gl_FragCoord.xy) >> lighting.tile_shift, 0u), uint(AT_RUN_TIME(0)), 0u);
}

// Moves on to a group that is not empty, if there is one.
bool has_more(inout BinCursor cursor) {
    if (cursor.summary == 0u && cursor.next_group < lighting.groups) do {
        cursor.summary = bin_word(cursor.start + cursor.next_group++ * (WORDS_PER_GROUP + 1u));
    } while (cursor.summary == 0u && cursor.next_group < lighting.groups);
    return cursor.summary != 0u;
}

// Follows `has_more`. It is never empty.
BinWord next_word(inout BinCursor cursor) {
    uint word = (cursor.next_group - 1u) * WORDS_PER_GROUP + findLSB(cursor.summary);
    cursor.summary &= cursor.summary - 1u;
    return BinWord(lighting.sun_count + word * 32u, bin_word(cursor.start + cursor.next_group + word));
}

uint next_light(inout BinWord word) {
    uint index = word.first + findLSB(word.bits);
    word.bits &= word.bits - 1u;
    return index;
}
#endif
