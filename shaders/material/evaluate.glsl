// Evaluates a material at a point, for the rasteriser and for rays alike. They differ only in how they
// read a texture, so the includer defines:
// - COLOR_MAP(sampler, map, uvs) and DATA_MAP(sampler, map, uvs), which give white without the map;
// - HAS_MAP(map), since rays compile in every map that any material has;
// - PER_PIXEL(value), which is how much a value changes across a pixel.
#include "material/hue_shift.glsl"
#include "material/rim.glsl"

// What a mesh supplies at the point.
struct MaterialInputs {
    vec4 color_and_pop;
    vec4 shade_and_roughness;
    vec4 vertex_color;
    // Both UV sets.
    vec4 uvs;
    // The channel of the vertex colour that shifts the shadow, or 1.
    float shift;
};

#ifdef SPHERE_MAP
vec3 with_sphere(vec3 color, vec3 normal, vec4 uvs) {
#ifndef SPHERE_BY_UVS
    uvs = (0.5 + 0.5 * vec2(dot(normal, view.right), dot(normal, view.down))).xyxy;
#endif
    vec4 texel = DATA_MAP(sphere_map, MAP_SPHERE, uvs);
#ifdef SPHERE_ADDS
    return to_linear(min(to_srgb(color) + texel.rgb * texel.a, 1.0));
#else
    return to_linear(to_srgb(color) * texel.rgb);
#endif
}
#endif

// Fills in the colours and the scalars of a surface that has its material, its flags and its normal.
// Returns the alpha of its texture and its vertices.
float evaluate_material(inout Surface surface, MaterialInputs inputs) {
    vec4 tint = inputs.vertex_color, uvs = inputs.uvs;
#ifdef BASE_MAP
    tint *= COLOR_MAP(base_map, MAP_BASE, uvs);
#endif
    surface.color = inputs.color_and_pop.rgb * tint.rgb;
#if defined(SPHERE_MAP) && !defined(DEPTH_ONLY) && !defined(HULL)
    surface.color = with_sphere(surface.color, surface.normal, uvs);
#endif

    bool has_own_shade = has_flag(surface.flags, SURFACE_OWN_SHADE);
    vec3 shade = inputs.shade_and_roughness.rgb;
#ifdef ONE_COLOR
    surface.shade = shade;
#else
    surface.shade = has_own_shade ? shade * tint.rgb : painted_shade(surface.color);
#endif
#ifdef SHADE_MAP
    surface.shade = HAS_MAP(MAP_SHADE) ? shade * COLOR_MAP(shade_map, MAP_SHADE, uvs).rgb : surface.shade;
    has_own_shade = has_own_shade || HAS_MAP(MAP_SHADE);
#endif
#ifdef HUE_SHIFT
    float hue_mask = 1.0;
#ifdef HUE_MAP
    hue_mask = DATA_MAP(hue_map, MAP_HUE, uvs).r;
#endif
    shift_hue(surface, hue_mask, has_own_shade);
#endif

#if defined(FORWARD) && defined(TONE_MAP)
    surface.tone_mask = DATA_MAP(tone_map, MAP_TONES, uvs).r;
#elif defined(FORWARD)
    surface.tone_mask = 1.0;
#endif
    surface.pop = inputs.color_and_pop.a;
#ifdef POP_MAP
    surface.pop *= DATA_MAP(pop_map, MAP_POP, uvs).r;
#endif
    surface.shift = saturate(inputs.shift);
#ifdef SHIFT_MAP
    surface.shift *= DATA_MAP(shift_map, MAP_SHIFT, uvs).r;
#endif
    surface.metallic = inputs.shade_and_roughness.r;
    surface.roughness = inputs.shade_and_roughness.a;
#ifdef ROUGHNESS_MAP
    vec4 metallic_roughness = DATA_MAP(roughness_map, MAP_ROUGHNESS, uvs);
    surface.metallic *= metallic_roughness.b;
    surface.roughness *= metallic_roughness.g;
#endif
    surface.emission = MATERIAL(surface.material, emission);
#if defined(EMISSION_MAP) && !defined(HULL)
    surface.emission *= COLOR_MAP(emission_map, MAP_EMISSION, uvs).rgb;
#endif
    return tint.a;
}

// The rim light with the hair band and the matcap, as `Surface.rim` holds them. It follows any surface
// hook, which may change the normal.
vec4 evaluate_rim(Surface surface, vec3 to_camera, vec4 uvs) {
    uint material = surface.material;
    float facing = dot(surface.normal, to_camera);
    vec3 rim = MATERIAL(material, rim) * rim_share(material, facing);
    vec3 right = safe_normalize(cross(to_camera, view.down)), down = cross(right, to_camera);
    float height = -dot(down, surface.normal), strand = 0.0, band_width = MATERIAL(material, hair_band_width);
#ifdef HAIR_BAND_MAP
    strand = HAS_MAP(MAP_HAIR_BAND) ? 2.0 * DATA_MAP(hair_band_map, MAP_HAIR_BAND, uvs).r - 1.0 : 0.0;
#endif
    float from_band = height - MATERIAL(material, hair_band_height) - band_width * strand;
    float per_pixel = PER_PIXEL(height) + band_width * PER_PIXEL(strand);
    // The band thins towards the sides of the head, as artists draw it.
    float half_width = 0.5 * band_width * saturate(2.0 * facing - 0.5);
    vec2 sides = saturate((vec2(half_width, -half_width) - from_band) / max(per_pixel, 1e-6) + 0.5);
    rim += MATERIAL(material, hair_band) * (sides.x - sides.y);
#ifdef MATCAP_MAP
    vec2 on_sphere = 0.5 + 0.495 * vec2(dot(right, surface.normal), dot(down, surface.normal));
    rim += HAS_MAP(MAP_MATCAP) ? MATERIAL(material, matcap_color) * COLOR_MAP(matcap_map, MAP_MATCAP, on_sphere.xyxy).rgb : vec3(0.0);
#endif
#ifdef RIM_MAP
    rim *= COLOR_MAP(rim_map, MAP_RIM, uvs).rgb;
#endif
    return vec4(min(rim, 1.0), MATERIAL(material, rim_lighting));
}
