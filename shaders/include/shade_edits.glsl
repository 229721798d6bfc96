// Ellipsoids that add to the shift of the surfaces inside them.
#include "include/bins.glsl"
#include "material/surface.glsl"

#ifdef SHADE_EDITS
TABLE(ShadeEdit, shade_edits, shade_edit_at)

// Their sum at a surface, and its change to the next pixel in x and in y.
vec3 shade_edits_at(Surface surface) {
    vec3 sum = vec3(0.0);
    uint index = 0u;
    do {
        ShadeEdit edit = shade_edit_at(index);
        mat3x4 rows = mat3x4(edit.row_x, edit.row_y, edit.row_z);
        vec3 place = vec4(surface.position, 1.0) * rows;
        vec3 radii = vec3(length(place), length(place + surface.position_step[0] * mat3(rows)), length(place + surface.position_step[1] * mat3(rows)));
        sum += edit.shift * (1.0 - smoothstep(edit.core, 1.0, radii));
    } while (++index < AT_RUN_TIME(lighting.shade_edit_count));
    return vec3(sum.x, sum.yz - sum.x);
}
#endif
