// Lists each class's runs: its neighbouring tiles in a row. An invocation looks at one place, and lists the runs that start there.
//
// Pixels along a quad's diagonal are shaded by both triangles, so low quads waste work. The columns that a class
// fills in a band of several rows therefore make runs of their own. The dispatch has the rows first, and then the bands.
#include "include/view.glsl"
#include "tiles/tiles.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

WORDS(tile_classes, class_word)
// An indirect draw command for each class, and then room for each one's runs. A run is two corners in clip space.
buffer RunBlock { uvec4 runs[]; };

uvec2 count = tile_count(view.size);
uint line = gl_GlobalInvocationID.y, line_count = count.y + (count.y + CLASS_BAND_ROWS - 1u) / CLASS_BAND_ROWS;
bool is_band = line >= count.y;
uint first_row = is_band ? (line - count.y) * CLASS_BAND_ROWS : line;

// A tile is lit by one shader: the simplest that can light all of it.
uint tile_at(int x, uint row) {
    uint word = uint(x) < count.x ? class_word(min(row, count.y - 1u) * count.x + uint(x)) : 0u;
    return word & (TILE_EDGES | (has_flag(word, TILE_TOON) ? TILE_TOON : has_flag(word, TILE_SHADOWED) ? TILE_SHADOWED : TILE_UNSHADOWED));
}

// The classes that this row or band lists in a column.
uint classes_at(int x) {
    uint in_band = ~0u, own = 0u;
    for (uint offset = 0u; offset < CLASS_BAND_ROWS; offset++) {
        uint row = first_row / CLASS_BAND_ROWS * CLASS_BAND_ROWS + offset, classes = tile_at(x, row);
        in_band &= classes;
        own = row == first_row ? classes : own;
    }
    return is_band ? in_band : own & ~in_band;
}

void main() {
    int x = int(gl_GlobalInvocationID.x);
    if (x >= count.x || line >= line_count) return;
    uint starting = classes_at(x) & ~classes_at(x - 1), capacity = (count.x + 1u) / 2u * line_count;
    if (x == 0 && line == 0u) {
        for (uint list = 0u; list < TILE_CLASS_COUNT; list++) {
            runs[list].y = 1u;
            runs[list].z = 6u * (TILE_CLASS_COUNT + list * capacity);
        }
    }
    while (starting != 0u) {
        int list = findLSB(starting), end = x + 1;
        starting &= starting - 1u;
        while (has_flag(classes_at(end), 1u << list)) end++;
        vec4 corners = vec4(x, first_row, end, first_row + (is_band ? CLASS_BAND_ROWS : 1u)) * CLASS_TILE_SIZE / view.size.xyxy;
        runs[TILE_CLASS_COUNT + list * capacity + atomicAdd(runs[list].x, 6u) / 6u] = floatBitsToUint(2.0 * min(corners, 1.0) - 1.0);
    }
}
