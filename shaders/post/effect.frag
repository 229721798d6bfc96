// Runs a user's effect, and defines the functions that it reads the frame with.
#include "include/read_gbuffer.glsl"

uniform sampler2D source;

layout(location = 0) out vec4 out_color;

ivec2 pixel_at(vec2 uv) {
    return within_picture(ivec2(saturate(uv) * view.size));
}

bool is_background(vec2 uv) {
    return depth_at(pixel_at(uv)) == 0.0;
}

vec4 scene_color(vec2 uv) {
    return textureLod(source, uv, 0.0);
}

vec3 scene_albedo(vec2 uv) {
    return is_background(uv) ? vec3(0.0) : albedo_at(pixel_at(uv)).rgb;
}

float scene_depth(vec2 uv) {
    return is_background(uv) ? BACKGROUND_DISTANCE : distance_at(depth_at(pixel_at(uv)));
}

vec3 scene_position(vec2 uv) {
    return position_at(vec2(pixel_at(uv)) + 0.5, scene_depth(uv));
}

vec3 scene_normal(vec2 uv) {
    return is_background(uv) ? vec3(0.0) : unpack_normal(geometry_at(pixel_at(uv)).x);
}

uint scene_id(vec2 uv) {
#ifdef OBJECT_IMAGE
    return is_background(uv) ? 0u : texelFetch(object_image, pixel_at(uv), 0).x + 1u;
#else
    return 0u;
#endif
}

bool scene_is_toon(vec2 uv) {
    return has_flag(geometry_at(pixel_at(uv)).y, SURFACE_TOON);
}

void main() {
    vec4 color = ink_effect(gl_FragCoord.xy / view.size);
    out_color = vec4(sanitize(color.rgb), sanitize(vec3(min(color.a, 1.0))).x);
}
