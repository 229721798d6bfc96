// Bounced light, which was gathered at a grid of points over the whole picture.
#include "include/bins.glsl"
#include "material/surface.glsl"
#include "include/view.glsl"

uniform sampler2D bounced_light;
// A normal and a distance, which is negated on a toon surface and 0 where there is nothing.
uniform sampler2D bounced_points;

// A point's place in the world. `spacing` is in pixels.
vec3 point_position(ivec2 point, float spacing, float distance) {
    vec2 offset = ((vec2(point) + 0.5) * spacing - 0.5 * view.picture_size) * pixel_size_at(abs(distance));
    return view.eye + view.forward * abs(distance) + view.right * offset.x + view.down * offset.y;
}

// How much a point's light is worth at another place: little unless they share a smooth surface.
float bilateral_weight(vec4 own, vec3 position, ivec2 point, float spacing) {
    vec4 other = TEXEL(bounced_points, point);
    vec3 gap = point_position(point, spacing, other.w) - position;
    float off_plane = abs(dot(gap, safe_normalize(own.xyz + other.xyz))) / (spacing * pixel_size_at(abs(own.w)));
    return own.w * other.w > 0.0 ? exp2(12.0 * (dot(own.xyz, other.xyz) - 1.0) - min(off_plane, 30.0)) : 0.0;
}

#ifdef BOUNCED
vec3 bounced_at(Surface surface) {
    vec3 offset = surface.position - view.eye;
    float distance = dot(offset, view.forward), spacing = TEXEL(bounced_light, ivec2(0)).a;
    vec2 place = (0.5 * view.picture_size + vec2(dot(offset, view.right), dot(offset, view.down)) / pixel_size_at(distance)) / spacing - 0.5;
    vec4 own = vec4(surface.normal, has_flag(surface.flags, SURFACE_TOON) ? -distance : distance), sum = vec4(0.0);
    for (int tap = 0; tap < 9; tap++) {
        ivec2 point = ivec2(round(place)) + ivec2(tap % 3, tap / 3) - 1;
        // A quadratic B-spline, whose contours have no corners.
        vec2 gap = abs(vec2(point) - place), spline = mix(0.75 - gap * gap, 0.5 * (1.5 - gap) * (1.5 - gap), step(0.5, gap)) + 1e-4;
        point = clamp(point, ivec2(0), textureSize(bounced_points, 0) - 1);
        sum += vec4(TEXEL(bounced_light, point).rgb, 1.0) * spline.x * spline.y * bilateral_weight(own, surface.position, point, spacing);
    }
    return sum.a > 1e-20 ? sum.rgb / sum.a : own.w < 0.0 ? vec3(0.0) : lighting.ambient + 0.5 * (lighting.ground_light + lighting.sky_light);
}

// Steps that are even to the eye.
float bounce_step(float light) {
    float stepped = floor(sqrt(light) * lighting.bounce_bands) / lighting.bounce_bands;
    return stepped * stepped;
}

// Flat shapes: its grey and its colour each take steps, and the colour takes one of twelve hues.
vec3 banded(vec3 light) {
    float grey = -max3(-light), color = max3(light) - grey;
    vec3 hue = round(2.0 * sqrt((light - grey) / max(color, 1e-9))) / 2.0;
    return AT_RUN_TIME(lighting.bounce_bands) > 0 ? bounce_step(grey) + bounce_step(color) * hue * hue : light;
}

// Adding light would not show on a lit tone, so it is tinted as a painter would do it.
vec3 bounce_tint(vec3 light) {
    return (1.0 + 2.0 * light) / (1.0 + 2.0 * max3(light));
}
#endif
