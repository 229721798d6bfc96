// For passes that find cracks.
#include "include/edges.glsl"

layout(binding = 16) buffer TileBlock { uint edge_tiles[]; };

layout(location = 0) out uint out_cracks;

void write_cracks(uint below, uint right) {
    out_cracks = below | right << RIGHT_SHIFT;
    if (out_cracks == 0u) return;
    uvec2 tile = uvec2(gl_FragCoord.xy) / EDGE_TILE_SIZE, within = uvec2(gl_FragCoord.xy) % EDGE_TILE_SIZE;
    uint word = 2u * (tile.y * edge_tile_count().x + tile.x), marks = 1u << within.x | 1u << EDGE_TILE_SIZE + within.y;
    atomicOr(edge_tiles[word], marks);
    if (has(below | right, CRACK_INKED)) atomicOr(edge_tiles[word + 1u], marks);
}
