// Each traced pixel's path so far, and lists of the pixels whose paths go on.
#include "include/gbuffer.glsl"
#include "material/surface.glsl"
#include "include/view.glsl"

const uint IS_NEWEST = 1u << 31;

uvec3 pack_pair(vec3 first, vec3 second) {
    return uvec3(packHalf2x16(vec2(first.r, second.r)), packHalf2x16(vec2(first.g, second.g)), packHalf2x16(vec2(first.b, second.b)));
}

mat2x3 unpack_pair(uvec3 bits) {
    return transpose(mat3x2(unpackHalf2x16(bits.r), unpackHalf2x16(bits.g), unpackHalf2x16(bits.b)));
}

uvec2 pack_color(vec4 color) {
    return uvec2(packHalf2x16(color.rg), packHalf2x16(color.ba));
}

vec4 unpack_color(uvec2 bits) {
    return vec4(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y));
}

#ifndef FINISHING
#ifdef STARTING
// Neighbouring pixels start together, so that their rays stay together.
layout(local_size_x = 8, local_size_y = 8) in;
#else
layout(local_size_x = 64) in;
#endif
buffer PathBlock { Path paths[]; };

// A list is the counts of workgroups that cover it, its length, and then its pixels.
WORDS(list, list_word)
buffer ListBlock { uint next_list[]; };

uint index_of(ivec2 pixel) {
    return uint(pixel.y) * uint(view.size.x) + uint(pixel.x);
}

// This invocation's, unless it is past the list's end.
bool listed_pixel(out ivec2 pixel) {
    uint bits = list_word(4u + min(gl_GlobalInvocationID.x, list_word(3u) - 1u));
    pixel = ivec2(bits & 0xffffu, bits >> 16);
    return gl_GlobalInvocationID.x < list_word(3u);
}

shared uint group_length, group_first;

// Every invocation must call it. A workgroup's pixels stay together, and so do their rays.
void list_if(bool continues, ivec2 pixel) {
    if (gl_LocalInvocationIndex == 0u) group_length = 0u;
    barrier();
    uint place = atomicAdd(group_length, uint(continues));
    barrier();
    if (gl_LocalInvocationIndex == 0u && group_length > 0u) {
        group_first = atomicAdd(next_list[3], group_length);
        atomicMax(next_list[0], (group_first + group_length + 63u) / 64u);
        atomicMax(next_list[1], 1u);
        atomicMax(next_list[2], 1u);
    }
    barrier();
    if (continues) next_list[4u + group_first + place] = uint(pixel.x | pixel.y << 16);
}
#endif

// Whether rays stand in for the G-buffer at a pixel with this surface.
bool is_traced(uint surface) {
#ifdef EVERY_PIXEL
    return true;
#else
    Optics optics = MATERIAL(unpack_material(surface), optics);
    return surface != 0u && !has_flag(surface, SURFACE_IS_HULL) && optics.glass + optics.reflection > 0.0;
#endif
}
