// Takes each listed path to its next surface, lights that, and says where the path goes from there.
#define SHAPED_HIGHLIGHT
#define STREAKS
#define EXTRA_TONES
#include "transparency/fresnel.glsl"
#include "raytrace/hit_surface.glsl"
#include "raytrace/paths.glsl"
#include "include/sky.glsl"

buffer MarkBlock { HitRecord new_marks[]; };

// Bends or reflects a ray at glass, and gives the share of light that passes.
vec3 refract_at_glass(inout Surface surface, Hit hit, float coverage, inout vec3 direction, inout vec3 origin) {
    Optics optics = MATERIAL(surface.material, optics);
    vec3 normal = faceforward(surface.normal, direction, surface.normal);
    bool has_inside = has_flag(hit.record.w, RAY_SOLID), is_solid = has_inside && optics.thickness < 0.0;
    bool leaves = has_inside && !hit.is_front;
    vec3 bent = refract(direction, normal, leaves ? 1.0 / optics.inv_ior : optics.inv_ior);
    float metres = is_solid ? float(leaves) * hit.distance : leaves ? 0.0 : max(optics.thickness, 0.0) / max(-dot(bent, normal), 1e-3);
    vec3 passed = clear_surface(surface, optics, leaves ? 0.0 : coverage, fresnel_share(optics, -dot(direction, normal), 0.0));
    // Glass is lit only where a ray enters it.
    if (leaves) surface.flags = surface.flags & SURFACE_INKED | SURFACE_UNLIT;
    // A wall moves a ray aside and leaves its way alone.
    origin += is_solid ? vec3(0.0) : metres * (bent - direction * dot(bent, direction));
    direction = !is_solid ? direction : bent == vec3(0.0) ? reflect(direction, normal) : bent;
    return passed * exp2(optics.absorption * metres);
}

vec4 miss_color(vec3 direction, ivec2 pixel) {
#ifdef SKY
#ifdef CAMERA_RAYS
    direction = sky_direction(vec2(pixel) + 0.5);
#endif
    return vec4(min(sky_light(direction, sky_pixel()), MAX_RADIANCE), 1.0);
#else
    return params.background;
#endif
}

void main() {
    ivec2 pixel;
    if (!listed_pixel(pixel) || pixel.y < params.rows.x || pixel.y >= params.rows.y) return;
    uint index = index_of(pixel);
#ifdef CAMERA_RAYS
    Path path = Path(vec3(0.0), 0u, uvec2(0u), uvec2(0u), pack_pair(vec3(1.0), vec3(0.0)), 0u, uvec2(0u), uvec2(0u));
    vec3 origin, direction;
    camera_ray(vec2(pixel) + 0.5, origin, direction);
    uint history = 0u;
    Hit hit = trace(origin, direction, RAY_KIND_SOLID);
#else
    Path path = paths[index];
    vec3 origin = path.origin, direction = unpack_normal(path.direction);
    uint history = (new_marks[index].history ^ new_marks[index].instance) * 2654435761u + params.round;
    Hit hit = trace(origin, direction, RAY_KIND_ALL);
#endif
    float coverage, kept;
    Surface surface = surface_at(hit, origin, direction, coverage);
    bool is_miss = hit.instance == 0u, is_clear = coverage < (has_flag(hit.record.w, RAY_BLENDED) ? 1.0 : OPAQUE_ALPHA) && !has_flag(hit.record.w, RAY_GLASS);
    uint inked = is_miss ? 0u : pack_material(surface.material, is_clear ? 0u : surface.flags);
    new_marks[index] = HitRecord(surface.position, pack_normal(surface.normal), inked, hit.instance, pack_normal(direction), history);

    vec3 passed = vec3(0.0), tone, onward = direction, facing = faceforward(surface.normal, direction, surface.normal);
    float metal = 0.0;
    origin = surface.position;
#ifdef OPTICS
    float share = has_flag(hit.record.w, RAY_MIRROR | RAY_METAL) && !is_clear ? MATERIAL(surface.material, optics).reflection : 0.0;
    onward = share > 0.0 ? reflect(direction, facing) : direction;
    if (has_flag(hit.record.w, RAY_GLASS)) {
        passed = refract_at_glass(surface, hit, coverage, onward, origin);
    } else if (has_flag(hit.record.w, RAY_METAL) && has_flag(surface.flags, SURFACE_TOON)) {
        metal = share;
    } else {
        passed = share * surface.color;
        surface.color *= 1.0 - share;
        surface.shade *= 1.0 - share;
    }
#endif
    vec4 light = vec4(0.0);
    if (!is_miss) light.rgb = light_surface(surface, tone, kept);
    light.rgb -= metal * kept * tone;
    passed = (passed + metal * tone) * kept;
    // Fog is by the distance from the camera, as a rasterised reflection has it too.
    float distance = dot(surface.position - view.eye, view.forward), fog = toon_of(surface).fog;
    vec3 clear_air = apply_fog(vec4(1.0, 1.0, 1.0, 0.0), distance, fog).rgb;
    passed = mix(vec3(1.0), passed * clear_air, is_clear ? coverage : 1.0);
    light.rgb = apply_fog(vec4(light.rgb, 1.0), distance, fog).rgb * (is_clear ? coverage : 1.0);
    light.a = max(1.0 - dot(passed, vec3(1.0 / 3.0)), has_flag(hit.record.w, RAY_MIRROR | RAY_METAL) ? 1.0 : saturate(max3(light.rgb)));
    // A path that is cut short ends on what is beyond everything.
    if (is_miss || params.round == AT_RUN_TIME(params.last_round)) {
        vec4 far = miss_color(direction, pixel);
        light = is_miss ? far : vec4(light.rgb + passed * far.rgb, 1.0);
        passed = vec3(0.0);
    }

    path.origin = origin + facing * (dot(onward, facing) > 0.0 ? 0.2 : -0.2) * ray_offset_at(origin);
    path.direction = pack_normal(onward);
    path.own_light = pack_color(vec4(sanitize(light.rgb), light.a));
    path.passed = pack_pair(unpack_pair(path.passed)[0], sanitize(passed));
    path.metal = path.metal == 0u && metal > 0.0 && passed != vec3(0.0) ? surface.material + 1u | IS_NEWEST : path.metal;
    paths[index] = path;
}
