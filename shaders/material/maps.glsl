// A material's textures. Each is defined only in the variants that have it.
#include "include/common.glsl"
#include "material/surface.glsl"

layout(set = 1, binding = 0) uniform PlacementBlock { MapPlacement placements[MAP_COUNT]; };
layout(set = 1, binding = 1) uniform sampler2D base_map;
layout(set = 1, binding = 2) uniform sampler2D shade_map;
layout(set = 1, binding = 3) uniform sampler2D normal_map;
layout(set = 1, binding = 4) uniform sampler2D emission_map;
layout(set = 1, binding = 5) uniform sampler2D roughness_map;
layout(set = 1, binding = 6) uniform sampler2D pop_map;
layout(set = 1, binding = 7) uniform sampler2D shift_map;
layout(set = 1, binding = 8) uniform sampler2D rim_map;
layout(set = 1, binding = 9) uniform sampler2D matcap_map;
layout(set = 1, binding = 10) uniform sampler2D hull_map;
layout(set = 1, binding = 11) uniform sampler2D motion_map;
// How far the maps have scrolled by now, and in z the radians that they have turned; and the pattern.
layout(set = 1, binding = 12) uniform MotionBlock { vec4 motion; vec4 pattern_drift; };
layout(set = 1, binding = 13) uniform sampler2D face_map;
layout(set = 1, binding = 14) uniform sampler2D hair_band_map;
layout(set = 1, binding = 16) uniform sampler2D outline_map;
layout(set = 1, binding = 17) uniform sampler2D tone_map;
layout(set = 1, binding = 18) uniform sampler2D hue_map;
layout(set = 1, binding = 19) uniform sampler2D pattern_map;
layout(set = 1, binding = 20) uniform sampler2D sphere_map;
// Into the world. The face looks along +Z. The last element is 0 where there is no head.
layout(set = 1, binding = 15) uniform HeadBlock { mat4 head; };

vec2 map_uv(uint map, vec4 uvs) {
    return vec2(dot(placements[map].u, uvs), dot(placements[map].v, uvs)) + placements[map].offset;
}

// Both UV sets, scrolled and turned.
vec4 animate_uvs(vec4 uvs) {
#ifdef MOTION
    vec3 amount = motion.xyz;
#ifdef MOTION_MAP
    amount *= textureLod(motion_map, map_uv(MAP_MOTION, uvs), 0.0).b;
#endif
    vec4 centred = uvs - 0.5;
    uvs = centred * cos(amount.z) + centred.yxwz * vec4(1.0, -1.0, 1.0, -1.0) * sin(amount.z) + 0.5 + amount.xyxy;
#endif
    return uvs;
}

// How much of the pixel a surface covers, given the alpha of its texture and vertices.
float coverage_of(uint material, float alpha) {
    uint flags = MATERIAL(material, flags);
    if (has_flag(flags, SURFACE_MASKED)) {
        alpha = step(MATERIAL(material, alpha_cutoff), alpha);
    } else if (!has_flag(flags, SURFACE_BLENDED)) {
        alpha = 1.0;
    }
    return saturate(alpha) * MATERIAL(material, opacity);
}

// With one colour all over, the shade is mixed for each vertex and not for each pixel.
#if !defined(BASE_MAP) && !defined(VERTEX_COLORS) && !defined(SHADE_MAP) && !defined(HUE_SHIFT) && !defined(SPHERE_MAP)
#define ONE_COLOR
#endif
