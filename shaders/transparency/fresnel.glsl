// What glass does to its own surface, however the light behind it is found.
#include "material/surface.glsl"

// `facing_step` is how much N.V changes across a pixel.
float fresnel_share(Optics optics, float facing, float facing_step) {
    float share = saturate(1.5 * (1.0 - facing)), steps = share * (optics.fresnel_bands + 1.0);
    float edge = clamp(round(steps), 1.0, max(optics.fresnel_bands, 1.0));
    float per_pixel = 1.5 * (optics.fresnel_bands + 1.0) * facing_step;
    float banded = (edge - 1.0 + filtered_step(steps - edge, per_pixel)) / max(optics.fresnel_bands, 1.0);
    share = optics.fresnel_bands > 0.0 ? banded : share;
    return share * share * optics.fresnel.a;
}

// Leaves the surface only what is not clear of it, and its rim. Gives the share of light that passes.
vec3 clear_surface(inout Surface surface, Optics optics, float coverage, float fresnel) {
    vec3 passed = mix(vec3(1.0), optics.glass * surface.color, coverage) * (1.0 - coverage * fresnel);
    float solid = coverage * (1.0 - optics.glass) * (1.0 - coverage * fresnel);
    surface.color *= solid;
    surface.shade *= solid;
    surface.rim = vec4(surface.rim.rgb + coverage * fresnel * optics.fresnel.rgb, 1.0);
    return passed;
}
