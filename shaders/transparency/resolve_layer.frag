// Gives each pixel of an offscreen layer its opacity and its depth. Lines, smoothed edges and blended
// texels lie outside the surfaces that the layer's G-buffer holds.
#include "include/gbuffer_images.glsl"
#include "outline/lines.glsl"

uniform sampler2D source;

layout(location = 0) out vec4 out_color;
layout(location = 1) out float out_depth;

const ivec2 OFFSETS[5] = { ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1), ivec2(0) };

float opacity_of(uint surface) {
#ifdef INK_ONLY
    return MATERIAL(unpack_material(surface), opacity);
#else
    return MATERIAL(unpack_material(surface), fade);
#endif
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 color = TEXEL(source, pixel);
    if (color == vec4(0.0)) discard;
    // The pixel's own surface, or else a neighbour's.
    uint surface = 0u;
    float depth = 0.0;
    for (int tap = 0; tap < OFFSETS.length(); tap++) {
        uint there = geometry_at(pixel + OFFSETS[tap]).y;
        bool is_own = there != 0u && there != OCCLUDER;
        surface = is_own ? there : surface;
        depth = is_own ? depth_at(pixel + OFFSETS[tap]) : depth;
    }
    float opacity = surface != 0u ? opacity_of(surface) : params.opacity;
#ifdef LINES
    vec4 owner = TEXEL(line_owner, pixel);
    if (owner.a > 0.0) {
        // A line stands clear of the surface that it belongs to, whose slope it does not follow.
        float distance = owner.x + owner.y;
        depth = max(depth, depth_of(distance - 2.0 * (params.line_radius + 1.0) * pixel_size_at(distance)));
#ifdef INK_ONLY
        opacity = owner.z;
#endif
    }
#endif
    out_color = color * opacity;
    // The layer's own passes have hidden all that an occluder hides.
    float occluder = geometry_at(pixel).y == OCCLUDER ? uintBitsToFloat(floatBitsToUint(depth_at(pixel)) + 1u) : 0.0;
    out_depth = max(depth > 0.0 ? depth : params.depth, occluder);
}
