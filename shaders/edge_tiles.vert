// One quad for each tile that has an edge within `params.reach` pixels. Most of a picture has none.
#include "include/edges.glsl"

layout(binding = 16) readonly buffer TileBlock { uint edge_tiles[]; };

void main() {
    ivec2 count = ivec2(edge_tile_count());
    ivec2 tile = ivec2(gl_VertexIndex / 6 % count.x, gl_VertexIndex / 6 / count.x);
    int size = int(EDGE_TILE_SIZE), spread = (params.reach + size - 1) / size;
    ivec2 first = max(tile - spread, 0), last = min(tile + spread, count - 1);
    uint marked = 0u;
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) marked |= edge_tiles[y * count.x + x];
    }
    // An unmarked tile shrinks to a point.
    vec2 corner = vec2(tile) + quad_corner(gl_VertexIndex) * float(marked);
    gl_Position = pixel_to_clip(min(corner * size, view.size), 0.0);
}
