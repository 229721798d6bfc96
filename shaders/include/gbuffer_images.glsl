// For passes that read the G-buffer.
#include "include/gbuffer.glsl"
#include "include/surface.glsl"
#include "include/view.glsl"

layout(binding = 2) uniform sampler2D depth_image;
layout(binding = 3) uniform usampler2D geometry_image;
layout(binding = 4) uniform sampler2D albedo_image;
layout(binding = 5) uniform sampler2D shade_image;
layout(binding = 6) uniform sampler2D emission_image;
layout(binding = 7) uniform usampler2D object_image;
layout(binding = 21) uniform sampler2D rim_image;

float depth_at(ivec2 pixel) {
    return TEXEL(depth_image, pixel).x;
}

uvec2 geometry_at(ivec2 pixel) {
    return TEXEL(geometry_image, pixel).xy;
}
