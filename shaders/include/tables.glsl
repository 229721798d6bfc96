// Tables: arrays that shaders only read, in cells of four words.
//
// They are texel buffers. A GPU reads those as fast as storage buffers, and lavapipe 22 ten times
// faster. Only a device whose texel buffers are too small gets storage buffers.
#ifdef STORAGE_TABLES
#define CELLS(table) readonly buffer table##_block { uvec4 table[]; }
#define CELL(table, index) table[index]
#else
#define CELLS(table) uniform usamplerBuffer table
#define CELL(table, index) texelFetch(table, int(index))
#endif

// Declares a table of structs, and the function that reads a row. Unused fields cost nothing.
#define TABLE(Row, table, row_at) CELLS(table); Row row_at(uint row) { return READ_##Row(table, row); }

// The same for a table of words.
#define WORDS(table, word_at) CELLS(table); uint word_at(uint index) { \
    uvec4 cell = CELL(table, index >> 2); \
    uvec2 pair = (index & 2u) == 0u ? cell.xy : cell.zw; \
    return (index & 1u) == 0u ? pair.x : pair.y; \
}
