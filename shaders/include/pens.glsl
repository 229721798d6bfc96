// For passes whose params have a `pen`.
#include "include/gbuffer_images.glsl"

// Read once, outside any branch.
Pen common_pen = params.pen;

// `surface` is the second word of the geometry image.
Pen pen_of(uint surface) {
#ifdef MIXED_PENS
    return material_at(unpack_material(surface)).pen;
#else
    return common_pen;
#endif
}
