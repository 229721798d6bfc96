// Makes a widened hull as much fainter as it is too wide.
// The nearest pixel beyond it stands in for what it hides.
#include "include/gbuffer_images.glsl"
#include "hulls/thin_hulls.glsl"

uniform sampler2D source;

layout(location = 0) out vec4 out_color;
#ifdef SECOND_TARGET
layout(location = 1) out vec4 out_second;
#endif

// Steps outwards, from the last resort to the first choice. Where hulls crowd, the surface's own side must do.
const float STEPS[3] = { -1.0, 2.0, 1.0 };

vec4 faded_at(ivec2 pixel) {
    ivec2 behind = pixel;
    uvec2 geometry = geometry_at(pixel);
    vec4 color = TEXEL(source, pixel);
    float opacity = hull_width(geometry) / WIDENED_HULL;
    if (!is_thin_hull(geometry) || opacity >= 1.0) return color;

    for (int tap = 0; tap < STEPS.length(); tap++) {
        ivec2 other = pixel + ivec2(round(STEPS[tap] * hull_outward(geometry)));
        behind = has_flag(geometry_at(other).y, SURFACE_IS_HULL) ? behind : other;
    }
    return mix(saturate(TEXEL(source, behind)), color, opacity);
}

void main() {
    out_color = faded_at(ivec2(gl_FragCoord.xy));
#ifdef SECOND_TARGET
    out_second = out_color;
#endif
}
