// The G-buffer's layout:
//   albedo    colour, and the pop amount in alpha; only in frames with a texture, a hook or vertex colours
//   shade     the shade tone, and the shift map in alpha; for pbr, metalness in red and roughness in alpha
//             only in frames where those do not follow from the colour and the material
//   geometry  x: the normal, y: the material's row above eight bits of flags; zero for background
//   ink mask  shares of its width that a line keeps: eight bits by the outline texture, then four for each result of
//             cutouts/measure_cutouts.glsl; only in frames with such a texture or an inked cut-out
//   object    the node's row; only in frames that use it
//   emission  only in frames with an emission texture; otherwise the material's holds
//   rim       only in frames with a rim or a matcap
//   rest      the position in the mesh at rest, and its units in a metre; only in frames with a brush that needs them
#include "include/common.glsl"

// The second word of the geometry where an offscreen layer holds one of the picture's own surfaces.
// No material has these flags alone.
const uint OCCLUDER = SURFACE_UNSHADOWED;

vec2 signs(vec2 v) {
    return mix(vec2(-1.0), vec2(1.0), greaterThanEqual(v, vec2(0.0)));
}

// Octahedral, 16 bits an axis.
uint pack_normal(vec3 normal) {
    vec2 folded = normal.xy / max(dot(abs(normal), vec3(1.0)), 1e-30);
    return packSnorm2x16(normal.z >= 0.0 ? folded : (1.0 - abs(folded.yx)) * signs(folded));
}

vec3 unpack_normal(uint bits) {
    vec2 folded = vec2(ivec2(bits << 16, bits) >> 16) * (1.0 / 32767.0);
    float z = 1.0 - abs(folded.x) - abs(folded.y);
    return safe_normalize(vec3(folded - signs(folded) * max(-z, 0.0), z));
}

uint pack_material(uint material, uint flags) {
    return material << 8 | flags & 0xffu;
}

uint unpack_material(uint bits) {
    return bits >> 8;
}
