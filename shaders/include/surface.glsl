// A point to be lit, whether it comes from the G-buffer or straight from a triangle.
#include "include/common.glsl"

layout(binding = 1) TABLE(Material, materials, material_at)

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 color;
    vec3 shade;
    vec3 emission;
    // With the matcap; and in alpha, how much the light that arrives multiplies them.
    vec4 rim;
    float pop;
    // The shift map's value.
    float shift;
#ifdef FACE_MAP
    // The face map for a light on its left and on its right, and their change across a pixel.
    vec2 face;
    vec2 face_step;
#endif
    float metallic;
    float roughness;
    uint material;
    // SURFACE_TOON and the rest.
    uint flags;
    // How position and normal change to the next pixel in x and in y. Zero without SMOOTH.
    mat2x3 position_step;
    mat2x3 normal_step;
    bool is_curved;
};

// Takes derivatives. The cutoff is above the G-buffer's rounding.
#define IS_CURVED(normal) (greatest(fwidth(normal)) > 1.5e-4)

Toon toon_of(Surface surface) {
    Toon toon = material_at(surface.material).toon;
#ifdef SHIFT_MAPS
    toon.shift += toon.shift_strength * surface.shift;
#endif
    return toon;
}
