// A hit as a Surface, for the same lighting as any other.
#include "material/hue_shift.glsl"
#include "include/lighting.glsl"

// Its normal is on the ray's side.
Surface surface_at(Hit hit, vec3 origin, vec3 direction, out float coverage) {
    uint material = hit.record.z;
    mat3x4 rows = world_to_object(hit.instance);
    vec4 tint = tint_at(hit), own = MATERIAL(material, color_and_pop), given = MATERIAL(material, shade_and_roughness);
    coverage = coverage_at(hit, tint.a);

    Surface surface;
    surface.material = material;
    surface.flags = MATERIAL(material, flags);
    surface.position = surface.lit_point = origin + direction * hit.distance;
    surface.origin = -(vec3(rows[0].w, rows[1].w, rows[2].w) * inverse(mat3(rows)));
    surface.to_camera = -direction;
    surface.normal = safe_normalize(mat3(rows) * interpolate_attribute(hit, 0u).xyz) * (hit.is_front ? 1.0 : -1.0);
    surface.is_curved = floats_at(hit.vertices.x) != floats_at(hit.vertices.y) || floats_at(hit.vertices.x) != floats_at(hit.vertices.z);
    surface.position_step = surface.normal_step = mat2x3(0.0);
    surface.color = own.rgb * tint.rgb;
    surface.shade = has_flag(surface.flags, SURFACE_OWN_SHADE) ? given.rgb * tint.rgb : painted_shade(surface.color);
    vec4 shade_texel = atlas_sample(hit, ATLAS_SHADE, vec4(-1.0));
    surface.shade = shade_texel.a < 0.0 ? surface.shade : given.rgb * shade_texel.rgb;
#ifdef HUE_SHIFT
    shift_hue(surface, atlas_mask(hit, ATLAS_HUE), has_flag(surface.flags, SURFACE_OWN_SHADE) || shade_texel.a >= 0.0);
#endif
    surface.emission = MATERIAL(material, emission) * atlas_sample(hit, ATLAS_EMISSION, vec4(1.0)).rgb;
    surface.pop = own.a;
#ifdef POP_LIGHTS
    surface.pop *= atlas_mask(hit, ATLAS_POP);
#endif
    surface.metallic = given.r;
    surface.roughness = given.a;
#ifdef SHIFT_MAPS
    vec4 channel = MATERIAL(material, shift_channel);
    surface.shift = atlas_mask(hit, ATLAS_SHIFT) * saturate(1.0 - dot(1.0 - interpolate_attribute(hit, 2u), channel));
#endif
    surface.tone_mask = 1.0;
    float edge = saturate(1.0 + dot(direction, surface.normal) + MATERIAL(material, rim_lift));
    float rim = MATERIAL(material, rim_width) > 0.0 || edge == 0.0 ? 0.0 : pow(edge, MATERIAL(material, rim_power));
    rim = saturate(0.5 + (rim - 0.5) / max(MATERIAL(material, rim_softness), 1e-6));
    surface.rim = vec4(MATERIAL(material, rim) * rim, MATERIAL(material, rim_lighting));
    return surface;
}
