// A fragment of a mesh as a Surface: all that needs UVs or a material's textures.
#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL
#include "include/maps.glsl"
#define VARYING in
#include "include/varyings.glsl"

// From here up a texel of a blended material counts as opaque, and goes through the G-buffer.
const float SOLID = 0.998;

// A darker, more saturated version of a colour. Greys have no hue to deepen, so they turn cool.
vec3 painted_shade(vec3 color) {
    vec3 hue = color / max(greatest(color), 1e-6);
    float greyness = smoothstep(0.7, 1.0, min(hue.r, min(hue.g, hue.b)));
    return color * sqrt(hue) * mix(vec3(0.50, 0.44, 0.52), vec3(0.42, 0.42, 0.60), greyness);
}

vec3 surface_normal(uint material) {
    vec3 normal = unit(v_normal);
#ifdef NORMAL_MAP
    vec3 bent = texture(normal_map, place(MAP_NORMAL, v_uvs)).xyz * 2.0 - 1.0;
    bent.xy *= materials[material].normal_strength;
    vec3 tangent = unit(v_tangent.xyz - normal * dot(normal, v_tangent.xyz));
    normal = unit(mat3(tangent, cross(normal, tangent) * v_tangent.w, normal) * bent);
#endif
    return gl_FrontFacing ? normal : -normal;
}

// Leaves the position and the steps to the caller.
Surface material_surface(out float alpha) {
    vec4 tint = vec4(1.0);
#ifdef VERTEX_COLORS
    tint = max(v_tint, 0.0);
#endif
#ifdef BASE_MAP
    tint *= texture(base_map, place(MAP_BASE, v_uvs));
#endif
    alpha = tint.a;

    Surface surface;
    surface.material = v_ids.y;
    surface.flags = v_ids.z;
    surface.normal = surface_normal(surface.material);
    surface.color = v_color.rgb * tint.rgb;
#ifdef SHADE_MAP
    surface.shade = v_shade.rgb * texture(shade_map, place(MAP_SHADE, v_uvs)).rgb;
#else
    surface.shade = has(surface.flags, SURFACE_OWN_SHADE) ? v_shade.rgb * tint.rgb : painted_shade(surface.color);
#endif
    surface.pop = v_color.a;
#ifdef POP_MAP
    surface.pop *= texture(pop_map, place(MAP_POP, v_uvs)).r;
#endif
    surface.metallic = v_shade.r;
    surface.roughness = v_shade.a;
#ifdef ROUGHNESS_MAP
    vec4 metal_rough = texture(roughness_map, place(MAP_ROUGHNESS, v_uvs));
    surface.metallic *= metal_rough.b;
    surface.roughness *= metal_rough.g;
#endif
    surface.emission = materials[surface.material].emission;
#ifdef EMISSION_MAP
    surface.emission *= texture(emission_map, place(MAP_EMISSION, v_uvs)).rgb;
#endif
    return surface;
}

#endif
