// One round of pointer jumping. Each half-edge comes nearer to knowing its chain's end, or the least half-edge of its loop.
#include "strokes/chains.glsl"

layout(local_size_x = 64) in;

CELLS(links);
writeonly buffer LinkBlock { uvec4 new_links[]; };

void jump(uint half_edge) {
    uvec4 own = CELL(links, half_edge);
    for (uint hop = 1u; hop < JUMP_RADIX; hop++) {
        uvec4 ahead = CELL(links, own.x);
        own.xyz = ahead.y < own.y ? uvec3(ahead.xy, hop * params.span + ahead.z) : uvec3(ahead.x, own.yz);
    }
    new_links[half_edge] = own;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= crack_count()) return;
    jump(2u * index);
    jump(2u * index + 1u);
}
