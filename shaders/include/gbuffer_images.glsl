// The G-buffer's images, for the passes that read them.
#include "include/gbuffer.glsl"
#include "material/surface.glsl"
#include "include/view.glsl"

uniform sampler2D depth_image;
uniform usampler2D geometry_image;
uniform sampler2D albedo_image;
uniform sampler2D shade_image;
uniform sampler2D emission_image;
uniform usampler2D object_image;
uniform sampler2D rim_image;

float depth_at(ivec2 pixel) {
    return TEXEL(depth_image, pixel).x;
}

uvec2 geometry_at(ivec2 pixel) {
    return TEXEL(geometry_image, pixel).xy;
}

vec4 albedo_at(ivec2 pixel) {
#ifdef ALBEDO_IMAGE
    return TEXEL(albedo_image, pixel);
#else
    uint material = unpack_material(geometry_at(pixel).y);
    return MATERIAL(material, color_and_pop);
#endif
}

vec4 shade_at(ivec2 pixel) {
#ifdef SHADE_IMAGE
    return TEXEL(shade_image, pixel);
#else
    uint bits = geometry_at(pixel).y;
    vec4 shade = plain_shade(unpack_material(bits), albedo_at(pixel).rgb);
    return has_flag(bits, SURFACE_PBR) ? shade.rrra : vec4(shade.rgb, 1.0);
#endif
}
