// For passes whose params have a `pen`.
#include "include/gbuffer_images.glsl"

// Read once, outside any branch.
Pen common_pen = params.pen;

// `surface` is the second word of the geometry image.
Pen pen_of(uint surface) {
#ifdef MIXED_PENS
    uint material = unpack_material(surface);
    return MATERIAL(material, pen);
#else
    return common_pen;
#endif
}
