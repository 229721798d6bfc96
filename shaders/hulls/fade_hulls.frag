// Makes a widened hull as much fainter as it is too wide.
// The nearest pixel beyond it stands in for what it hides.
#include "include/gbuffer_images.glsl"
#include "hulls/thin_hulls.glsl"

uniform sampler2D source;

layout(location = 0) out vec4 out_color;

// Steps outwards, from the last resort to the first choice. Where hulls crowd, the surface's own side must do.
const float STEPS[3] = { -1.0, 2.0, 1.0 };

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), behind = pixel;
    uvec2 geometry = geometry_at(pixel);
    out_color = TEXEL(source, pixel);
    float opacity = hull_width(geometry) / WIDENED_HULL;
    if (!is_thin_hull(geometry) || opacity >= 1.0) return;

    for (int tap = 0; tap < STEPS.length(); tap++) {
        ivec2 other = pixel + ivec2(round(STEPS[tap] * hull_outward(geometry)));
        behind = has_flag(geometry_at(other).y, SURFACE_IS_HULL) ? behind : other;
    }
    out_color = mix(saturate(TEXEL(source, behind)), out_color, opacity);
}
