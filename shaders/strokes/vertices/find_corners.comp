// Measures how sharply a chain turns at each vertex. The cell holds the vertex's position and weight too, for the smoothing.
#include "strokes/chains.glsl"

layout(local_size_x = 64) in;

TABLE(CrackSample, samples, sample_at)
writeonly buffer TurnBlock { vec4 new_turns[]; };

// The taps to each side of a corner. The outer three are averaged, to even out the stairs.
const int ARM = 6;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= crack_count()) return;
    CrackSample own = sample_at(index);
    Chain chain = unpack_chain(own.chain);
    int rank = int(index) - chain.first, stride = tap_stride();
    vec2 back = vec2(0.0), ahead = back;
    for (int tap = ARM - 2; tap <= ARM; tap++) {
        back += own.position - sample_at(vertex_of(chain, rank - tap * stride)).position;
        ahead += sample_at(vertex_of(chain, rank + tap * stride)).position - own.position;
    }
    float room = saturate(float(room_around(chain, rank)) / ((ARM - 2) * stride));
    new_turns[index] = vec4(own.position, own.weight, angle_between(back, ahead) * room);
}
