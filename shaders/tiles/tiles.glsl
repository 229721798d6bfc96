// Tile classes, which let a pass draw only where it has work. A tile has a word, with a bit for each class that it is in.
// tiles/list_runs.comp joins the neighbouring tiles of a class into runs, and each run is drawn as one quad.
#include "include/common.glsl"

const uint TILE_TOON = 1u << 0;
const uint TILE_SHADOWED = 1u << 1;
const uint TILE_EDGES = 1u << 2;
const uint TILE_UNSHADOWED = 1u << 3;
const uint TILE_CLASS_COUNT = 4u;

uvec2 tile_count(vec2 size) {
    return (uvec2(size) + CLASS_TILE_SIZE - 1u) / CLASS_TILE_SIZE;
}
