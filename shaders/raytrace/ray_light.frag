// Puts each finished path's light into its pixel.
#define FINISHING
#undef SMOOTH
#include "include/gbuffer_images.glsl"
#include "lighting/metal.glsl"
#include "raytrace/paths.glsl"

CELLS(paths);

layout(location = 0) out vec4 out_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (!is_traced(geometry_at(pixel).y)) discard;
    uint path = 4u * (uint(pixel.y) * uint(view.size.x) + uint(pixel.x)), metal = CELL(paths, path + 2u).w;
    out_color = unpack_color(CELL(paths, path + 1u).xy);
    if (metal != 0u) {
        uint material = metal - 1u;
        uvec4 outer = CELL(paths, path + 3u);
        vec3 plain_color = MATERIAL(material, color_and_pop).rgb;
        vec3 shading = plain_shade(material, plain_color).rgb / max(plain_color, 1e-3);
        vec3 tone = metal_tone(out_color.rgb, 0.0, MATERIAL(material, toon).curves, has_flag(MATERIAL(material, flags), SURFACE_RAMP), shading);
        vec4 passed = unpack_color(outer.zw);
        out_color = unpack_color(outer.xy) + vec4(passed.rgb * tone * saturate(1.0 - passed.a), 0.0);
    }
    out_color.a = saturate(out_color.a);
}
