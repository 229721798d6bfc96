// Writes opaque surfaces into the G-buffer.
#include "include/gbuffer.glsl"
#include "transparency/glass_layers.glsl"
#include "material/material.glsl"
#include "geometry/alpha_test.glsl"

layout(location = 0) out uvec2 out_geometry;
// Each optional image takes the next location.
#ifdef ALBEDO_IMAGE
layout(location = 1) out vec4 out_albedo;
#endif
#if defined(SHADE_IMAGE)
layout(location = 2) out vec4 out_shade;
#define AFTER_COLORS 3
#elif defined(ALBEDO_IMAGE)
#define AFTER_COLORS 2
#else
#define AFTER_COLORS 1
#endif
#ifdef INK_MASK_IMAGE
layout(location = AFTER_COLORS) out uint out_ink_mask;
#define AFTER_INK_MASK (AFTER_COLORS + 1)
#else
#define AFTER_INK_MASK AFTER_COLORS
#endif
#ifdef OBJECT_IMAGE
layout(location = AFTER_INK_MASK) out uint out_object;
#define AFTER_OBJECT (AFTER_INK_MASK + 1)
#else
#define AFTER_OBJECT AFTER_INK_MASK
#endif
#ifdef EMISSION_IMAGE
layout(location = AFTER_OBJECT) out vec4 out_emission;
#define AFTER_EMISSION (AFTER_OBJECT + 1)
#else
#define AFTER_EMISSION AFTER_OBJECT
#endif
#ifdef RIM_IMAGE
layout(location = AFTER_EMISSION) out vec4 out_rim;
#define AFTER_RIM (AFTER_EMISSION + 1)
#else
#define AFTER_RIM AFTER_EMISSION
#endif
#ifdef REST_IMAGE
layout(location = AFTER_RIM) out vec4 out_rest;
#endif

#if defined(HULL) && defined(WIDENED_HULLS)
#include "hulls/thin_hulls.glsl"
layout(location = 14) in vec2 v_hull_offset;
#endif

#if defined(INKED_CUTOUTS) && defined(CUTOUT) && defined(BASE_MAP) && !defined(HULL) && !defined(GLASS)
#define MEASURES_CUTOUTS
#include "cutouts/measure_cutouts.glsl"
#endif

void main() {
    float coverage;
    Surface surface = material_surface(coverage);
    vec3 ink_mask = vec3(1.0);
#ifdef OUTLINE_MAP
    ink_mask.x = saturate(texture(outline_map, map_uv(MAP_OUTLINE, animate_uvs(v_uvs))).r);
#endif
#ifdef MEASURES_CUTOUTS
    ink_mask.yz = measure_cutout(surface);
#endif
#ifdef CUTOUT
    if (!passes_alpha_test(surface.material, coverage)) discard;
#endif
#ifdef PEELED
    if (is_peeled()) discard;
#endif
#ifdef ALBEDO_IMAGE
    out_albedo = vec4(surface.color, surface.pop);
#endif
#ifdef SHADE_IMAGE
    out_shade = has_flag(surface.flags, SURFACE_PBR) ? vec4(vec3(surface.metallic), surface.roughness) : vec4(surface.shade, surface.shift);
#endif
    out_geometry = uvec2(pack_normal(surface.normal), pack_material(surface.material, surface.flags));
#if defined(HULL) && defined(WIDENED_HULLS)
    out_geometry.x = pack_hull(out_geometry.x, v_hull_offset);
    if (hull_width(out_geometry) == 0.0) discard;
#endif
#ifdef INK_MASK_IMAGE
    uvec3 shares = uvec3(ink_mask * vec3(255.0, 15.0, 15.0) + 0.5);
    out_ink_mask = shares.x | shares.y << 8 | shares.z << 12;
#endif
#ifdef OBJECT_IMAGE
    out_object = v_ids.x;
#endif
#ifdef EMISSION_IMAGE
    out_emission = vec4(surface.emission, 0.0);
#endif
#ifdef RIM_IMAGE
    out_rim = surface.rim;
#endif
#ifdef REST_IMAGE
    out_rest = v_rest_position;
#endif
}
