// A material's textures. Each is defined only in the variants that have it.
#include "include/common.glsl"
#include "material/surface.glsl"

layout(set = DRAW_SET) uniform PlacementBlock { MapPlacement placements[MAP_COUNT]; };
layout(set = DRAW_SET) uniform sampler2D base_map;
layout(set = DRAW_SET) uniform sampler2D shade_map;
layout(set = DRAW_SET) uniform sampler2D normal_map;
layout(set = DRAW_SET) uniform sampler2D emission_map;
layout(set = DRAW_SET) uniform sampler2D roughness_map;
layout(set = DRAW_SET) uniform sampler2D pop_map;
layout(set = DRAW_SET) uniform sampler2D shift_map;
layout(set = DRAW_SET) uniform sampler2D rim_map;
layout(set = DRAW_SET) uniform sampler2D matcap_map;
layout(set = DRAW_SET) uniform sampler2D hull_map;
layout(set = DRAW_SET) uniform sampler2D motion_map;
// How far the maps have scrolled by now, and in z the turns that they have made; and the pattern.
layout(set = DRAW_SET) uniform MotionBlock { vec4 motion; vec4 pattern_drift; };
layout(set = DRAW_SET) uniform sampler2D face_map;
layout(set = DRAW_SET) uniform sampler2D hair_band_map;
layout(set = DRAW_SET) uniform sampler2D outline_map;
layout(set = DRAW_SET) uniform sampler2D tone_map;
layout(set = DRAW_SET) uniform sampler2D hue_map;
layout(set = DRAW_SET) uniform sampler2D pattern_map;
layout(set = DRAW_SET) uniform sampler2D sphere_map;
// Into the world. The face looks along +Z. The last element is 0 where there is no head.
layout(set = DRAW_SET) uniform HeadBlock { mat4 head; };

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
    // Vulkan specifies the precision of sin and cos only within half a turn of zero.
    float angle = 2.0 * PI * (amount.z - round(amount.z));
    uvs = centred * cos(angle) + centred.yxwz * vec4(1.0, -1.0, 1.0, -1.0) * sin(angle) + 0.5 + amount.xyxy;
#endif
    return uvs;
}

// With one colour all over, the shade is mixed for each vertex and not for each pixel.
#if !defined(BASE_MAP) && !defined(VERTEX_COLORS) && !defined(SHADE_MAP) && !defined(HUE_SHIFT) && !defined(SPHERE_MAP)
#define ONE_COLOR
#endif
