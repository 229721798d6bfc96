// Lists the inked cracks by their numbers, as far as there is room, and counts them for the later passes.
#include "strokes/cracks.glsl"

layout(local_size_x = 64) in;

writeonly buffer ListBlock { uint listed[]; };
writeonly buffer CountBlock { uvec4 new_counts[]; };

void main() {
    int block = int(gl_GlobalInvocationID.x + gl_GlobalInvocationID.y * params.row);
    if (block >= params.block_count) return;
    uint number = CELL(block_starts, block).x;
    uvec4 own = CELL(blocks, block);
    if (block == params.block_count - 1) {
        uint wanted = number + own.x, count = min(wanted, params.capacity);
        new_counts[0] = uvec4(count / gl_WorkGroupSize.x + 1u, 1u, 1u, count);
        new_counts[1] = uvec4(6u * count, 1u, 0u, 0u);
        new_counts[2] = uvec4(wanted);
    }
    uvec2 masks = own.zw;
    ivec2 corner = block_corner(block);
    while (masks != uvec2(0u) && number < params.capacity) {
        bool is_right = masks.x == 0u;
        int bit = findLSB(is_right ? masks.y : masks.x);
        listed[number++] = pack_crack(Crack(corner + ivec2(bit & 7, bit >> 3), is_right));
        masks &= masks - uvec2(!is_right, is_right);
    }
}
