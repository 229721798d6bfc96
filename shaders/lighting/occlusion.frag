// At half size: how much of its surroundings is open to each pbr pixel, and its distance.
#include "include/read_gbuffer.glsl"

layout(location = 0) out vec4 out_open;

const int TAPS = 8;
const float GOLDEN_ANGLE = 2.39996;

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy), pixel = within_picture(2 * cell);
    uvec2 geometry = geometry_at(pixel);
    float distance = min(distance_at(max(depth_at(pixel), 1e-30)), MAX_RADIANCE);
    out_open = vec4(1.0, distance, 0.0, 0.0);
    if (!has_flag(geometry.y, SURFACE_PBR)) return;

    vec3 position = position_at(vec2(pixel) + 0.5, distance), normal = unpack_normal(geometry.x);
    float reach = min(params.radius / pixel_size_at(distance), params.most_pixels), radius = reach * pixel_size_at(distance);
    // Each of 4x4 neighbours looks elsewhere, and the blur that follows takes the mean of just those.
    float phase = (float((cell.x & 3) + 4 * (cell.y & 3)) + 0.5) / 16.0, shut = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float along = (float(tap) + fract(phase * 7.0)) / TAPS, angle = 2.0 * PI * phase + GOLDEN_ANGLE * float(tap);
        ivec2 other = within_picture(pixel + ivec2(round(reach * along * vec2(cos(angle), sin(angle)))));
        vec3 offset = position_at(vec2(other) + 0.5, distance_at(max(depth_at(other), 1e-12))) - position;
        // What is far in front only seems to be near.
        float nearness = saturate(1.0 - dot(offset, offset) / (2.0 * radius * radius));
        shut += max(dot(safe_normalize(offset), normal) - 0.1, 0.0) * nearness;
    }
    out_open.x = exp(-4.0 * params.strength * shut / TAPS);
}
