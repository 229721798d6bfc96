// How shaders read tables, which are arrays of cells of four words each.
#include "include/workarounds.glsl"

// Declares a table of structs, and the function that reads a row. Unused fields cost nothing.
#define TABLE(Row, table, row_at) CELLS(table); Row row_at(uint row) { return READ_##Row##_(CELL, table, row); }

// Declares a table of words, and the function that reads one.
#define WORDS(table, word_at) CELLS(table); uint word_at(uint index) { \
    uvec4 cell = CELL(table, index >> 2); \
    uvec2 pair = (index & 2u) == 0u ? cell.xy : cell.zw; \
    return (index & 1u) == 0u ? pair.x : pair.y; \
}
