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
// curve, where a box filter's would show each texel. Gives the light, then its slope along x and y.
vec3 filtered_shadow(vec2 texel, float depth) {
    vec2 corner = floor(texel - 0.5), t = texel - 0.5 - corner, s = 1.0 - t;
    vec2 first = s * s * s / 6.0, last = t * t * t / 6.0;
    vec2 low_weight = first + 2.0 / 3.0 - t * t + 3.0 * last;
    vec2 per_texel = 1.0 / vec2(textureSize(shadow_atlas, 0));
    vec2 low = (corner + 0.5 - first / low_weight) * per_texel;
    vec2 high = (corner + 1.5 + last / (1.0 - low_weight)) * per_texel;
#define TAP(u, v) textureLod(shadow_atlas, vec3(u, v, depth), 0.0)
    mat2 taps = mat2(TAP(low.x, low.y), TAP(high.x, low.y), TAP(low.x, high.y), TAP(high.x, high.y));
#undef TAP
    vec2 columns = mix(taps[1], taps[0], low_weight.y), rows = vec2(low_weight.x, 1.0 - low_weight.x) * taps;
    vec2 slope = vec2(columns.y - columns.x, rows.y - rows.x) * per_texel / (high - low);
    return vec3(mix(rows.y, rows.x, low_weight.y), slope);
}

// Near an edge, four more lookups around the first double the filter's width. That irons out the
// ripple that a grazing light would stretch into stairs.
vec3 widely_filtered_shadow(vec2 texel, float depth, bool may_widen) {
    vec3 sum = vec3(0.0);
    vec2 offset = vec2(0.0);
    float count = 0.0;
    do {
        sum += filtered_shadow(texel + offset, depth);
        offset = count == 0.0 ? vec2(1.4, 0.6) : vec2(-offset.y, offset.x);
    } while (++count < 5.0 && (count > 1.0 || may_widen && abs(sum.x - 0.5) < 0.49));
    return sum / count;
}

// The light at a point beside the surface. `index` is the map, or the first of a lamp's cube.
float look_up(Surface surface, Light light, uint index, vec3 position) {
    if (!has(light.flags, LIGHT_SUN) && light.map_count > 1u) index += cube_face(position - light.position);
    mat4 world_to_clip = shadow_maps[index].world_to_clip;
    vec4 clip = world_to_clip * vec4(position, 1.0);
    vec3 place = clip.xyz / clip.w;
    float size = shadow_maps[index].size;
    // A map holds every caster that matters, with room for the filter.
    if (!(clip.w > 0.0 && max(abs(place.x), abs(place.y)) * size < size - 8.0)) return 1.0;
    vec2 texel = shadow_maps[index].corner + (place.xy * 0.5 + 0.5) * size;
    bool is_toon = has(surface.flags, SURFACE_TOON);
    vec3 lit = widely_filtered_shadow(texel, max(place.z, 0.0), is_toon);
    // Crisp among the bands of a toon surface, and as soft as the filter on a smooth one.
    if (!is_toon) return lit.x;
#ifdef SMOOTH
    // One pixel wide, however far a grazing light stretches the texels.
    vec3 slope = (vec4(lit.yz, 0.0, -dot(lit.yz, place.xy)) * world_to_clip).xyz * (0.5 * size / clip.w);
    return saturate((lit.x - 0.5) / clamp(length(slope * surface.position_step), 1e-3, 1.0) + 0.5);
#else
    return step(0.5, lit.x);
#endif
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
    vec3 lift = dot(surface.normal, towards_light) < 0.0 ? -surface.normal : surface.normal;
    // On a coarse mesh, or under edited normals, the triangle may face the other way. So a curved
    // surface tries both sides. A flat one does not, which keeps a shadow attached to a thin foot.
    bool goes_on, tries_again = surface.is_curved && has(surface.flags, SURFACE_TOON);
    float lit = 0.0;
    do {
        lit = max(lit, look_up(surface, light, index, surface.position + texel_size * (2.0 * lift + towards_light)));
        goes_on = tries_again && lit < 1.0;
        tries_again = false;
        lift = -lift;
    } while (goes_on);
    return lit;
#else
    return 1.0;
#endif
}
