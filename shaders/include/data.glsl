// How shaders read tables and uniforms. A GPU reads plain buffers.
//
// Here the software driver disagrees. lavapipe reads a storage buffer one lane at a time, as its
// fragment shaders do a uniform. So it gets texel buffers, which are ten times as fast there, and
// the passes that define RELAY get their uniforms from the vertex shader. No result changes.

// A table is an array of cells, which are four words each.
#ifdef READS_BY_LANE
#define CELLS(table) uniform usamplerBuffer table
#define CELL(table, index) texelFetch(table, int(index))
#else
#define CELLS(table) readonly buffer table##_block { uvec4 table[]; }
#define CELL(table, index) table[index]
#endif

// Declares a table of structs, and the function that reads a row. Unused fields cost nothing.
#define TABLE(Row, table, row_at) CELLS(table); Row row_at(uint row) { return READ_##Row##_(CELL, table, row); }

// The same for a table of words.
#define WORDS(table, word_at) CELLS(table); uint word_at(uint index) { \
    uvec4 cell = CELL(table, index >> 2); \
    uvec2 pair = (index & 2u) == 0u ? cell.xy : cell.zw; \
    return (index & 1u) == 0u ? pair.x : pair.y; \
}

// Declares one struct as a uniform. fullscreen.vert relays its cells, from a location on.
#if defined(READS_BY_LANE) && defined(RELAY)
#define RELAYED_CELL(cells, index) cells[index]
#define UNIFORM(Row, name, bound_at, relayed_at) \
    layout(location = relayed_at) flat in uvec4 name##_cells[CELLS_IN_##Row]; \
    Row name = READ_##Row##_(RELAYED_CELL, name##_cells, 0u);
#else
#define UNIFORM(Row, name, bound_at, relayed_at) layout(binding = bound_at) uniform name##_block { Row name; };
#endif
