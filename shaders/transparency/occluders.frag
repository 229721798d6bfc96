// Copies the picture's opaque surfaces into an offscreen layer, with no colour and no ink of their own.
#include "include/gbuffer_images.glsl"

layout(location = 0) out uvec2 out_geometry;
layout(location = 1) out vec4 out_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depth_at(pixel);
    if (depth == 0.0) discard;
    // Of two surfaces that coincide, the layer's shows, as any blended one does.
    gl_FragDepth = uintBitsToFloat(floatBitsToUint(depth) - 1u);
    out_geometry = uvec2(geometry_at(pixel).x, OCCLUDER);
    out_color = vec4(0.0);
}
