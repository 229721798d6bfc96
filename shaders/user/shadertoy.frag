// Converts between the engine's images, which are linear with y down, and Shadertoy's, which are sRGB with y up.
#include "include/common.glsl"

uniform sampler2D source;

layout(location = 0) out vec4 out_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    out_color = texelFetch(source, ivec2(pixel.x, textureSize(source, 0).y - 1 - pixel.y), 0);
#if defined(ENCODE)
    out_color.rgb = sign(out_color.rgb) * to_srgb(abs(out_color.rgb));
#elif defined(DECODE)
    // Shadertoy shows no alpha, so its shaders leave anything there.
    out_color = vec4(sanitize(to_linear(sanitize(out_color.rgb))), 1.0);
#endif
}
