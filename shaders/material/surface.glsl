// A point to be lit, whether it comes from the G-buffer or straight from a triangle.
#include "include/common.glsl"

// A field at a time. The row is long, and a driver is slow to drop the unused parts of it.
CELLS(materials);
#define MATERIAL(row, field) READ_MaterialRow_##field(CELL, materials, row)

// From here up a texel of a blended material counts as opaque, and goes through the G-buffer.
// Paint programs often leave 254 of 255 where opaque was meant.
const float OPAQUE_ALPHA = 0.994;
// Even clear glass casts a shadow, because it refracts light aside.
const float GLASS_SHADOW_TRANSMITTANCE = 0.55;

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 color;
    vec3 shade;
    vec3 emission;
    // The rim light with the matcap; and in alpha, how much the light that arrives multiplies them.
    vec4 rim;
    float pop;
    // The shift map's value.
    float shift;
#if defined(FACE_MAP) || defined(FACE_SHADOW_MAP)
    // The face map for a light on its left and on its right, and their change across a pixel.
    vec2 face;
    vec2 face_step;
#endif
#ifdef FACE_SPACE
    vec3 face_position;
#endif
#ifdef FACE_SHADOW_MAP
    // A pixel's size in face space.
    float face_pixel;
    // 0 in the shadow of the fringe.
    float fringe_light;
    // 1 on the white of an eye, or on its highlight.
    float eye_white;
#endif
#ifdef RIM_REPLACES
    // How much of the surface the rim paints over.
    float rim_coverage;
#endif
#ifdef CHARACTERS
    // For one light: how far towards it an occluder must be to count, and the radius over which its shadow is rounded.
    float shadow_clearance;
    float shadow_rounding;
#endif
#ifdef FORWARD
    // Where lamps and the camera are seen from. A facet has one such point.
    vec3 lit_point;
    // The origin of the surface's object.
    vec3 origin;
    float tone_mask;
    // The darkness from which the pattern covers this pixel, and over what range of it.
    vec2 pattern;
#endif
#ifdef TRACING
    // Back along the ray.
    vec3 to_camera;
#endif
#ifdef SHADE_EDITS
    // What they add to the shift, and its change to the next pixel in x and in y.
    vec3 edit;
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

#ifdef FORWARD
#define LIT_POINT(surface) surface.lit_point
#else
#define LIT_POINT(surface) surface.position
#endif

// Takes derivatives. The cutoff is above the G-buffer's rounding.
#define IS_CURVED(normal) (max3(fwidth(normal)) > 1.5e-4)

Toon toon_of(Surface surface) {
    Toon toon = MATERIAL(surface.material, toon);
#ifdef SHIFT_MAPS
    toon.shift += toon.shift_strength * surface.shift;
#endif
    return toon;
}

// How much of the pixel a surface covers, given the alpha of its texture and vertices.
float coverage_of(uint material, float alpha) {
    uint flags = MATERIAL(material, flags);
    if (has_flag(flags, SURFACE_MASKED)) {
        alpha = step(MATERIAL(material, alpha_cutoff), alpha);
    } else {
        alpha = has_flag(flags, SURFACE_BLENDED) ? alpha * MATERIAL(material, alpha_scale) : 1.0;
    }
    return saturate(alpha) * MATERIAL(material, opacity);
}

// A darker, more saturated version of a colour. Greys have no hue to deepen, so they turn cool.
vec3 painted_shade(vec3 color) {
    vec3 hue = color / max(max3(color), 1e-6);
    float greyness = smoothstep(0.7, 1.0, min(hue.r, min(hue.g, hue.b)));
    return color * sqrt(hue) * mix(vec3(0.50, 0.44, 0.52), vec3(0.42, 0.42, 0.60), greyness);
}

// The shade of a texel whose material gives it none. `multiplier` is the material's `auto_shade`, if its flags say so.
vec3 derived_shade(vec3 color, uint flags, vec3 multiplier) {
    vec3 hue = color / max(max3(color), 1e-6);
    // A cool multiplier would turn a warm colour grey, so there its channels are sorted from red down to blue.
    vec3 warm = vec3(max3(multiplier), multiplier.g, min(multiplier.r, multiplier.b));
    // A colour that is dark or saturated already takes less of it, or tanned skin would look burnt.
    warm = mix(warm, vec3(luminance(warm)), saturate(1.3 - max3(color) - 0.3 * hue.b));
    vec3 chosen = color * sqrt(sqrt(hue)) * mix(multiplier, warm, saturate(4.0 * (hue.r - hue.b)));
    return has_flag(flags, SURFACE_AUTO_SHADE) ? chosen : painted_shade(color);
}

// What the G-buffer's shade image would hold for a colour, where nothing else varies the material's shade.
vec4 plain_shade(uint material, vec3 color) {
    vec4 given = MATERIAL(material, shade_and_roughness);
    uint flags = MATERIAL(material, flags);
    bool is_given = has_flag(flags, SURFACE_OWN_SHADE | SURFACE_PBR);
    return is_given ? given : vec4(derived_shade(color, flags, given.rgb), given.a);
}
