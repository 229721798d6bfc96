// One title: a TEXT, whose image has the letters in red and with their outline in green, or else a panel.
#include "include/common.glsl"

layout(set = DRAW_SET) uniform sampler2D picture;

layout(location = 0) out vec4 out_color;

void main() {
    vec4 fill = vec4(params.color.rgb, 1.0);
#ifdef TEXT
    vec2 covered = texelFetch(picture, ivec2(gl_FragCoord.xy) - ivec2(params.corner), 0).rg;
#else
    vec2 half_size = (params.rect.zw - params.rect.xy) / 2.0, offset = gl_FragCoord.xy - params.rect.xy - half_size;
    float radius = min(params.radius, min(half_size.x, half_size.y));
    vec2 outside = abs(offset) - half_size + radius;
    float distance = radius > 0.0 ? length(max(outside, 0.0)) - radius : -1e9;
    distance = max(distance, max(outside.x, outside.y) - radius);
    vec2 covered = saturate(0.5 - distance + vec2(0.0, params.outline));
#endif
#ifdef TEXTURED
    // Half a texel is kept from the edges, where the sampler would wrap around.
    vec2 uv = 0.5 + 0.5 * offset / half_size, inset = min(max(0.5 * TEXEL_SIZE(picture), 0.5 / half_size), 0.5);
    vec4 texel = textureGrad(picture, clamp(uv, inset, 1.0 - inset), dFdx(uv), dFdy(uv));
    fill *= vec4(texel.rgb, 1.0) * saturate(texel.a);
#endif
    vec4 outline = vec4(params.outline_color.rgb, 1.0) * params.outline_color.a * (covered.g - covered.r);
    out_color = (fill * covered.r + outline) * params.color.a;
}
