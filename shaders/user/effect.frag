// Runs a user's effect.
#include "post/scene_inputs.glsl"

#ifdef INK_NAMED_OUTPUTS
void main() {
    ink_effect(gl_FragCoord.xy / vec2(params.extent));
}
#else
layout(location = 0) out vec4 out_color;

void main() {
    out_color = ink_effect(gl_FragCoord.xy / vec2(params.extent));
#ifdef TO_ENGINE
    // The engine's passes take light that is not negative, and an alpha of at most 1.
    out_color = vec4(sanitize(out_color.rgb), sanitize(vec3(min(out_color.a, 1.0))).x);
#elif defined(TO_PICTURE)
    out_color = mix(clamp(out_color, -MAX_RADIANCE, MAX_RADIANCE), vec4(0.0), is_nan(out_color));
#else
    out_color = ink_stored(out_color);
#endif
}
#endif
