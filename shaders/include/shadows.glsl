// Cast shadows. Closed meshes draw only their back faces into the maps, so facing away from a
// light is no shadow, and the curves alone decide where a shape's bands end.
#include "include/surface.glsl"
#include "include/view.glsl"

layout(binding = 10) uniform sampler2DShadow shadow_atlas;
layout(binding = 11) readonly buffer ShadowMapBlock { ShadowMap shadow_maps[]; };

// In the order +x, -x, +y, -y, +z, -z.
uint cube_face(vec3 ray) {
    vec3 size = abs(ray);
    if (size.x >= size.y && size.x >= size.z) return ray.x > 0.0 ? 0u : 1u;
    if (size.y >= size.z) return ray.y > 0.0 ? 2u : 3u;
    return ray.z > 0.0 ? 4u : 5u;
}

// A cubic B-spline over 4x4 comparisons, in four bilinear taps. Its half-way contour is a smooth
// curve, where a box filter's would show each texel.
float filtered_shadow(vec2 texel, float depth) {
    vec2 corner = floor(texel - 0.5), t = texel - 0.5 - corner, s = 1.0 - t;
    vec2 first = s * s * s / 6.0, last = t * t * t / 6.0;
    vec2 low_weight = first + 2.0 / 3.0 - t * t + 3.0 * last;
    vec2 per_texel = 1.0 / vec2(textureSize(shadow_atlas, 0));
    vec2 low = (corner + 0.5 - first / low_weight) * per_texel;
    vec2 high = (corner + 1.5 + last / (1.0 - low_weight)) * per_texel;
#define TAP(u, v) textureLod(shadow_atlas, vec3(u, v, depth), 0.0)
    float top = mix(TAP(high.x, low.y), TAP(low.x, low.y), low_weight.x);
    float bottom = mix(TAP(high.x, high.y), TAP(low.x, high.y), low_weight.x);
#undef TAP
    return mix(bottom, top, low_weight.y);
}

// `index` is the map, or the first of a lamp's cube.
float look_up(Light light, uint index, vec3 position) {
    if (!has(light.flags, LIGHT_SUN) && light.map_count > 1u) index += cube_face(position - light.position);
    vec4 clip = shadow_maps[index].world_to_clip * vec4(position, 1.0);
    vec3 place = clip.xyz / clip.w;
    float size = shadow_maps[index].size;
    // A map holds every caster that matters, with room for the filter.
    if (!(clip.w > 0.0 && max(abs(place.x), abs(place.y)) * size < size - 4.0)) return 1.0;
    return filtered_shadow(shadow_maps[index].corner + (place.xy * 0.5 + 0.5) * size, max(place.z, 0.0));
}

float visibility(Surface surface, Light light, vec3 towards_light) {
#ifdef SHADOWS
    if (light.map_count == 0u || has(surface.flags, SURFACE_UNSHADOWED)) return 1.0;
    bool is_sun = has(light.flags, LIGHT_SUN);
    float view_distance = dot(surface.position - view.eye, view.forward);
    uint index = light.first_map;
    if (is_sun) {
        uint last = index + light.map_count - 1u;
        uint cascade = index;
        do {
            index += uint(cascade < last && view_distance > shadow_maps[cascade].end);
        } while (++cascade < last);
    }
    float texel_size = shadow_maps[index].texel_size * (is_sun ? 1.0 : distance(light.position, surface.position));
    // To the light's side of the surface, which on the far side of a shape is its inside.
    float facing = dot(surface.normal, towards_light);
    vec3 lift = facing < 0.0 ? -surface.normal : surface.normal;
    // Near the terminator of a coarse mesh the triangle may face the other way, so both sides are tried.
    float facet_facing = dot(surface.facet, towards_light) * sign(dot(surface.facet, lift));
    bool tries_again = abs(facing) < 0.5 && facet_facing < 0.5 * abs(facing);
    float lit = 0.0;
    bool goes_on;
    do {
        lit = max(lit, look_up(light, index, surface.position + texel_size * (2.0 * lift + towards_light)));
        goes_on = tries_again && lit < 1.0;
        tries_again = false;
        lift = -lift;
    } while (goes_on);
    // Crisp among the bands of a toon surface, and as soft as the filter on a smooth one.
    if (!has(surface.flags, SURFACE_TOON)) return lit;
#ifdef SMOOTH
    // The filter rises by 2/3 a texel at an edge; make that one pixel wide.
    float pixel = max(length(surface.position_step[0]), length(surface.position_step[1]));
    return saturate((lit - 0.5) / clamp(0.67 * pixel / texel_size, 1e-3, 1.0) + 0.5);
#else
    return step(0.5, lit);
#endif
#else
    return 1.0;
#endif
}
