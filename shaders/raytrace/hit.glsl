// Where a ray has met a triangle, and what is painted there. render/gpu_scene/raytrace/geometry.rs has the table's layout.
#include "material/surface.glsl"

#ifdef RAY_SHADOWS
CELLS(world);
uniform sampler2D texture_atlas;
TABLE(AtlasRegion, atlas_regions, atlas_region_at)

struct Hit {
    float distance;
    // The instance's first cell, or 0 for a miss.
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

AtlasRegion atlas_region(uint material, uint map) {
    return atlas_region_at(material * MAP_COUNT + map);
}

// One of a material's textures, decoded as sRGB. White if it has none.
vec4 sample_atlas(uint material, uint map, vec4 uvs) {
#ifdef ANY_TEXTURES
    AtlasRegion region = atlas_region(material, map);
    vec2 uv = vec2(dot(region.to_u, uvs), dot(region.to_v, uvs)) + region.offset;
    uv = mix(uv, mod(uv, max(region.periods, 1.0)), greaterThan(region.periods, vec2(0.0)));
    uv = mix(uv, 1.0 - abs(uv - 1.0), equal(region.periods, vec2(2.0))) * region.size;
    uv = clamp(region.is_blocky != 0u ? floor(uv) + 0.5 : uv, vec2(0.5), region.size - 0.5);
    return region.size.x > 0.0 ? textureLod(texture_atlas, (region.corner + uv) * TEXEL_SIZE(texture_atlas), 0.0) : vec4(1.0);
#else
    return vec4(1.0);
#endif
}

vec4 vertex_color_at(Hit hit) {
    return has_flag(hit.record.w, RAY_TINTED) ? max(interpolate_attribute(hit, 2u), 0.0) : vec4(1.0);
}

// The base texture times the vertex colours.
vec4 tint_at(Hit hit) {
    return sample_atlas(hit.record.z, MAP_BASE, interpolate_attribute(hit, 1u)) * vertex_color_at(hit);
}

float opacity_at(Hit hit) {
    return MATERIAL(hit.record.z, opacity) * MATERIAL(hit.record.z, fade);
}

float coverage_at(Hit hit, float alpha) {
    return has_flag(hit.record.w, RAY_HOLED) ? coverage_of(hit.record.z, alpha) * MATERIAL(hit.record.z, fade) : opacity_at(hit);
}
#endif
