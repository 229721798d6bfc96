// Lists each class's runs: its neighbouring tiles in one row. An invocation looks at one tile, and lists the runs that start there.
#include "include/view.glsl"
#include "tiles/tiles.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

WORDS(tile_classes, class_word)
// An indirect draw command for each class, and then room for each one's runs. A run is two corners in clip space.
buffer RunBlock { uvec4 runs[]; };

uvec2 count = tile_count(view.size);

// A tile is lit by one shader: the simplest that can light all of it.
uint classes_at(int x) {
    uint word = uint(x) < count.x ? class_word(gl_GlobalInvocationID.y * count.x + uint(x)) : 0u;
    vec2 corner = vec2(x, gl_GlobalInvocationID.y) * CLASS_TILE_SIZE;
    bool is_shadowed = all(lessThan(vec4(corner, params.shadow_rect.xy), vec4(params.shadow_rect.zw, corner + CLASS_TILE_SIZE)));
    return word & (TILE_EDGES | (has_flag(word, TILE_TOON) ? TILE_TOON : is_shadowed ? TILE_SHADOWED : TILE_UNSHADOWED));
}

void main() {
    uvec2 tile = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(tile, count))) return;
    uint starting = classes_at(int(tile.x)) & ~classes_at(int(tile.x) - 1);
    for (uint list = 0u; list < TILE_CLASS_COUNT; list++) {
        uint first_run = TILE_CLASS_COUNT + list * ((count.x + 1u) / 2u * count.y);
        if (tile == uvec2(0u)) {
            runs[list].y = 1u;
            runs[list].z = 6u * first_run;
        }
        if (!has_flag(starting, 1u << list)) continue;
        int end = int(tile.x) + 1;
        while (has_flag(classes_at(end), 1u << list)) end++;
        vec4 corners = min(vec4(tile, end, tile.y + 1u) * CLASS_TILE_SIZE / view.size.xyxy, 1.0);
        runs[first_run + atomicAdd(runs[list].x, 6u) / 6u] = floatBitsToUint(2.0 * corners - 1.0);
    }
}
