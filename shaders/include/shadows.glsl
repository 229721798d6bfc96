// Cast shadows. Closed meshes draw only their back faces into the maps, so facing away from a
// light is no shadow, and the curves alone decide where a shape's bands end.
#include "material/surface.glsl"
#include "include/view.glsl"

uniform sampler2DShadow shadow_atlas;
// For glass alone: maps of half the size, and the colour that it lets through, premultiplied.
uniform sampler2DShadow glass_atlas;
uniform sampler2D glass_tints;
// For translucent casters alone: maps of the full size, and the share of the light that each texel blocks.
uniform sampler2DShadow translucent_atlas;
uniform sampler2D caster_opacity;
TABLE(ShadowMap, shadow_maps, shadow_map_at)

// A pixel that covers more texels than this would step over the filter.
const float SPREAD_TEXELS = 3.0;

// The face that a ray points at, in the order +x, -x, +y, -y, +z, -z.
uint cube_face(vec3 ray) {
    vec3 size = abs(ray);
    if (size.x >= size.y && size.x >= size.z) return ray.x > 0.0 ? 0u : 1u;
    if (size.y >= size.z) return ray.y > 0.0 ? 2u : 3u;
    return ray.z > 0.0 ? 4u : 5u;
}

// Four bilinear taps. Gives the light, then its slope along x and y.
//
// They make a cubic B-spline over 4x4 comparisons, whose half-way contour is a smooth curve where a box
// filter's would show each texel. With `is_spread` they sample the pixel instead, whose sides are `spans`.
vec3 filtered_shadow(sampler2DShadow maps, vec3 texel, bool is_spread, mat2x3 spans) {
    vec2 corner = floor(texel.xy - 0.5), t = texel.xy - 0.5 - corner, s = 1.0 - t;
    vec2 first = s * s * s / 6.0, last = t * t * t / 6.0;
    vec2 low_weight = first + 2.0 / 3.0 - t * t + 3.0 * last;
    vec2 low = corner + 0.5 - first / low_weight, high = corner + 1.5 + last / (1.0 - low_weight);
    vec3 texel_size_uv = vec3(1.0 / vec2(textureSize(maps, 0)), 1.0);
    vec3 one = spans * vec2(0.375, 0.125), other = spans * vec2(-0.125, 0.375);
#define TAP(u, v, offset) textureLod(maps, max(texel_size_uv * mix(vec3(u, v, texel.z), texel + offset, bvec3(is_spread)), 0.0), 0.0)
    mat2 taps = mat2(TAP(low.x, low.y, one), TAP(high.x, low.y, -one), TAP(low.x, high.y, other), TAP(high.x, high.y, -other));
#undef TAP
    low_weight = is_spread ? vec2(0.5) : low_weight;
    vec2 columns = mix(taps[1], taps[0], low_weight.y), rows = vec2(low_weight.x, 1.0 - low_weight.x) * taps;
    vec2 slope = vec2(columns.y - columns.x, rows.y - rows.x) / (high - low);
    return vec3(mix(rows.y, rows.x, low_weight.y), slope);
}

// Near an edge, four more lookups around the first double the filter's width. That irons out the
// ripple that a grazing light would stretch into stairs.
vec3 widely_filtered_shadow(sampler2DShadow maps, vec3 texel, bool may_widen, bool is_spread, mat2x3 spans) {
    vec4 sum = vec4(0.0);
    vec2 offset = vec2(0.0);
    bool continues = true;
    do {
        sum += continues ? vec4(filtered_shadow(maps, texel + vec3(offset, 0.0), is_spread, spans), 1.0) : vec4(0.0);
        offset = sum.w == 1.0 ? vec2(1.4, 0.6) : vec2(-offset.y, offset.x);
        continues = sum.w == 1.0 ? may_widen && abs(sum.x - 0.5) < 0.49 : sum.w < 5.0;
    } while (IN_ANY_LANE(continues));
    return sum.xyz / sum.w;
}

#ifdef CHARACTERS
// After so many taps the search ends: if they all agree, if their mean is clear of a half, and in any case.
const vec3 ROUNDING_TAPS = vec3(7.0, 32.0, 160.0);

// The mean over a disc, and its slope. The half-way contour of that is the median of the shadow, which
// has no crumbs and no sharp tears. The taps follow the R2 sequence, so any number of them is spread evenly.
vec3 rounded_shadow(sampler2DShadow maps, vec3 texel, float radius, bool is_wanted) {
    float most = clamp(2.0 * radius * radius, ROUNDING_TAPS.y, ROUNDING_TAPS.z);
    vec3 sum = vec3(0.0), texel_size_uv = vec3(1.0 / vec2(textureSize(maps, 0)), 1.0);
    vec2 direction = vec2(1.0, 0.0), offsets = vec2(0.0);
    float count = 0.0;
    bool continues = is_wanted;
    do {
        vec2 offset = direction * sqrt(fract(0.5698403 * count));
        float lit = textureLod(maps, (texel + vec3(radius * offset, 0.0)) * texel_size_uv, 0.0);
        sum += continues ? lit * vec3(1.0, offset) : vec3(0.0);
        offsets += continues ? offset : vec2(0.0);
        count += float(continues);
        direction = mat2(0.0306425, -0.9995304, 0.9995304, 0.0306425) * direction;
        float doubt = count == ROUNDING_TAPS.x ? 0.499 : count == ROUNDING_TAPS.y ? 0.16 : 1.0;
        continues = continues && count < most && abs(sum.x / count - 0.5) < doubt;
    } while (IN_ANY_LANE(continues));
    sum /= max(count, 1.0);
    return vec3(sum.x, 3.0 * (sum.yz - sum.x * offsets / max(count, 1.0)) / max(radius, 1.0));
}
#endif

// The light at a point beside the surface. `index` is the map, or the first of a lamp's cube.
// `scale` is the size of `maps` over that of the main atlas. `texel` gets the place in them.
float sample_shadow_map(sampler2DShadow maps, float scale, Surface surface, Light light, uint index, vec3 position, inout vec3 texel) {
    if (!has_flag(light.flags, LIGHT_SUN) && light.map_count > 1u) index += cube_face(position - light.position);
    mat4 world_to_clip = shadow_map_at(index).world_to_clip;
    vec4 clip = world_to_clip * vec4(position, 1.0);
    vec3 place = clip.xyz / clip.w;
    float size = shadow_map_at(index).size;
    // A map holds every caster that matters, with room for the filter.
    float to_border = 0.5 * size * (1.0 - max(abs(place.x), abs(place.y)));
    if (!(clip.w > 0.0 && to_border > 4.0)) return 1.0;
    texel = vec3((shadow_map_at(index).corner + (place.xy * 0.5 + 0.5) * size) * scale, place.z);
    mat2x3 spans = mat2x3(0.0);
#ifdef SMOOTH
    mat2x4 steps = mat3x4(world_to_clip) * surface.position_step;
    vec3 to_texels = vec3(vec2(0.5 * size * scale), 1.0) / clip.w;
    spans = mat2x3((steps[0].xyz - place * steps[0].w) * to_texels, (steps[1].xyz - place * steps[1].w) * to_texels);
#endif
    bool is_toon = has_flag(surface.flags, SURFACE_TOON);
    float longest = max(length(spans[0].xy), length(spans[1].xy));
    bool is_spread = longest > SPREAD_TEXELS;
    // No tap may land in another map.
    spans *= min(2.0 * (to_border * scale - 1.0) / max(longest, 1.0), 1.0);
#if defined(WITHOUT_TOON)
    vec3 lit = filtered_shadow(maps, texel, is_spread, spans);
#elif defined(CHARACTERS)
    float metres = shadow_map_at(index).texel_size / scale * (has_flag(light.flags, LIGHT_SUN) ? 1.0 : clip.w);
    float radius = min(surface.shadow_rounding / metres, to_border * scale - 1.0);
    // The usual filter is as wide as a smaller disc would be.
    bool is_rounded = is_toon && radius > max(2.5, longest);
    is_spread = is_spread && !is_rounded;
    vec3 lit = widely_filtered_shadow(maps, texel, is_toon && !is_spread && !is_rounded, is_spread, spans);
    vec3 rounded = rounded_shadow(maps, texel, radius, is_rounded);
    lit = is_rounded ? rounded : lit;
#else
    vec3 lit = widely_filtered_shadow(maps, texel, is_toon && !is_spread, is_spread, spans);
#endif
    // Crisp among the bands of a toon surface, and as soft as the filter on a smooth one.
    if (!is_toon || is_spread) return lit.x;
#ifdef SMOOTH
    // One pixel wide, however far a grazing light stretches the texels.
    return saturate((lit.x - 0.5) / clamp(length(vec3(lit.yz, 0.0) * spans), 1e-3, 1.0) + 0.5);
#else
    return step(0.5, lit.x);
#endif
}

float visibility_in(sampler2DShadow maps, float scale, Surface surface, Light light, vec3 towards_light, inout vec3 texel) {
    if (light.map_count == 0u || has_flag(surface.flags, SURFACE_UNSHADOWED)) return 1.0;
    bool is_sun = has_flag(light.flags, LIGHT_SUN);
    float view_distance = dot(surface.position - view.eye, view.forward);
    uint index = light.first_map;
    if (is_sun) {
        uint last = index + light.map_count - 1u;
        uint cascade = index;
        do {
            index += uint(cascade < last && view_distance > shadow_map_at(cascade).end);
        } while (++cascade < last);
#ifdef CHARACTERS
        uint character = MATERIAL(surface.material, character);
        uvec4 own = uvec4(equal(shadow_map_at(light.first_map).insets, uvec4(character))) * uvec4(1, 2, 3, 4);
        uint inset = character == 0u ? 0u : own.x + own.y + own.z + own.w;
        index = inset == 0u ? index : last + inset;
#endif
    }
    float texel_size = shadow_map_at(index).texel_size / scale * (is_sun ? 1.0 : distance(light.position, surface.position));
    // To the light's side of the surface, which on the far side of a shape is its inside.
    vec3 lift = dot(surface.normal, towards_light) < 0.0 ? -surface.normal : surface.normal;
    // On a coarse mesh, or under edited normals, the triangle may face the other way. So a curved
    // surface tries both sides. A flat one does not, which keeps a shadow attached to a thin foot.
    bool continues = true, tries_again = surface.is_curved && has_flag(surface.flags, SURFACE_TOON);
    // The lookup also stands clear of shallow relief, such as a nose or a lash, whose long thin shadows are ragged.
    float height = clamp(tries_again ? SHALLOW_RELIEF : 0.0, 2.0 * texel_size, MAX_LIFT * texel_size), clearance = texel_size;
#ifdef CHARACTERS
    height = max(height, 0.5 * surface.shadow_rounding);
    clearance += surface.shadow_clearance;
    // The clearance does the work of the second try.
    tries_again = tries_again && surface.shadow_clearance < SHALLOW_RELIEF;
#endif
    lift *= height;
#ifdef WITHOUT_TOON
    return sample_shadow_map(maps, scale, surface, light, index, surface.position + lift + clearance * towards_light, texel);
#endif
    float lit = 0.0;
    do {
        if (continues) lit = max(lit, sample_shadow_map(maps, scale, surface, light, index, surface.position + lift + clearance * towards_light, texel));
        continues = tries_again && lit < 1.0;
        tries_again = false;
        lift = -lift;
    } while (IN_ANY_LANE(continues));
    return lit;
}

#ifdef TRANSLUCENT_SHADOWS
// The filter puts a shadow's edge up to two texels beyond its caster, so this looks as far.
float caster_opacity_near(vec2 texel) {
    vec4 most = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) {
        most = max(most, GATHER4(caster_opacity, round(texel) + 2.0 * vec2(tap & 1, tap >> 1) - 1.0));
    }
    return max(max3(most.xyz), most.w);
}
#endif

float visibility(Surface surface, Light light, vec3 towards_light) {
    float visible = 1.0;
    vec3 texel = vec3(0.0);
#ifdef SHADOWS
    visible = visibility_in(shadow_atlas, 1.0, surface, light, towards_light, texel);
#endif
#ifdef TRANSLUCENT_SHADOWS
    float clear = visibility_in(translucent_atlas, 1.0, surface, light, towards_light, texel);
    visible *= 1.0 - (1.0 - clear) * caster_opacity_near(texel.xy);
#endif
    return visible;
}

// The share of each channel that gets past any glass.
vec3 glass_shadow(Surface surface, Light light, vec3 towards_light) {
#if defined(GLASS_SHADOWS) && !defined(GLASS)
    vec3 texel = vec3(0.0);
    float clear = visibility_in(glass_atlas, 0.5, surface, light, towards_light, texel);
    // The filter may put the shadow's edge a texel beyond the glass, so this looks around.
    vec4 tint = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) {
        tint += textureLod(glass_tints, (texel.xy + 1.5 * vec2(tap & 1, tap >> 1) - 0.75) * TEXEL_SIZE(glass_tints), 0.0);
    }
    return mix(tint.a > 0.0 ? tint.rgb / tint.a : vec3(1.0), vec3(1.0), clear);
#else
    return vec3(1.0);
#endif
}
