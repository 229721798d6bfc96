// The forward route: lights a surface with the same functions as one in the G-buffer.
#include "include/pattern.glsl"
#include "include/lighting.glsl"
#include "include/glass.glsl"
#include "include/reflection.glsl"
#ifdef THROUGH
#include "include/read_gbuffer.glsl"
#endif

layout(location = 0) out vec4 out_color;
#ifdef COVERAGE_IMAGE
layout(location = 1) out vec4 out_coverage;
#endif

void main() {
    float coverage;
    Surface surface = material_surface(coverage);
    surface.position_step = mat2x3(dFdx(surface.position), dFdy(surface.position));
    surface.normal_step = mat2x3(dFdx(surface.normal), dFdy(surface.normal));
    surface.is_curved = IS_CURVED(surface.normal);
    surface.lit_point = surface.position;
    surface.origin = v_origin;
#ifdef FACETED
    surface.lit_point = v_corner;
    surface.is_curved = false;
#endif
#ifdef PATTERN_MAP
    surface.pattern = pattern_at(surface.material);
#endif
#ifdef REFLECTING
    reflect_surroundings(surface);
#endif

    bool in_gbuffer = coverage >= SOLID && !has(surface.flags, SURFACE_SEE_THROUGH);
#if defined(REFRACTING)
    float alpha = see_through(surface, coverage);
    if (coverage <= 0.0 || is_peeled()) discard;
    vec3 light = shade_surface(surface);
    out_color = vec4(light, max(alpha, saturate(greatest(light))));
    return;
#elif defined(THROUGH)
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float behind = distance_at(gl_FragCoord.z) - distance_at(depth_at(pixel));
    bool is_veiled = has(MATERIAL(unpack_material(geometry_at(pixel).y), flags), SURFACE_VEIL);
    if (!is_veiled || behind <= 0.0 || behind > MATERIAL(surface.material, show_through_depth)) discard;
    coverage *= MATERIAL(surface.material, show_through);
#elif defined(OPAQUE)
    if (!in_gbuffer) discard;
    coverage = 1.0;
#else
    if (coverage <= 0.0 || in_gbuffer) discard;
#endif
#ifdef BEHIND_GLASS
    if (is_before_glass()) discard;
#endif
    out_color = vec4(shade_surface(surface), 1.0) * coverage;
#ifdef COVERAGE_IMAGE
    out_coverage = vec4(coverage);
#endif
}
