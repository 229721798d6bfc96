// Puts the picture on paper: a colour dodge by its lighter parts, and then a multiply.
#include "include/common.glsl"

uniform sampler2D source;
uniform sampler2D paper;

layout(location = 0) out vec4 out_color;

// How far pigment gathers from an edge, as a share of the picture's height.
const float EDGE_WIDTH = 0.0035;
const int EDGE_TAPS = 6;

vec3 pigment_at(vec2 pixel) {
    return sqrt(saturate(textureLod(source, pixel * TEXEL_SIZE(source), 0.0).rgb));
}

// More of the same pigment, where the colours around differ. White has none, and stays white.
vec3 darkened(vec3 color) {
    float radius = max(EDGE_WIDTH * textureSize(source, 0).y, 1.0), change = 0.0;
    vec3 own = sqrt(saturate(color));
    for (int tap = 0; tap < EDGE_TAPS; tap++) {
        float angle = 2.0 * PI * tap / EDGE_TAPS;
        vec2 offset = radius * (tap % 2 == 0 ? 1.0 : 0.6) * vec2(cos(angle), sin(angle));
        change += min(max3(abs(pigment_at(gl_FragCoord.xy + offset) - own)), 0.25);
    }
    return color * pow(max(own, 1e-3), vec3(params.edge_darkening * change * 16.0 / EDGE_TAPS));
}

void main() {
    out_color = TEXEL(source, ivec2(gl_FragCoord.xy));
#ifdef EDGE_DARKENING
    out_color.rgb = darkened(out_color.rgb);
#endif
    vec3 paper_color = texture(paper, gl_FragCoord.xy / params.tile).rgb;
    float dodge = clamp(params.amount * (luminance(paper_color) - params.mean), 0.0, 0.5);
    out_color.rgb *= paper_color * params.color / (1.0 - dodge);
}
