// What metal and mirrors show. Both were drawn before this view, by the same passes.
#include "lighting/metal.glsl"
#include "material/surface.glsl"
#include "include/view.glsl"

#ifdef REFLECTING
uniform sampler2D reflected;

// Takes the place of a share of the surface's own colour.
void mix_in(inout Surface surface, vec3 light, float share) {
    surface.emission += share * surface.color * light;
    surface.color *= 1.0 - share;
    surface.shade *= 1.0 - share;
}

#ifdef MIRROR
void reflect_surroundings(inout Surface surface) {
    // A mirror's view is flipped from left to right, which keeps the triangles' winding.
    vec2 place = (gl_FragCoord.xy - view.center) * params.to_uv.xy + params.to_uv.zw;
    bool is_face = dot(surface.normal, params.plane.xyz) > 0.9;
    mix_in(surface, textureLod(reflected, place, 0.0).rgb, is_face ? MATERIAL(surface.material, optics).reflection : 0.0);
}
#else
// The probe's faces lie three to a row: +x, +y and +z, over their opposites.
vec3 probed(vec3 ray) {
    vec3 size = abs(ray), axis = step(size.yzx, size) * step(size.zxy, size);
    axis = vec3(axis.x, (1.0 - axis.x) * vec2(axis.y, 1.0 - axis.y));
    float ahead = dot(ray, axis);
    vec3 right = axis.zxy, down = cross(axis * sign(ahead), right);
    vec2 on_face = 0.5 + params.to_uv.xy * vec2(dot(ray, right), dot(ray, down)) / abs(ahead);
    return textureLod(reflected, (on_face + vec2(axis.y + 2.0 * axis.z, ahead < 0.0)) / vec2(3.0, 2.0), 0.0).rgb;
}

// Takes derivatives.
void reflect_surroundings(inout Surface surface) {
    vec3 light = probed(reflect(-towards_camera(surface.position), surface.normal));
    float share = MATERIAL(surface.material, optics).reflection;
    float x = brightness_of(light), x_step = length(vec2(dFdx(x), dFdy(x)));
    if (!has_flag(surface.flags, SURFACE_TOON)) {
        mix_in(surface, light, share);
        return;
    }
    int rows = MATERIAL(surface.material, toon).curves;
    vec3 tone = metal_tone(light, x_step, rows, has_flag(surface.flags, SURFACE_RAMP), surface.shade / max(surface.color, 1e-3));
    vec3 factor = mix(vec3(1.0), tone, share);
    surface.color *= factor;
    surface.shade *= factor;
}
#endif
#endif
