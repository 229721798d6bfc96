// Gives each half-edge its successor. Every crack at a corner pairs the cracks there alike, so links are mutual.
#include "include/gbuffer_images.glsl"
#include "strokes/chains.glsl"
#include "strokes/cracks.glsl"

layout(local_size_x = 64) in;

WORDS(crack_list, listed_crack)
writeonly buffer LinkBlock { uvec4 new_links[]; };

// A corner's arms go right, down, left and up.
Crack arm_of(ivec2 corner, int arm) {
    return Crack(corner - ivec2(arm != 0, arm != 1), (arm & 1) == 1);
}

// The arm that goes on from this one, or -1. Where lines meet, the one in front goes on and the other ends.
int partner(ivec2 corner, int own) {
    vec4 present, strength, apart, depths;
    for (int arm = 0; arm < 4; arm++) {
        Crack crack = arm_of(corner, arm);
        uint bits = bits_of(crack);
        present[arm] = float(has_flag(bits, CRACK_INKED));
        strength[arm] = float(width_of(bits) > 0.0);
        apart[arm] = float(has_flag(bits, CRACK_APART));
        depths[arm] = depth_at(seed_owner(bits, crack.pixel));
    }
    if (present * apart == vec4(1.0)) {
        // Two pixels of a thin strand touch at this corner, and must stay joined.
        vec4 around = GATHER4(depth_image, corner);
        return min(around.y, around.w) > min(around.x, around.z) ? 3 - own : own ^ 1;
    }
    vec4 near = depths * present, far = mix(vec4(1.0), depths, bvec4(present));
    float nearest = max(max3(near.xyz), near.w), furthest = -max(max3(-far.xyz), -far.w);
    vec4 nearness = saturate((depths - furthest) / max(nearest - furthest, 1e-30));
    float best = -1.0;
    ivec2 pair = ivec2(-1);
    for (int first = 0; first < 3; first++) {
        for (int second = first + 1; second < 4; second++) {
            float score = 4.0 * (strength[first] + strength[second]) + (second - first == 2 ? 0.2 : 0.0)
                + apart[first] * apart[second] * (2.0 + min(nearness[first], nearness[second]));
            if (present[first] * present[second] > 0.0 && score > best) {
                best = score;
                pair = ivec2(first, second);
            }
        }
    }
    if (own == pair.x || own == pair.y) return pair.x + pair.y - own;
    return present == vec4(1.0) ? 6 - pair.x - pair.y - own : -1;
}

// `corner` is where the half-edge arrives, by `arm`.
uvec4 link(uint half_edge, ivec2 corner, int arm) {
    int next_arm = partner(corner, arm);
    uint next = next_arm < 0 ? NO_CRACK : number_of(arm_of(corner, next_arm));
    if (next >= crack_count()) return uvec4(half_edge, half_edge, 0u, half_edge);
    next = 2u * next + uint(next_arm >> 1);
    return uvec4(next, half_edge | MIDWAY, 0u, next);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= crack_count()) return;
    Crack crack = unpack_crack(listed_crack(index));
    int axis = int(crack.is_right);
    new_links[2u * index] = link(2u * index, crack.pixel + 1, axis + 2);
    new_links[2u * index + 1u] = link(2u * index + 1u, crack.pixel + ivec2(axis, 1 - axis), axis);
}
