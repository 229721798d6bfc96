// A highlight's shape, made by bending the half vector in a frame that is upright on the screen.
#include "material/surface.glsl"
#include "include/view.glsl"

#if defined(FORWARD) && defined(SHAPED_HIGHLIGHT)
vec3 deformed(vec3 h, HighlightShape shape) {
    h = safe_normalize(h + vec3(shape.offset, 0.0));
    h.xy *= mat2(shape.turn.x, shape.turn.y, -shape.turn.y, shape.turn.x);
    h = safe_normalize(vec3(h.xy * shape.inv_stretch, h.z));
    h = safe_normalize(vec3(abs(h.xy) - shape.split, h.z));
    // This ratio takes a circle to its square.
    float ratio = (max(abs(h.x), abs(h.y)) + 1e-9) / (length(h.xy) + 1e-9);
    return safe_normalize(vec3(h.xy * pow(ratio, shape.square), h.z));
}

// A flat face has one half vector all over, so here it only slides stripes that lie in the world.
// Each is where the term is above a half: a wide one, and a thin one beside it.
float streaks(vec3 h, vec2 on_surface, HighlightShape shape) {
    vec2 across = mat2(shape.turn.x, shape.turn.y, -shape.turn.y, shape.turn.x) * vec2(0.8, -0.6);
    float phase = dot(on_surface * shape.streaks_per_metre - 2.0 * h.xy - shape.offset, across);
    vec2 margins = vec2(0.08, 0.022) / shape.inv_stretch.x - abs(fract(phase - vec2(0.0, 0.16) / shape.inv_stretch.x + 0.5) - 0.5);
    return saturate(0.5 + max(margins.x, margins.y));
}

// Takes the place of N.H to a power.
float highlight_term(Surface surface, vec3 halfway, float shininess) {
    vec3 normal = surface.normal;
    HighlightShape shape = MATERIAL(surface.material, highlight_shape);
    // The camera's right leans the same way for a surface that faces straight up the screen.
    vec3 right = safe_normalize(cross(normal, view.down) + 1e-4 * view.right);
    mat3 frame = mat3(right, cross(normal, right), normal);
#ifdef STREAKS
    if (shape.streaks_per_metre > 0.0) return streaks(halfway * frame, ((surface.position - surface.origin) * frame).xy, shape);
#endif
    return pow(clamp(deformed(halfway * frame, shape).z, 1e-20, 1.0), shininess);
}
#else
float highlight_term(Surface surface, vec3 halfway, float shininess) {
    return pow(clamp(dot(surface.normal, halfway), 1e-20, 1.0), shininess);
}
#endif
