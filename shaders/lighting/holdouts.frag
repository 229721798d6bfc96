// Replaces holdouts with nothing, and shadow catchers with black that is as opaque as their shadows are dark.
#include "include/lighting.glsl"
#include "include/read_gbuffer.glsl"

layout(location = 0) out vec4 out_color;

void main() {
    Surface surface = read_surface();
    uint flags = MATERIAL(surface.material, flags);
    if (!has_flag(flags, SURFACE_HOLDOUT | SURFACE_SHADOW_CATCHER)) discard;
    light_surface(surface);
    float darkness = 1.0 - luminance(terms.shade_color) / max(luminance(terms.lit_color), 1e-6);
    float alpha = has_flag(flags, SURFACE_HOLDOUT) ? 0.0 : terms.blocked * saturate(darkness);
#ifdef LAYERS
    out_color = vec4(lighting.layer[3].rgb, 1.0) * alpha;
#else
    out_color = vec4(0.0, 0.0, 0.0, alpha);
#endif
}
