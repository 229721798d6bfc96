// Follows each crack to the ends of its straight run. A staircase's steps tell where the true
// edge crosses, and so where it lies in between.
#include "include/edges.glsl"

layout(binding = 17) uniform usampler2D cracks;

layout(location = 0) out uint out_seed;

const int LONGEST = 16;

struct End {
    // From this pixel's centre.
    float distance;
    // Half a pixel to the side on which the run goes on, or zero at a corner or out of reach.
    float height;
};

bool cracked(ivec2 pixel, uint bit) {
    return has(bits_at(cracks, pixel), bit);
}

End find_end(ivec2 pixel, ivec2 along, uint bit) {
    int steps = 1;
    while (steps <= LONGEST && cracked(pixel + along * steps, bit)) steps++;
    ivec2 past = pixel + along * steps, across = abs(along.yx);
    float height = 0.5 * (float(cracked(past + across, bit)) - float(cracked(past - across, bit)));
    return End(float(steps) - 0.5, steps > LONGEST ? 0.0 : height);
}

// Gives the seed, and in `rank` how well this crack stands for the pixel.
uint trace(ivec2 pixel, uint bits, bool right, out float rank) {
    rank = 0.0;
    if (!has(bits, CRACK)) return 0u;
    ivec2 along = right ? ivec2(0, 1) : ivec2(1, 0);
    uint bit = right ? CRACK << RIGHT_SHIFT : CRACK;
    End back = find_end(pixel, -along, bit), ahead = find_end(pixel, along, bit);
    float run = back.distance + ahead.distance;
    // The riser of a step: the runs before and after it describe the edge.
    if (run == 1.0 && (back.height == 0.0 || ahead.height == 0.0)) return 0u;

    float ramp = max(back.distance, ahead.distance) > LONGEST ? LONGEST : run / 2.0;
    float offset = back.height * max(1.0 - back.distance / ramp, 0.0) + ahead.height * max(1.0 - ahead.distance / ramp, 0.0);
    float nearer_ahead = 0.5 + 0.5 * sign(back.distance - ahead.distance);
    rank = run + (has(bits, CRACK_INKED) ? 4.0 * LONGEST : 0.0);
    return pack_seed(bits | (right ? SEED_RIGHT : 0u), offset, mix(-back.height, ahead.height, nearer_ahead) / ramp);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint bits = texelFetch(cracks, pixel, 0).x;
    if (bits == 0u) discard;
    float rank_below, rank_right;
    uint below = trace(pixel, bits & ((1u << RIGHT_SHIFT) - 1u), false, rank_below);
    uint right = trace(pixel, bits >> RIGHT_SHIFT, true, rank_right);
    out_seed = rank_right > rank_below ? right : below;
}
