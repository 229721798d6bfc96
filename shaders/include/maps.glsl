// A material's textures. Each is defined only in the variants that have it.
#include "include/common.glsl"
#include "include/surface.glsl"

layout(set = 1, binding = 0) uniform PlacementBlock { MapPlacement placements[MAP_COUNT]; };
layout(set = 1, binding = 1) uniform sampler2D base_map;
layout(set = 1, binding = 2) uniform sampler2D shade_map;
layout(set = 1, binding = 3) uniform sampler2D normal_map;
layout(set = 1, binding = 4) uniform sampler2D emission_map;
layout(set = 1, binding = 5) uniform sampler2D roughness_map;
layout(set = 1, binding = 6) uniform sampler2D pop_map;

vec2 place(uint map, vec4 uvs) {
    return vec2(dot(placements[map].u, uvs), dot(placements[map].v, uvs)) + placements[map].offset;
}

// How much of the pixel a surface covers, given the alpha of its texture and vertices.
float coverage_of(uint material, float alpha) {
    uint flags = materials[material].flags;
    if (has(flags, SURFACE_MASKED)) {
        alpha = step(materials[material].alpha_cutoff, alpha);
    } else if (!has(flags, SURFACE_BLENDED)) {
        alpha = 1.0;
    }
    return saturate(alpha) * materials[material].opacity;
}
