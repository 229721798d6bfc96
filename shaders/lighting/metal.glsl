// How a toon metal takes what it reflects, however that is found.
#include "include/curves.glsl"

// What is looked up in its curves, as a light's angle is.
float brightness_of(vec3 light) {
    return sqrt(saturate(max3(light)));
}

// What multiplies its colours: one of its tones, tinted by the light's hue. `shading` is its shade over its colour.
vec3 metal_tone(vec3 light, float brightness_step, int rows, bool has_ramp, vec3 shading) {
    float x = brightness_of(light);
    vec3 tone = has_ramp ? curve(rows + ROW_RAMP, x, brightness_step).rgb : mix(shading, vec3(1.0), curve(rows + ROW_TONES, x, brightness_step).r);
    return min(tone, 1.0) * (light + 0.02) / (max3(light) + 0.02);
}
