// Where a ray has met a triangle, and what is painted there. render/rays/world.rs has the table's layout.
#include "material/surface.glsl"

#ifdef RAY_SHADOWS
layout(binding = 44) CELLS(world);
layout(binding = 45) uniform sampler2D texture_atlas;
layout(binding = 46) TABLE(AtlasRegion, atlas_regions, atlas_region_at)

const uint ONLY_FOR_SHADOWS = 1u << 31;
const uint ATLAS_BASE = 0u, ATLAS_SHADE = 1u, ATLAS_EMISSION = 2u, ATLAS_HUE = 3u, ATLAS_SHIFT = 4u, ATLAS_POP = 5u, ATLAS_MAPS = 6u;

struct Hit {
    float distance;
    // Its first cell, or 0 for a miss.
    uint instance;
    // The instance's last cell: its mesh's first cell and its nodes' end, its material, and its flags.
    uvec4 record;
    // Each one's first cell.
    uvec3 vertices;
    vec3 weights;
    bool is_front;
};

vec4 floats_at(uint cell) {
    return uintBitsToFloat(CELL(world, cell));
}

// Takes the world into the instance's own space.
mat3x4 world_to_object(uint instance) {
    return mat3x4(floats_at(instance), floats_at(instance + 1u), floats_at(instance + 2u));
}

// 0 is the normal, 1 both UV sets, and 2 the colour.
vec4 interpolate_attribute(Hit hit, uint part) {
    return mat3x4(floats_at(hit.vertices.x + part), floats_at(hit.vertices.y + part), floats_at(hit.vertices.z + part)) * hit.weights;
}

// One of a material's textures at a hit, or `otherwise` if it has none.
vec4 atlas_sample(Hit hit, uint map, vec4 otherwise) {
#ifdef ANY_TEXTURES
    AtlasRegion place = atlas_region_at(hit.record.z * ATLAS_MAPS + map);
    vec4 uvs = interpolate_attribute(hit, 1u);
    vec2 uv = vec2(dot(place.to_u, uvs), dot(place.to_v, uvs)) + place.offset;
    uv = mix(uv, mod(uv, max(place.periods, 1.0)), greaterThan(place.periods, vec2(0.0)));
    uv = mix(uv, 1.0 - abs(uv - 1.0), equal(place.periods, vec2(2.0))) * place.size;
    uv = clamp(place.is_blocky != 0u ? floor(uv) + 0.5 : uv, vec2(0.5), place.size - 0.5);
    return place.size.x > 0.0 ? textureLod(texture_atlas, (place.corner + uv) * TEXEL_SIZE(texture_atlas), 0.0) : otherwise;
#else
    return otherwise;
#endif
}

// The red of a texture that holds no colour. The sheet decodes every texel as sRGB.
float atlas_mask(Hit hit, uint map) {
    return to_srgb(atlas_sample(hit, map, vec4(1.0)).rgb).r;
}

// The base texture times the vertex colours.
vec4 tint_at(Hit hit) {
    return atlas_sample(hit, ATLAS_BASE, vec4(1.0)) * (has_flag(hit.record.w, RAY_TINTED) ? max(interpolate_attribute(hit, 2u), 0.0) : vec4(1.0));
}

float opacity_at(Hit hit) {
    return MATERIAL(hit.record.z, opacity) * MATERIAL(hit.record.z, fade);
}

float coverage_at(Hit hit, float alpha) {
    uint material = hit.record.z;
    alpha = has_flag(MATERIAL(material, flags), SURFACE_MASKED) ? step(MATERIAL(material, alpha_cutoff), alpha) : saturate(alpha);
    return (has_flag(hit.record.w, RAY_HOLED) ? alpha : 1.0) * opacity_at(hit);
}
#endif
