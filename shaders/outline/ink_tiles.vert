// A quad for each rectangle of outline/ink_tiles.comp.
#include "outline/edges.glsl"

WORDS(ink_rects, rect_word)

DECLARE_RELAY(0, out, vec3, v_search)

void main() {
    uint first = DRAW_COMMAND_WORDS + 2u * (gl_VertexIndex / 6);
    vec2 corner = mix(unpack_pixel(rect_word(first)), unpack_pixel(rect_word(first + 1u)), quad_corner(gl_VertexIndex));
    gl_Position = pixel_to_clip(min(corner, view.size), 0.0);
    WRITE_RELAY(v_search, vec3(params.reach, params.radius, params.softness));
}
