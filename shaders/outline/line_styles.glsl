// Finds a pixel's line style, in passes whose params have a `line_style`.
#include "include/gbuffer_images.glsl"

// Read once, outside any branch.
LineStyle common_style = params.line_style;

// `surface` is the second word of the geometry image.
LineStyle line_style_of(uint surface) {
#ifdef MIXED_STYLES
    uint material = unpack_material(surface);
    return MATERIAL(material, line_style);
#else
    return common_style;
#endif
}
