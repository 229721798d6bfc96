// A fragment of a mesh as a Surface: all that needs UVs or a material's textures.
#include "material/hue_shift.glsl"
#include "material/maps.glsl"
#include "material/rim.glsl"
#define VARYING in
#include "material/varyings.glsl"

bool is_in_gbuffer(float coverage) {
    return coverage >= OPAQUE_ALPHA && !has_flag(v_ids.z, SURFACE_SEE_THROUGH);
}

vec3 surface_normal(uint material, vec4 uvs) {
#if defined(FACETED) && !defined(DEPTH_ONLY)
    return safe_normalize(cross(dFdy(v_position), dFdx(v_position)));
#endif
    vec3 normal = safe_normalize(v_normal);
#ifdef NORMAL_MAP
    vec3 bent = texture(normal_map, map_uv(MAP_NORMAL, uvs)).xyz * 2.0 - 1.0;
    bent.xy *= MATERIAL(material, normal_strength);
    vec3 tangent = safe_normalize(v_tangent.xyz - normal * dot(normal, v_tangent.xyz));
    normal = safe_normalize(mat3(tangent, cross(normal, tangent) * v_tangent.w, normal) * bent);
#endif
#ifdef HULL
    return normal;
#else
    return gl_FrontFacing ? normal : -normal;
#endif
}

#ifdef SPHERE_MAP
vec3 with_sphere(vec3 color, vec3 normal, vec4 uvs) {
#ifndef SPHERE_BY_UVS
    uvs = (0.5 + 0.5 * vec2(dot(normal, view.right), dot(normal, view.down))).xyxy;
#endif
    vec4 texel = texture(sphere_map, map_uv(MAP_SPHERE, uvs));
#ifdef SPHERE_ADDS
    return to_linear(min(to_srgb(color) + texel.rgb * texel.a, 1.0));
#else
    return to_linear(to_srgb(color) * texel.rgb);
#endif
}
#endif

vec4 rim_light(Surface surface, vec4 uvs) {
#if defined(RIM) && !defined(DEPTH_ONLY)
    uint material = surface.material;
    vec3 to_camera = towards_camera(surface.position);
    vec3 rim = MATERIAL(material, rim) * rim_share(material, dot(surface.normal, to_camera));
    vec3 right = safe_normalize(cross(to_camera, view.down)), down = cross(right, to_camera);
    float height = -dot(down, surface.normal), strand = 0.0;
#ifdef HAIR_BAND_MAP
    strand = 2.0 * texture(hair_band_map, map_uv(MAP_HAIR_BAND, uvs)).r - 1.0;
#endif
    float from_band = height - MATERIAL(material, hair_band_height) - MATERIAL(material, hair_band_width) * strand;
    // No derivative may take in the material: lavapipe reads zero from a buffer in a helper invocation.
    float per_pixel = fwidth(height) + MATERIAL(material, hair_band_width) * fwidth(strand);
    // It thins towards the sides of the head, as it is drawn.
    float half_width = 0.5 * MATERIAL(material, hair_band_width) * saturate(2.0 * dot(surface.normal, to_camera) - 0.5);
    vec2 sides = saturate((vec2(half_width, -half_width) - from_band) / max(per_pixel, 1e-6) + 0.5);
    rim += MATERIAL(material, hair_band) * (sides.x - sides.y);
#ifdef MATCAP_MAP
    vec2 on_ball = 0.5 + 0.495 * vec2(dot(right, surface.normal), dot(down, surface.normal));
    rim += MATERIAL(material, matcap_color) * texture(matcap_map, map_uv(MAP_MATCAP, on_ball.xyxy)).rgb;
#endif
#ifdef RIM_MAP
    rim *= texture(rim_map, map_uv(MAP_RIM, uvs)).rgb;
#endif
    return vec4(min(rim, 1.0), MATERIAL(material, rim_lighting));
#else
    return vec4(0.0);
#endif
}

#if defined(INK_SURFACE_HOOK) || defined(INK_LIGHT_HOOK)
void run_surface_hook(inout Surface surface, inout float coverage) {
#ifndef SHADOW
    ink_tile_corner = view.corner;
#endif
    vec3 mixed_shade = surface.shade;
    vec4 scalars = vec4(coverage, surface.pop, surface.metallic, surface.roughness);
#ifdef DEPTH_ONLY
    vec3 to_camera = surface.normal;
#else
    vec3 to_camera = towards_camera(v_position);
#endif
    ink_surface(v_position, v_origin, to_camera, v_uvs.xy, surface.normal, surface.color, surface.shade, surface.emission, scalars);
    surface.normal = safe_normalize(surface.normal);
    surface.color = saturate(sanitize(surface.color));
    surface.emission = sanitize(surface.emission);
#ifndef SHADE_MAP
    // A shade that was mixed from the colour follows it, unless the hook gave one.
    if (!has_flag(surface.flags, SURFACE_OWN_SHADE) && surface.shade == mixed_shade) surface.shade = painted_shade(surface.color);
#endif
    surface.shade = saturate(sanitize(surface.shade));
    scalars = saturate(scalars);
    coverage = scalars.x;
    surface.pop = scalars.y;
    surface.metallic = scalars.z;
    surface.roughness = scalars.w;
}
#endif

// Leaves the steps to the caller.
Surface material_surface(out float coverage) {
    vec4 tint = vec4(1.0), uvs = vec4(0.0);
#ifdef TEXTURED
    uvs = animate_uvs(v_uvs);
#endif
#ifdef VERTEX_COLORS
    tint = max(v_tint, 0.0);
#endif
#ifdef BASE_MAP
    tint *= texture(base_map, map_uv(MAP_BASE, uvs));
#endif
    coverage = coverage_of(v_ids.y, tint.a);

    Surface surface;
#ifdef POSITIONS
    surface.position = v_position;
#endif
    surface.material = v_ids.y;
    surface.flags = v_ids.z;
    surface.normal = surface_normal(surface.material, uvs);
    surface.color = v_color.rgb * tint.rgb;
#if defined(SPHERE_MAP) && !defined(DEPTH_ONLY) && !defined(HULL)
    surface.color = with_sphere(surface.color, surface.normal, uvs);
#endif
#ifdef SHADE_MAP
    surface.shade = v_shade.rgb * texture(shade_map, map_uv(MAP_SHADE, uvs)).rgb;
#elif defined(ONE_COLOR)
    surface.shade = v_shade.rgb;
#else
    surface.shade = has_flag(surface.flags, SURFACE_OWN_SHADE) ? v_shade.rgb * tint.rgb : painted_shade(surface.color);
#endif
#ifdef HUE_SHIFT
    float hue_mask = 1.0;
#ifdef HUE_MAP
    hue_mask = texture(hue_map, map_uv(MAP_HUE, uvs)).r;
#endif
#ifdef SHADE_MAP
    shift_hue(surface, hue_mask, true);
#else
    shift_hue(surface, hue_mask, has_flag(surface.flags, SURFACE_OWN_SHADE));
#endif
#endif
#if defined(FORWARD) && defined(TONE_MAP)
    surface.tone_mask = texture(tone_map, map_uv(MAP_TONES, uvs)).r;
#elif defined(FORWARD)
    surface.tone_mask = 1.0;
#endif
    surface.pop = v_color.a;
#ifdef POP_MAP
    surface.pop *= texture(pop_map, map_uv(MAP_POP, uvs)).r;
#endif
    surface.shift = 1.0;
#ifdef SHIFT_CHANNEL
    surface.shift = saturate(v_shift);
#endif
#ifdef FACE_MAP
    vec2 on_face = map_uv(MAP_FACE, uvs);
    surface.face = vec2(texture(face_map, on_face).r, texture(face_map, vec2(1.0 - on_face.x, on_face.y)).r);
    surface.face_step = fwidth(surface.face);
#endif
#ifdef SHIFT_MAP
    surface.shift *= texture(shift_map, map_uv(MAP_SHIFT, uvs)).r;
#endif
    surface.metallic = v_shade.r;
    surface.roughness = v_shade.a;
#ifdef ROUGHNESS_MAP
    vec4 metal_rough = texture(roughness_map, map_uv(MAP_ROUGHNESS, uvs));
    surface.metallic *= metal_rough.b;
    surface.roughness *= metal_rough.g;
#endif
    surface.emission = MATERIAL(surface.material, emission);
#if defined(EMISSION_MAP) && !defined(HULL)
    surface.emission *= texture(emission_map, map_uv(MAP_EMISSION, uvs)).rgb;
#endif
#if defined(INK_SURFACE_HOOK) || defined(INK_LIGHT_HOOK)
#ifdef HULL
    // A hook may cut holes in a hull, but its colour is the ink's.
    Surface hooked = surface;
    run_surface_hook(hooked, coverage);
#else
    run_surface_hook(surface, coverage);
#endif
#endif
    surface.rim = rim_light(surface, uvs);
    return surface;
}
