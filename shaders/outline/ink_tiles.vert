// A quad for each rectangle of outline/ink_tiles.comp.
#include "outline/edges.glsl"

layout(binding = 25) WORDS(ink_rects, rect_word)

// include/data.glsl says why a fragment shader is better off with this than with `params`.
layout(location = 0) flat out vec3 v_search;

void main() {
    uint first = 2u * (gl_VertexIndex / 6);
    vec2 corner = mix(unpack_pixel(rect_word(first)), unpack_pixel(rect_word(first + 1u)), quad_corner(gl_VertexIndex));
    gl_Position = pixel_to_clip(min(corner, view.size), 0.0);
    v_search = vec3(params.reach, params.radius, params.softness);
}
