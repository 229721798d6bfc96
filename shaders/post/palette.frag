// Reduces the picture to a few levels of each channel or of luminance, or to given colours.
#include "include/common.glsl"

uniform sampler2D source;
// Each is two cells: in Oklab, and in linear light.
CELLS(colors);

layout(location = 0) out vec4 out_color;

// How far from one value to the next a pixel must be to take the next. Bayer's matrix, of 8 x 8.
float threshold() {
#ifdef DITHER
    uvec2 cell = uvec2(gl_FragCoord.xy) / params.dither_size;
    uvec3 bits = uvec3(0, 1, 2), high = (uvec3(cell.x ^ cell.y) >> bits & 1u) * 2u + (uvec3(cell.y) >> bits & 1u);
    return 0.5 + params.dither * ((16.0 * high.x + 4.0 * high.y + high.z + 0.5) / 64.0 - 0.5);
#else
    return 0.5;
#endif
}

#ifdef COLORS
// Distances in it are about as the eye judges them. post_tables.rs has the same.
vec3 oklab(vec3 light) {
    vec3 cones = mat3(0.41222, 0.21190, 0.08830, 0.53633, 0.68070, 0.28172, 0.05145, 0.10740, 0.62998) * light;
    return mat3(0.21045, 1.97800, 0.02590, 0.79362, -2.42859, 0.78277, -0.00407, 0.45059, -0.80868) * pow(cones + 1e-12, vec3(1.0 / 3.0));
}

#define COLOR(index, cell) uintBitsToFloat(CELL(colors, 2 * (index) + cell).xyz)

vec3 reduced(vec3 light) {
    vec3 wanted = oklab(light);
    int nearest = 0, index = 0;
    float least = 1e9;
    do {
        float error = distance(wanted, COLOR(index, 0));
        nearest = error < least ? index : nearest;
        least = min(least, error);
    } while (++index < AT_RUN_TIME(params.count));
#ifdef DITHER
    // The nearest colour's partner is the one that mixes with it best. Far ones would speckle, and count as worse.
    vec3 own = COLOR(nearest, 0);
    int partner = nearest;
    float share = 0.0;
    index = 0;
    do {
        vec3 direction = COLOR(index, 0) - own;
        float along = saturate(dot(wanted - own, direction) / max(dot(direction, direction), 1e-12));
        float error = distance(wanted, own + along * direction) + 0.3 * along * length(direction);
        if (error < least) {
            least = error;
            partner = index;
            share = along;
        }
    } while (++index < AT_RUN_TIME(params.count));
    // Each colour of the pair keeps the same dither cells, whichever is nearer.
    if (share > (partner > nearest ? threshold() : 1.0 - threshold())) nearest = partner;
#endif
    return COLOR(nearest, 1);
}
#else
vec3 in_levels(vec3 light) {
    float steps = params.count - 1.0;
    return to_linear(floor(to_srgb(light) * steps + 1.0 - threshold()) / steps);
}

vec3 reduced(vec3 light) {
#ifdef KEEP_HUE
    // No channel may pass 1, since clipping it would change the hue.
    float own = max(luminance(light), 1e-6);
    return light * min(in_levels(vec3(own)).x / own, 1.0 / max(max3(light), 1e-6));
#else
    return in_levels(light);
#endif
}
#endif

vec4 reduced(vec4 color) {
    return vec4(reduced(saturate(color.rgb / max(color.a, 1e-6))), 1.0) * color.a;
}

vec4 root_at(ivec2 offset) {
    return sqrt(saturate(TEXEL(source, ivec2(gl_FragCoord.xy) + offset)));
}

void main() {
#ifdef SMOOTH
    // Snapping a smoothed edge would make it jagged again, so four points in the pixel are snapped.
    // They lean towards the neighbours by square roots, since in linear light dark lines would thin.
    mat4 around = mat4(root_at(ivec2(1, 0)), root_at(ivec2(0, 1)), root_at(ivec2(-1, 0)), root_at(ivec2(0, -1)));
    vec4 own = root_at(ivec2(0));
    out_color = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) {
        vec4 root = own + 0.25 * (around[tap] - own) + 0.08 * (around[(tap + 1) % 4] - own);
        out_color += 0.25 * reduced(root * root);
    }
#else
    out_color = reduced(TEXEL(source, ivec2(gl_FragCoord.xy)));
#endif
}
