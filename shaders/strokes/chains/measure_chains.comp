// Puts each chain's length at its head, so that a prefix sum gives the chain its place.
#include "strokes/chains.glsl"
#include "strokes/ranks.glsl"

layout(local_size_x = 64) in;

writeonly buffer LengthBlock { uvec4 lengths[]; };

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= crack_count()) return;
    Rank rank = rank_of(index);
    lengths[index] = uvec4(rank.head == index ? rank.count : 0u);
}
