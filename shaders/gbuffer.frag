// Writes opaque surfaces into the G-buffer.
#include "include/gbuffer.glsl"
#include "include/material.glsl"

layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_shade;
layout(location = 2) out uvec2 out_geometry;
#ifdef OBJECT_IMAGE
layout(location = 3) out uint out_object;
#define EMISSION_LOCATION 4
#else
#define EMISSION_LOCATION 3
#endif
#ifdef EMISSION_IMAGE
layout(location = EMISSION_LOCATION) out vec4 out_emission;
#endif

void main() {
    float coverage;
    Surface surface = material_surface(coverage);
#ifdef CUTOUT
    if (coverage < SOLID) discard;
#endif
    out_albedo = vec4(surface.color, surface.pop);
    out_shade = vec4(has(surface.flags, SURFACE_PBR) ? vec3(surface.metallic) : surface.shade, surface.roughness);
    out_geometry = uvec2(pack_normal(surface.normal), pack_material(surface.material, surface.flags));
#ifdef OBJECT_IMAGE
    out_object = v_ids.x;
#endif
#ifdef EMISSION_IMAGE
    out_emission = vec4(surface.emission, 0.0);
#endif
}
