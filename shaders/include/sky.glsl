// What the sky shows in one direction.
#include "include/noise.glsl"
#include "include/sky_uniforms.glsl"

uniform sampler2D panorama;
uniform sampler2D right_face;
uniform sampler2D left_face;
uniform sampler2D up_face;
uniform sampler2D down_face;
uniform sampler2D front_face;
uniform sampler2D back_face;

// Clouds stand in rings around the horizon, each higher, nearer and larger than the one before.
const int CLOUD_RINGS = 4;
const int PUFFS = 7;

// A ray's azimuth, in turns clockwise from -Z once the sky has turned by `rotation` radians, and its elevation in radians.
vec2 bearing_of(vec3 ray, float rotation) {
    return vec2((atan(ray.x, -ray.z) + rotation) / (2.0 * PI), asin(clamp(ray.y, -1.0, 1.0)));
}

// 1 inside a border that is `depth` away, over a pixel that is `blur` across.
float inside(float depth, float blur) {
    return saturate(0.5 + depth / blur);
}

// `texels` is how many of the image's widths a pixel covers.
vec3 image_at(sampler2D image, vec2 uv, float texels) {
    return textureLod(image, uv, log2(texels * textureSize(image, 0).x) - 0.5).rgb;
}

vec3 backdrop(vec3 ray, float blur) {
#if defined(PANORAMA)
    vec2 bearing = bearing_of(ray, sky.rotation);
    return sky.tint * image_at(panorama, 0.5 + vec2(bearing.x, -bearing.y / PI), blur / (2.0 * PI));
#elif defined(CUBE)
    ray.xz = mat2(cos(sky.rotation), sin(sky.rotation), -sin(sky.rotation), cos(sky.rotation)) * ray.xz;
    vec3 size = abs(ray), on = 0.5 * ray / max3(size);
#define FACE(image, u, v) sky.tint * image_at(image, 0.5 + vec2(u, v), 0.5 * blur)
    if (size.x == max3(size)) return ray.x > 0.0 ? FACE(right_face, on.z, -on.y) : FACE(left_face, -on.z, -on.y);
    if (size.y > size.z) return ray.y > 0.0 ? FACE(up_face, on.x, -on.z) : FACE(down_face, on.x, on.z);
    return ray.z < 0.0 ? FACE(front_face, on.x, -on.y) : FACE(back_face, -on.x, -on.y);
#undef FACE
#else
    // Mixed by square roots, as a painter sees it. Most of the change is low down, where cameras look.
    float height = max(ray.y, 0.0), low = (1.0 - height) * (1.0 - height);
    vec3 roots = mix(sqrt(sky.zenith), sqrt(sky.horizon), low * low);
    float towards = 0.5 + 0.5 * dot(ray, sky.towards_sun);
    roots = mix(roots, sqrt(sky.glow.rgb), saturate(sky.glow.a * (0.7 * low * pow(towards, 4.0) + 0.6 * pow(towards, 60.0))));
    roots = mix(roots, sqrt(sky.ground), smoothstep(0.0, 0.12, -ray.y));
    return roots * roots;
#endif
}

vec3 with_stars(vec3 color, vec3 ray, float blur) {
    const float CELLS_ACROSS = 46.0;
    vec3 point = ray * CELLS_ACROSS, random = hash3(ivec3(floor(point)));
    // Well inside its cell, so that no other cell need be asked.
    vec3 star = floor(point) + 0.25 + 0.5 * random;
    float radius = 0.0005 + 0.0011 * pow(fract(97.0 * random.x), 4.0), drawn = max(radius, blur);
    float shown = step(abs(length(star) - CELLS_ACROSS), 0.12) * smoothstep(0.02, 0.15, ray.y);
    return color + sky.stars * shown * radius / drawn * inside(drawn - distance(ray, safe_normalize(star)), blur);
}

// The sun has a flat halo, and the moon is a crescent where the sun is mirrored in the horizon.
vec3 with_discs(vec3 color, vec3 ray, float blur) {
    float radius = 2.0 * sin(0.5 * sky.sun_radius), is_up = inside(ray.y, blur) * sign(radius);
    float from_sun = distance(ray, sky.towards_sun);
    color = mix(color, sky.sun_color, is_up * max(inside(radius - from_sun, blur), 0.25 * inside(1.45 * radius - from_sun, blur)));
    vec3 moon = sky.towards_sun * vec3(1.0, -1.0, 1.0), bite = moon + 0.45 * radius * safe_normalize(cross(moon, vec3(0.0, 1.0, 0.0)) + vec3(0.0, 0.5, 0.0));
    float crescent = min(radius - distance(ray, moon), distance(ray, safe_normalize(bite)) - 0.9 * radius);
    return mix(color, sky.sun_color, is_up * sky.night * inside(crescent, blur));
}

// How deep two points are within a heap of round puffs, which is two units wide and stands on y = 0.
vec2 heap_depths(vec2 point, vec2 other, ivec2 cloud) {
    vec2 depths = vec2(-1e30);
    for (int puff = 0; puff < PUFFS; puff++) {
        vec3 random = hash3(ivec3(cloud, puff));
        float along = (puff + 0.2 + 0.6 * random.x) / PUFFS * 2.0 - 1.0;
        float radius = mix(0.07, 0.22 + 0.2 * random.y, 1.0 - along * along);
        vec2 center = vec2(0.9 * along, radius * (0.1 + 0.7 * random.z));
        depths = max(depths, radius - vec2(distance(point, center), distance(other, center)));
    }
    return depths;
}

vec3 with_clouds(vec3 color, vec3 ray, float blur) {
    vec2 bearing = bearing_of(ray, sky.cloud_rotation);
    // The way to the light as it lies in the sky here, and always somewhat from above.
    vec3 right = safe_normalize(cross(ray, vec3(0.0, 1.0, 0.0)));
    vec2 lit_from = safe_normalize(vec3(dot(sky.towards_sun, right), 0.9, 0.0)).xy;
    vec3 haze = color;
    for (int ring = 0; ring < CLOUD_RINGS; ring++) {
        float base = 0.012 + 0.06 * ring + 0.035 * ring * ring, level = cos(base + 0.1);
        float count = max(round((21.0 - 3.5 * ring) * level / sky.cloud_size), 3.0);
        // Nearer rings are not in step with further ones.
        float place = fract(bearing.x + 0.37 * ring) * count;
        ivec2 cloud = ivec2(place, ring);
        vec3 random = hash3(ivec3(cloud, -1));
        // A cloud grows with the cover, so that none appears at once.
        float size = (0.6 + 0.38 * random.y) * smoothstep(0.0, 0.25, 1.25 * sky.clouds - random.x) + 1e-4;
        float radians = size * PI * level / count;
        vec2 point = vec2((2.0 * fract(place) - 1.0) / size, (bearing.y - base * (1.0 + 0.5 * random.z)) / radians);
        // Shade is where the heap, moved towards the light, no longer reaches.
        vec2 depths = heap_depths(point, point - 0.16 * lit_from, cloud);
        float edge = blur / radians, steps = sky.cloud_bands - 1.0;
        float bands = clamp((0.03 - depths.y) / 0.14 * steps, -1.0, steps - 0.5);
        float shaded = saturate((floor(bands) + saturate(fract(bands) / (edge * steps / 0.14 + 1e-6))) / max(steps, 1.0));
        vec3 tone = mix(mix(sky.cloud_color, sky.cloud_shade, shaded), haze, 0.35 / (1.0 + ring));
        color = mix(color, tone, inside(min(depths.x, point.y), edge) * step(0.001, size));
    }
    return color;
}

// `blur` is the angle that a pixel covers.
vec3 sky_light(vec3 ray, float blur) {
    vec3 color = backdrop(ray, blur);
#ifdef SKY_SUN
    color = with_discs(with_stars(color, ray, blur), ray, blur);
#endif
#ifdef CLOUDS
    color = with_clouds(color, ray, blur);
#endif
    return color * sky.exposure;
}
