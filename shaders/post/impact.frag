// An IMPACT_FRAME reduces the picture to two colours. SPEED_LINES are wedges that point at a centre, or are PARALLEL.
#include "include/noise.glsl"

uniform sampler2D source;

layout(location = 0) out vec4 out_color;

// `offset` is from the centre, in picture heights.
float line_coverage(vec2 offset, float height) {
#ifdef PARALLEL
    float along = dot(offset, params.direction), aside = dot(offset, vec2(-params.direction.y, params.direction.x));
    float across = aside * params.count / PI, cell_pixels = PI * height / params.count;
#else
    float along = length(offset), across = (atan(offset.y, offset.x + 1e-9) / (2.0 * PI) + 0.5) * params.count;
    float cell_pixels = 2.0 * PI * along * height / params.count;
#endif
    vec3 random = hash3(ivec3(floor(across), params.seed, 1));
#ifdef PARALLEL
    float taper = saturate(1.0 - abs(along - 2.0 * random.x + 1.0) / (0.4 + random.z)) * saturate(abs(aside) / max(params.clear, 1e-6) - 0.5);
#else
    float taper = saturate((along - params.clear - 0.3 * random.x) / 0.5);
#endif
    // Each line has a cell of its own, within which it is placed at random. Most are thin.
    float half_width = 0.5 * params.width * mix(0.1, 1.0, random.y * random.y), middle = mix(half_width, 1.0 - half_width, random.z);
    float distance = abs(fract(across) - middle) * cell_pixels, reach = half_width * taper * cell_pixels;
    return saturate(min(reach - distance + 0.5, 2.0 * reach));
}

void main() {
    out_color = TEXEL(source, ivec2(gl_FragCoord.xy));
#ifdef IMPACT_FRAME
    float margin = luminance(to_srgb(saturate(out_color.rgb / max(out_color.a, 1e-6)))) - params.threshold;
    out_color.rgb = mix(params.dark, params.light, saturate(0.5 + margin / max(fwidth(margin), 1e-6))) * out_color.a;
#endif
#ifdef SPEED_LINES
    vec2 size = vec2(textureSize(source, 0));
    float coverage = line_coverage((gl_FragCoord.xy - params.center * size) / size.y, size.y);
    out_color = mix(out_color, vec4(params.line_color.rgb, 1.0), coverage * params.line_color.a);
#endif
}
