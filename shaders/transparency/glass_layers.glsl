// Glass is drawn in layers, from back to front, each into the G-buffer over all that came before.
#include "include/common.glsl"

// The G-buffer's depth before this layer.
uniform sampler2D earlier_depth;
// The nearest wall of a hollow thing, in the layer that draws the walls behind that.
uniform sampler2D near_wall;

// Whether this fragment is left to another layer.
bool is_peeled() {
#ifdef PEELED
    // A sheet is its own near wall.
    return compare_depth(gl_FragCoord.z, TEXEL(near_wall, gl_FragCoord.xy - 0.5).x) >= 0;
#else
    return false;
#endif
}

#ifdef BEHIND_GLASS
uniform sampler2D glass_depth;

// Whether a blended fragment is in front of the glass, and so is drawn after it instead.
bool is_before_glass(float depth) {
    float glass = TEXEL(glass_depth, gl_FragCoord.xy - 0.5).x;
    return depth > glass && glass != TEXEL(earlier_depth, gl_FragCoord.xy - 0.5).x;
}
#endif
