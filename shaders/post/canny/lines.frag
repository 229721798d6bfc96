// Draws the ridges that are strong, or that join a strong one.
#include "post/canny/canny.glsl"

uniform usampler2D labels;
uniform usampler2D slopes;

layout(location = 0) out vec4 out_color;

bool is_edge(ivec2 pixel) {
    return TEXEL(labels, pixel).x == STRONG;
}

bool widens_to(ivec2 pixel, ivec2 across) {
    return is_edge(pixel - across) && across_edge(uintBitsToFloat(TEXEL(slopes, pixel - across).xy)) == across;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    bool is_drawn = is_edge(pixel);
#ifdef WIDE
    is_drawn = is_drawn || widens_to(pixel, ivec2(1, 0)) || widens_to(pixel, ivec2(0, 1));
#endif
    out_color = is_drawn ? params.color : vec4(0.0);
}
