// Small helpers that any shader may use.
#include "include/data.glsl"

#define saturate(x) clamp(x, 0.0, 1.0)

#define TEXEL_SIZE(image) (1.0 / vec2(textureSize(image, 0)))
// The first channel of the four pixels around a corner: lower left, lower right, upper right, upper left.
#define GATHER4(image, corner) textureGather(image, vec2(corner) * TEXEL_SIZE(image))

const float PI = 3.14159265;

bool has_flag(uint flags, uint flag) {
    return (flags & flag) != 0u;
}

float max3(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

float luminance(vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

// A step at zero. With SMOOTH it is as wide as the margin changes across a pixel.
float filtered_step(float margin, float per_pixel) {
#ifdef SMOOTH
    return saturate(0.5 + margin / max(per_pixel, 1e-6));
#else
    return step(0.0, margin);
#endif
}

// Zero stays zero, where normalize would give NaN.
vec3 safe_normalize(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

// The inverse transpose up to a positive scale. It takes and gives rows, or else columns.
mat3 normal_matrix(mat3 m) {
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return dot(m[0], cofactors[0]) < 0.0 ? -cofactors : cofactors;
}

// Within half precision, so that an alpha of 1 still hides it.
const float MAX_RADIANCE = 60000.0;

// A driver may assume that no float is NaN and fold `isnan` away, so this tests the bits.
bvec4 is_nan(vec4 v) {
    return greaterThan(floatBitsToUint(v) & 0x7fffffffu, uvec4(0x7f800000u));
}

// Removes NaNs and clamps the range of a colour from a user's shader.
vec3 sanitize(vec3 light) {
    return mix(clamp(light, 0.0, MAX_RADIANCE), vec3(0.0), is_nan(light.rgbb).rgb);
}

// Negative if a fragment is behind a stored depth, positive if it is in front, and zero if it is that surface.
// Vulkan does not promise that gl_FragCoord.z equals the stored depth to the last bit.
int compare_depth(float fragment, float stored) {
    int steps = floatBitsToInt(fragment) - floatBitsToInt(stored);
    return abs(steps) <= 2 ? 0 : steps;
}

vec3 to_srgb(vec3 linear) {
    vec3 curved = 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
    return mix(linear * 12.92, curved, greaterThan(linear, vec3(0.0031308)));
}

vec3 to_linear(vec3 srgb) {
    vec3 curved = pow((srgb + 0.055) / 1.055, vec3(2.4));
    return mix(srgb / 12.92, curved, greaterThan(srgb, vec3(0.04045)));
}

// The corner, 0 or 1 in each axis, that a vertex of a six-vertex quad stands for.
vec2 quad_corner(int vertex) {
    return vec2((ivec2(0x32, 0x2c) >> (vertex % 6)) & 1);
}
