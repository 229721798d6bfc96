// Noise that needs no texture, and is the same on every device.
#include "include/common.glsl"

// Three numbers from 0 to 1.
vec3 hash3(ivec3 cell) {
    uvec3 bits = uvec3(cell) * 0x9e3779b1u;
    uint mixed = (bits.x ^ bits.x >> 15) * 0x85ebca6bu + (bits.y ^ bits.y >> 13) * 0xc2b2ae35u + bits.z;
    mixed = (mixed ^ mixed >> 16) * 0x7feb352du;
    mixed = (mixed ^ mixed >> 15) * 0x846ca68bu;
    return vec3(ivec3(uvec3(mixed) >> uvec3(2, 12, 22) & 1023u)) / 1023.0;
}

// Three fields from 0 to 1 that change smoothly, about once in each unit.
vec3 smooth_noise(vec2 point, int seed) {
    ivec3 cell = ivec3(floor(point), seed);
    vec2 share = smoothstep(0.0, 1.0, fract(point));
    vec3 upper = mix(hash3(cell), hash3(cell + ivec3(1, 0, 0)), share.x);
    return mix(upper, mix(hash3(cell + ivec3(0, 1, 0)), hash3(cell + ivec3(1, 1, 0)), share.x), share.y);
}
