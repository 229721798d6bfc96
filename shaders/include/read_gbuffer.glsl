// The surface that the G-buffer holds at a fragment.
#include "include/gbuffer_images.glsl"

// A step to the next pixel counts only if that is on the same smooth surface.
void keep_if_smooth(inout vec3 position_step, inout vec3 normal_step, float material_step, float pixel_size) {
    bool same = material_step == 0.0 && length(normal_step) < 0.35 && length(position_step) < 16.0 * pixel_size;
    position_step = same ? position_step : vec3(0.0);
    normal_step = same ? normal_step : vec3(0.0);
}

// Takes derivatives, so it must come before any branch.
Surface read_surface() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec2 geometry = geometry_at(pixel);
    vec4 albedo = albedo_at(pixel);
    vec4 shade = shade_at(pixel);
    float distance = distance_at(depth_at(pixel));

    Surface surface;
    surface.position = position_at(gl_FragCoord.xy, distance);
    surface.normal = unpack_normal(geometry.x);
    surface.is_curved = IS_CURVED(surface.normal);
    surface.color = albedo.rgb;
    surface.pop = albedo.a;
    surface.shade = shade.rgb;
    surface.metallic = shade.r;
    surface.roughness = surface.shift = shade.a;
    surface.material = unpack_material(geometry.y);
    surface.flags = geometry.y;
#if defined(EMISSION_IMAGE)
    surface.emission = TEXEL(emission_image, pixel).rgb;
#elif defined(EMISSION)
    surface.emission = MATERIAL(surface.material, emission);
#else
    surface.emission = vec3(0.0);
#endif
#ifdef RIM_IMAGE
    surface.rim = TEXEL(rim_image, pixel);
#else
    surface.rim = vec4(0.0);
#endif
    surface.position_step = surface.normal_step = mat2x3(0.0);
#ifdef SMOOTH
    surface.position_step = mat2x3(dFdxFine(surface.position), dFdyFine(surface.position));
    surface.normal_step = mat2x3(dFdxFine(surface.normal), dFdyFine(surface.normal));
    float material = float(surface.material), pixel_size = pixel_size_at(distance);
    keep_if_smooth(surface.position_step[0], surface.normal_step[0], dFdxFine(material), pixel_size);
    keep_if_smooth(surface.position_step[1], surface.normal_step[1], dFdyFine(material), pixel_size);
#endif
    return surface;
}
