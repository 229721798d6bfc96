// Cuts a figure out of a quad.
#include "transparency/blending.glsl"
#include "include/fog.glsl"

layout(set = DRAW_SET) uniform sampler2D picture;
// The nearest blended surface of the draw orders before the last.
uniform sampler2D earlier_groups;

layout(location = 0) in vec4 v_place;
layout(location = 1) flat in vec4 v_color;
layout(location = 2) flat in uint v_figure;

const float RING_WIDTH = 0.16;

// 1 where `depth` is above zero.
float inside(float depth, float depth_per_pixel) {
#ifdef SMOOTH
    return saturate(depth / max(depth_per_pixel, 1e-6));
#else
    return step(0.0, depth);
#endif
}

float coverage(vec2 place) {
    float radius = length(place), depth = 1.0 - radius;
    if (v_figure == SHAPE_SQUARE) depth = 1.0 - max(abs(place.x), abs(place.y));
    if (v_figure == SHAPE_RING) depth = min(depth, radius - 1.0 + RING_WIDTH);
    // What four circles around the corners leave.
    if (v_figure == SHAPE_STAR) depth = distance(abs(place), vec2(1.0)) - 1.0;
    float covered = inside(depth, length(vec2(dFdx(depth), dFdy(depth))));
    return v_figure == SHAPE_GLOW ? covered * depth * depth : covered;
}

void main() {
    vec4 color = v_color * coverage(v_place.zw);
#ifdef TEXTURED
    vec4 texel = texture(picture, v_place.xy);
    color *= vec4(texel.rgb, 1.0) * texel.a;
#endif
#if defined(BEHIND_EARLIER_GROUPS)
    if (gl_FragCoord.z >= TEXEL(earlier_groups, gl_FragCoord.xy - 0.5).x) discard;
#elif defined(BEFORE_EARLIER_GROUPS)
    if (gl_FragCoord.z < TEXEL(earlier_groups, gl_FragCoord.xy - 0.5).x) discard;
#endif
    color = apply_fog(color, distance_at(gl_FragCoord.z), 1.0);
#ifdef LAYERS
    // A sprite's light is emission.
    color.rgb = color.rgb * lighting.layer[0].w + color.a * lighting.layer[3].rgb;
#endif
    blend(color, gl_FragCoord.z, 0.0);
}
