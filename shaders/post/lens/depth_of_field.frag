// Gathers the pixels whose circles of confusion cover this one, along a spiral in the aperture's shape.
#include "include/common.glsl"

uniform sampler2D source;
uniform sampler2D radii;

layout(location = 0) out vec4 out_color;

const float GOLDEN_ANGLE = 2.39996323;

// The distance to the aperture's edge, as a fraction of its radius.
float aperture_edge(float angle) {
    float side = max(params.blade_angle, 1e-3);
    return cos(side / 2.0) / cos(mod(angle, side) - side / 2.0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float own = TEXEL(radii, pixel).x * params.scale, spacing = params.max_radius * params.scale / params.taps;
    // The fourth power of a small radius keeps a sharp pixel as it is, and a blurred one free of its own trace.
    float behind_weight = 1.0 / (1.0 + own * own * own * own), front_weight = 0.0;
    vec4 behind = TEXEL(source, pixel) * behind_weight, front = vec4(0.0);
    for (uint tap = 0u; tap < AT_RUN_TIME(params.taps); tap++) {
        float distance = (tap + 0.5) * spacing, angle = params.first_angle + tap * GOLDEN_ANGLE, edge = aperture_edge(angle);
        float area = 2.0 * PI * distance * spacing * edge * edge;
        ivec2 other = ivec2(gl_FragCoord.xy - vec2(cos(angle), sin(angle)) * distance * edge);
        float radius = TEXEL(radii, other).x * params.scale;
        vec4 color = TEXEL(source, other);
        if (radius < own - 1.0) {
            // What is nearer spreads over this pixel by its own radius, so a sharp subject leaves no halo.
            float weight = saturate(abs(radius) - distance) * area / (PI * max(radius * radius, 1.0));
            front += color * weight;
            front_weight += weight;
        } else {
            // What is further shows only as far as this pixel is blurred itself.
            float weight = saturate(abs(own) - distance) * area;
            behind += color * weight;
            behind_weight += weight;
        }
    }
    out_color = mix(behind / behind_weight, front / max(front_weight, 1e-6), saturate(front_weight));
}
