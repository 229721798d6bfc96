// One round of a blur that keeps to each smooth surface. Its taps are `stride` points apart.
#include "raytrace/indirect_light.glsl"

layout(location = 0) out vec4 out_light;

void main() {
    ivec2 point = ivec2(gl_FragCoord.xy), last = textureSize(bounced_points, 0) - 1;
    vec4 own = TEXEL(bounced_points, point), sum = vec4(0.0);
    vec3 position = point_position(point, params.spacing, own.w);
    // The last round has a box of 4x4 points, which is where the paths' sequence repeats.
    const float WEIGHTS[2][5] = { { 1.0, 2.0, 2.0, 2.0, 1.0 }, { 1.0, 4.0, 6.0, 4.0, 1.0 } };
    for (int tap = 0; tap < 25; tap++) {
        ivec2 offset = ivec2(tap % 5, tap / 5), other = point + params.stride * (offset - 2);
        float weight = AT_RUN_TIME(params.stride) == 1 ? WEIGHTS[0][offset.x] * WEIGHTS[0][offset.y] : WEIGHTS[1][offset.x] * WEIGHTS[1][offset.y];
        weight *= other == clamp(other, ivec2(0), last) ? bilateral_weight(own, position, other, params.spacing) : 0.0;
        sum += weight * vec4(TEXEL(bounced_light, other).rgb, 1.0);
    }
    out_light = vec4(sum.rgb / max(sum.a, 1e-20), params.spacing);
}
