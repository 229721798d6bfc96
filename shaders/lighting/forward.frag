// The forward path: lights a surface with the same functions as one in the G-buffer.
#include "material/pattern.glsl"
#include "include/lighting.glsl"
#include "transparency/glass.glsl"
#include "lighting/reflection.glsl"
#include "transparency/blending.glsl"

#ifndef BLENDING
layout(location = 0) out vec4 out_color;
#endif
#ifdef COVERAGE_IMAGE
layout(location = PEEL_COUNT + 1) out vec4 out_coverage;
#endif

uint stored_material() {
    return unpack_material(geometry_at(ivec2(gl_FragCoord.xy)).y);
}

#ifdef FILE_ORDER
// Whether an opaque surface that comes later in the same file coincides with this fragment.
bool is_overdrawn(uint material) {
    uint stored = stored_material();
    return compare_depth(gl_FragCoord.z, depth_at(ivec2(gl_FragCoord.xy))) == 0
        && MATERIAL(stored, file_group) == MATERIAL(material, file_group)
        && MATERIAL(stored, file_rank) > MATERIAL(material, file_rank);
}
#endif

void main() {
    float coverage;
    Surface surface = material_surface(coverage);
    surface.position_step = mat2x3(dFdx(surface.position), dFdy(surface.position));
    surface.normal_step = mat2x3(dFdx(surface.normal), dFdy(surface.normal));
    surface.is_curved = IS_CURVED(surface.normal);
    surface.lit_point = surface.position;
    surface.origin = v_origin;
#ifdef FACETED
    surface.lit_point = v_corner;
    surface.is_curved = false;
#endif
#ifdef FACE_SHADOW_MAP
    read_face(surface);
#endif
#ifdef PATTERN_MAP
    surface.pattern = pattern_at(surface.material);
#endif
#ifdef REFLECTING
    reflect_surroundings(surface);
#endif

#if defined(REFRACTING)
    vec4 transmitted = refract_background(surface, coverage);
    if (coverage <= 0.0 || is_peeled()) discard;
    vec3 light = shade_glass(surface, transmitted.rgb);
    out_color = vec4(light, max(transmitted.a, saturate(max3(light))));
#elif defined(THROUGH)
    float behind = distance_at(gl_FragCoord.z) - distance_at(depth_at(ivec2(gl_FragCoord.xy)));
    bool is_veiled = has_flag(MATERIAL(stored_material(), flags), SURFACE_VEIL);
    if (!is_veiled || behind <= 0.0 || behind > MATERIAL(surface.material, show_through_depth)) discard;
    out_color = vec4(shade_surface(surface), 1.0) * coverage * MATERIAL(surface.material, show_through);
#elif defined(OPAQUE)
    // Where surfaces coincide, only the one that the G-buffer holds is lit.
    if (!is_in_gbuffer(coverage) || stored_material() != surface.material) discard;
    out_color = vec4(shade_surface(surface), 1.0);
#else
    if (coverage <= 0.0 || is_in_gbuffer(coverage)) discard;
#ifdef FILE_ORDER
    if (is_overdrawn(surface.material)) discard;
#endif
    blend(vec4(shade_surface(surface), 1.0) * coverage, gl_FragCoord.z, MATERIAL(surface.material, file_group));
#ifdef COVERAGE_IMAGE
    out_coverage = vec4(coverage);
#endif
#endif
}
