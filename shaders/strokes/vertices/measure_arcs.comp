// Each vertex's length, whole and where its line shows, for the prefix sum that gives arc lengths.
#include "strokes/chains.glsl"

layout(local_size_x = 64) in;

TABLE(StrokeVertex, vertices, vertex_at)
writeonly buffer LengthBlock { uvec4 lengths[]; };

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= crack_count()) return;
    uint both = vertex_at(index).lengths;
    lengths[index] = uvec4(both & 0xffffu, both >> 16, 0u, 0u);
}
