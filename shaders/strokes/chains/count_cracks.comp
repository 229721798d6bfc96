// Finds each block's inked cracks.
#include "strokes/cracks.glsl"

layout(local_size_x = 64) in;

writeonly buffer FoundBlock { uvec4 found[]; };

void main() {
    int block = int(gl_GlobalInvocationID.x + gl_GlobalInvocationID.y * params.row);
    if (block >= params.block_count) return;
    ivec2 first = block_corner(block), size = min(ivec2(view.size) - first, BLOCK);
    uvec2 masks = uvec2(0u);
    for (int y = 0; y < BLOCK.y; y += 2) {
        for (int x = 0; x < BLOCK.x; x += 2) {
            uvec4 four = GATHER4(cracks, first + ivec2(x, y) + 1), places = uvec4(BLOCK.x, BLOCK.x + 1, 1, 0) + y * BLOCK.x + x;
            uvec4 below = min(four & CRACK_INKED, 1u) << places, right = min(four & CRACK_INKED << RIGHT_SHIFT, 1u) << places;
            masks |= uvec2(below.x | below.y | below.z | below.w, right.x | right.y | right.z | right.w);
        }
    }
    masks &= ((1u << size.x) - 1u) * 0x01010101u >> BLOCK.x * (BLOCK.y - size.y);
    found[block] = uvec4(bitCount(masks.x) + bitCount(masks.y), 0u, masks);
}
