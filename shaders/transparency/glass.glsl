// Bends the picture behind a surface: in by its own normal, out by its far side's, and on to the backdrop.
#include "transparency/fresnel.glsl"
#include "include/gbuffer.glsl"
#include "transparency/glass_layers.glsl"
#include "material/surface.glsl"
#include "include/view.glsl"

#if defined(GLASS) && defined(REFRACTING)
uniform sampler2D behind;
uniform sampler2D backdrop;
uniform sampler2D exit_depth;
uniform usampler2D exit_geometry;
uniform sampler2D surroundings;

const int EXIT_STEPS = 7;
const int BACKDROP_STEPS = 9;
// How far outside the picture its border gives way to the surroundings, as a share of its height.
const float BORDER_FADE = 0.1;

float distance_to(vec3 point) {
    return dot(point - view.eye, view.forward);
}

vec2 pixel_of(vec3 point) {
    vec3 offset = point - view.eye;
    return view.center + vec2(dot(offset, view.right), dot(offset, view.down)) / pixel_size_at(max(distance_to(point), 1e-6));
}

// Where a ray inside the glass comes out.
struct ExitPoint {
    float metres;
    // The exit's normal, which points back into the glass.
    vec3 normal;
};

// Filtered, since glass may magnify it.
vec3 exit_normal(vec2 pixel) {
    vec2 corner = round(pixel), t = pixel - corner + 0.5;
    uvec4 bits = GATHER4(exit_geometry, corner);
    vec4 weights = vec4(1.0 - t.x, t.x, t.x, 1.0 - t.x) * vec4(t.y, t.y, 1.0 - t.y, 1.0 - t.y) * sign(GATHER4(exit_depth, corner));
    return safe_normalize(mat4x3(unpack_normal(bits.x), unpack_normal(bits.y), unpack_normal(bits.z), unpack_normal(bits.w)) * weights);
}

// Halves its way to where the ray leaves the solid that the far side's image shows.
ExitPoint solid_exit(Surface surface, vec3 inside) {
    ExitPoint exit = ExitPoint(0.0, surface.normal);
    float low = 0.0, high = params.longest;
    vec2 pixel = gl_FragCoord.xy;
    // An open mesh has no far side.
    if (TEXEL(exit_depth, pixel - 0.5).x == 0.0) return exit;
    for (int turn = 0; turn < EXIT_STEPS; turn++) {
        float middle = 0.5 * (low + high);
        vec3 point = surface.position + inside * middle;
        vec2 there = pixel_of(point);
        float depth = TEXEL(exit_depth, floor(there)).x;
        bool is_inside = depth > 0.0 && distance_to(point) < distance_at(depth);
        low = is_inside ? middle : low;
        high = is_inside ? high : middle;
        pixel = is_inside ? there : pixel;
    }
    // That is near enough for the plane there to give the rest.
    for (int turn = 0; turn < 2; turn++) {
        float depth = TEXEL(exit_depth, floor(pixel)).x;
        vec3 normal = exit_normal(pixel);
        float to_plane = dot(position_at(floor(pixel) + 0.5, distance_at(depth)) - surface.position, normal) / min(dot(inside, normal), -0.05);
        if (depth > 0.0) exit = ExitPoint(clamp(to_plane, 0.0, params.longest), normal);
        pixel = pixel_of(surface.position + inside * exit.metres);
    }
    return exit;
}

// The pixel at which a ray meets the backdrop. It halves its way along a share that stands for every distance.
vec2 backdrop_pixel(vec3 from, vec3 direction) {
    // The ray is kept going away from the camera, since only what is further on is in the picture.
    direction += view.forward * max(0.1 - dot(direction, view.forward), 0.0);
    float scale = 0.25 * params.nearest;
    vec2 low = vec2(0.0, -1e-3), high = vec2(0.99, 1e3);
    for (int turn = 0; turn < BACKDROP_STEPS; turn++) {
        float share = 0.5 * (low.x + high.x);
        vec3 point = from + direction * (scale * share / (1.0 - share));
        float nearness = textureLod(backdrop, pixel_of(point) / params.cell * TEXEL_SIZE(backdrop), 0.0).x;
        vec2 middle = vec2(share, distance_to(point) * nearness / params.nearest - 1.0);
        low = middle.y < 0.0 ? middle : low;
        high = middle.y < 0.0 ? high : middle;
    }
    float share = mix(low.x, high.x, low.y / (low.y - high.y));
    return pixel_of(from + direction * (scale * share / (1.0 - share)));
}

// Whether a pixel shows something in front of this glass, or the ink around that.
bool is_covered(vec2 pixel) {
    float nearest = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec4 depths = GATHER4(earlier_depth, round(pixel + params.ink_reach * (2.0 * vec2(tap & 1, tap >> 1) - 1.0)));
        nearest = max(nearest, max(max3(depths.xyz), depths.w));
    }
    return nearest > gl_FragCoord.z;
}

vec4 behind_at(vec2 pixel) {
    pixel = clamp(pixel, vec2(0.0), view.size);
    return textureLod(behind, (is_covered(pixel) ? gl_FragCoord.xy : pixel) * TEXEL_SIZE(behind), 0.0);
}

// Outside the picture, the border's own colours would stretch into streaks.
vec4 with_surroundings(vec4 seen, vec2 pixel) {
    vec2 from_centre = pixel / view.size - 0.5;
    float outside = distance(pixel, clamp(pixel, vec2(0.0), view.size)) / view.size.y;
    vec4 guess = textureLod(surroundings, vec2(atan(from_centre.y, from_centre.x) / (2.0 * PI), 0.5), 0.0);
    return outside > 0.0 ? mix(seen, guess, smoothstep(0.0, BORDER_FADE, outside)) : seen;
}

// Makes what shows through into the surface's own light, so that highlights and pop lights go over it.
// Gives that light, and the surface's alpha. Takes derivatives.
vec4 refract_background(inout Surface surface, float coverage) {
    Optics optics = READ_RELAY(v_optics, MATERIAL(v_ids.y, optics));
    vec3 incident = -towards_camera(surface.position);
    vec3 normal = faceforward(surface.normal, incident, surface.normal);
    vec3 inside = refract(incident, normal, optics.inv_ior);
    ExitPoint exit = ExitPoint(optics.thickness / max(-dot(inside, normal), 1e-3), normal);
    if (optics.thickness < 0.0) exit = solid_exit(surface, inside);
    vec3 onward = refract(inside, faceforward(exit.normal, inside, exit.normal), 1.0 / optics.inv_ior);
    // Thrown back by a side, it would leave by a face like the one that it came in by.
    onward = onward == vec3(0.0) ? reflect(incident, exit.normal) : onward;
    vec2 pixel = backdrop_pixel(surface.position + inside * exit.metres, onward);
#ifdef SMOOTH
    mat2 steps = mat2(dFdx(pixel), dFdy(pixel));
    // The lookup is filtered only as far as the picture is shrunk, and never across a jump.
    float longest = max(length(steps[0]), length(steps[1]));
    steps *= saturate(longest - 1.0) * min(6.0 / max(longest, 1.0), 1.0);
    vec2 one = steps * vec2(0.375, 0.125), other = steps * vec2(-0.125, 0.375);
    vec4 seen = 0.25 * (behind_at(pixel + one) + behind_at(pixel - one) + behind_at(pixel + other) + behind_at(pixel - other));
#else
    vec4 seen = behind_at(pixel);
#endif
    seen = with_surroundings(seen, pixel);
    float facing = -dot(incident, normal), fresnel = fresnel_share(optics, facing, length(vec2(dFdx(facing), dFdy(facing))));
    vec3 passed = clear_surface(surface, optics, coverage, fresnel) * exp2(optics.absorption * exit.metres * coverage);
    surface.emission += passed * seen.rgb;
    return vec4(passed * seen.rgb, 1.0 - (1.0 - seen.a) * dot(passed, vec3(1.0 / 3.0)));
}
#endif
