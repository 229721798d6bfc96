// Mixes the two pixels of each traced edge by the area that the edge cuts off.
#include "outline/edges.glsl"

uniform usampler2D seeds;
uniform sampler2D source;

layout(location = 0) out vec4 out_color;

// The share of a pixel that a seed's line cuts off. `side` is 1 across its crack, and -1 in its own pixel.
float area(uint seed, float side) {
    vec2 line = seed_line(seed);
    float offset = side * line.x, rise = max(abs(line.y), has_flag(seed, SEED_DOUBTFUL) ? 1.0 : 1e-4);
    float tip = max(offset + rise / 2.0, 0.0);
    return tip >= rise ? offset : tip * tip / (2.0 * rise);
}

// Clamped first: a sliver of something very bright would otherwise fill its pixel.
vec4 color_at(ivec2 pixel) {
    return saturate(TEXEL(source, pixel));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint own = bits_at(seeds, pixel), left = bits_at(seeds, pixel - ivec2(1, 0)), above = bits_at(seeds, pixel - ivec2(0, 1));
    out_color = TEXEL(source, pixel);
    if ((own | left | above) == 0u) return;

    vec3 shares = vec3(area(own, -1.0), area(left, 1.0), area(above, 1.0));
    shares *= vec3(own != 0u, has_flag(left, SEED_RIGHT), above != 0u && !has_flag(above, SEED_RIGHT));
    // Cracks of both kinds may cut off one and the same corner, so only one kind counts.
    vec3 upright = vec3(has_flag(own, SEED_RIGHT), 1.0, 0.0);
    shares *= dot(shares, upright) > dot(shares, 1.0 - upright) ? upright : 1.0 - upright;
    float total = shares.x + shares.y + shares.z;
    vec4 others = shares.x * color_at(pixel + seed_across(own))
        + shares.y * color_at(pixel - ivec2(1, 0))
        + shares.z * color_at(pixel - ivec2(0, 1));
    out_color = (saturate(out_color) * max(1.0 - total, 0.0) + others) / max(total, 1.0);
}
