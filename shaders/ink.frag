// Inks every pixel within half a line's width of an inked seed, which makes joins round.
#include "include/edges.glsl"
#include "include/fog.glsl"
#include "include/read_gbuffer.glsl"

layout(binding = 18) uniform usampler2D seeds;
layout(binding = 20) uniform usampler2D columns;

layout(location = 0) out vec4 out_color;

// A line passes behind a surface that is well in front of its owner, and has no ink itself.
bool is_covered(ivec2 pixel, ivec2 owner) {
    float line = distance_at(depth_at(within_picture(owner)));
    float margin = 8.0 * (params.radius + 1.0) * pixel_size_at(line);
    float depth = depth_at(pixel);
    return depth > 0.0 && !has(geometry_at(pixel).y, SURFACE_INKED) && distance_at(depth) < line - margin;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), owner = pixel;
    // Unsmoothed lines are whole pixels wide. Looking from off centre lets that be an odd number.
    vec2 look_from = vec2(params.softness > 0.0 ? 0.0 : 0.25);
    float nearest = 1e9, slope = 0.0;
    for (int y = -params.reach; y < params.reach; y++) {
        uint column = bits_at(columns, pixel + ivec2(0, y));
        if (column == 0u) continue;
        ivec2 offset = ivec2(int(column) - params.reach - 1, y);
        uint seed = bits_at(seeds, pixel + offset);
        float distance = distance_to_seed(seed, look_from - vec2(offset));
        if (distance < nearest) {
            nearest = distance;
            slope = seed_line(seed).y;
            owner = pixel + offset + (has(seed, CRACK_FAR_SIDE) ? seed_across(seed) : ivec2(0));
        }
    }
    // A level run may be half a pixel out, and only a whole pixel's softness keeps its width true.
    float softness = slope == 0.0 ? ceil(params.softness) : params.softness;
    // The overlap of the line with a box around the pixel's centre, so a thin line fades evenly.
    vec2 sides = saturate((vec2(params.radius, -params.radius) - nearest) / max(softness, 1e-3) + 0.5);
    float covered = sides.x - sides.y;
    if (covered <= 0.0) discard;
    if (is_covered(pixel, owner)) discard;
    out_color = fogged(params.color * covered, distance_at(depth_at(within_picture(owner))), 1.0);
}
