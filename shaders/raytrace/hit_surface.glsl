// A hit as a Surface, for the same lighting as any other.
#include "include/lighting.glsl"

#define COLOR_MAP(sampler, map, uvs) sample_atlas(surface.material, map, uvs)
// The atlas decodes every texel as sRGB, which this undoes.
#define DATA_MAP(sampler, map, uvs) to_srgb(sample_atlas(surface.material, map, uvs).rgb).rgbb
#define HAS_MAP(map) (atlas_region(surface.material, map).size.x > 0.0)
#define PER_PIXEL(value) 0.0
#define RIM_EDGE
#include "material/evaluate.glsl"

// The surface's normal is on the ray's side.
Surface surface_at(Hit hit, vec3 origin, vec3 direction, out float coverage) {
    uint material = hit.record.z;
    mat3x4 rows = world_to_object(hit.instance);

    Surface surface;
    surface.material = material;
    surface.flags = MATERIAL(material, flags);
    surface.position = surface.lit_point = origin + direction * hit.distance;
    surface.origin = -(vec3(rows[0].w, rows[1].w, rows[2].w) * inverse(mat3(rows)));
    surface.to_camera = -direction;
    surface.normal = safe_normalize(mat3(rows) * interpolate_attribute(hit, 0u).xyz) * (hit.is_front ? 1.0 : -1.0);
    surface.is_curved = floats_at(hit.vertices.x) != floats_at(hit.vertices.y) || floats_at(hit.vertices.x) != floats_at(hit.vertices.z);
    surface.position_step = surface.normal_step = mat2x3(0.0);

    MaterialInputs inputs = MaterialInputs(
        MATERIAL(material, color_and_pop), MATERIAL(material, shade_and_roughness), vertex_color_at(hit), interpolate_attribute(hit, 1u), 1.0);
#ifdef SHIFT_MAPS
    inputs.shift -= dot(1.0 - interpolate_attribute(hit, 2u), MATERIAL(material, shift_channel));
#endif
    coverage = coverage_at(hit, evaluate_material(surface, inputs));
#ifdef RIM
    surface.rim = evaluate_rim(surface, surface.to_camera, inputs.uvs);
#else
    surface.rim = vec4(0.0);
#endif
    return surface;
}
