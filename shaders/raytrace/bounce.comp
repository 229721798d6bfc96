// Follows a few paths from each point, and adds the light that they find to its mean.
#define GATHERING
#include "raytrace/hit_surface.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba32f) uniform writeonly image2D gathered;

// A path that is still among white walls after so many takes the soft lights, as one that escapes does.
const uint MAX_SEGMENTS = 48u;

// PCG's mixing of a word.
uint pcg_hash(uint word) {
    word = word * 747796405u + 2891336453u;
    word = (word >> (word >> 28) + 4u ^ word) * 277803737u;
    return word >> 22 ^ word;
}

float fraction(uint word) {
    return float(word >> 8) / 16777216.0;
}

// A cosine-weighted direction in the hemisphere around the normal.
vec3 cosine_direction(vec3 normal, vec2 random) {
    float angle = 2.0 * PI * random.y;
    return orthonormal_basis(normal) * (sqrt(random.x) * vec2(cos(angle), sin(angle))) + normal * sqrt(1.0 - random.x);
}

// A block of 4x4 neighbours shares one even sequence, so the blur that follows finds little noise.
vec2 first_sample(ivec2 point, uint path) {
    uint index = 16u * (params.earlier * PATHS_PER_STEP + path) + uint((point.x & 3) + 4 * (point.y & 3));
    return vec2(fraction(index * 3242174889u + 0x80000000u), fraction(index * 2447445414u + 0x80000000u));
}

void main() {
    ivec2 point = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, params.first_row);
    if (any(greaterThanEqual(point, imageSize(gathered)))) return;
    vec4 own = TEXEL(bounced_points, point);
    vec3 start = point_position(point, params.spacing, own.w), sum = vec3(0.0), origin, direction, throughput;
    uint seed = pcg_hash(uint(point.x) + pcg_hash(uint(point.y) + pcg_hash(params.earlier))), path = 0u, segments = 0u;
    // One loop for all the paths, so that no lane waits for the longest of each.
    while (own.w != 0.0 && path < PATHS_PER_STEP) {
        if (segments == 0u) {
            origin = start + own.xyz * 4.0 * ray_offset_at(start);
            direction = cosine_direction(own.xyz, first_sample(point, path));
            throughput = vec3(1.0);
        }
        Hit hit = trace(origin, direction, RAY_KIND_PAST_GLASS);
        hit.instance = segments < MAX_SEGMENTS ? hit.instance : 0u;
        float coverage;
        Surface surface = surface_at(hit, origin, direction, coverage);
        bool is_pbr = hit.instance != 0u && has_flag(surface.flags, SURFACE_PBR);
        if (hit.instance == 0u) {
            // A toon surface's shade tone stands for the soft lights already.
            sum += own.w < 0.0 ? vec3(0.0) : throughput * (lighting.ambient + sky_irradiance(direction) + (direction.y > 0.0 ? lighting.sky_light : lighting.ground_light));
        } else {
            throughput *= segments == 0u ? lighting.bounce_strength : 1.0;
            vec3 light = max(light_surface(surface) - surface.emission, 0.0);
            // A toon shade already stands for the grey part of bounced light, so only the coloured part is added.
            sum += throughput * (surface.emission + light + (own.w < 0.0 ? max3(-light) : 0.0));
        }
        // A toon surface's tones are all of its light, so a path ends there.
        throughput *= is_pbr ? surface.color : vec3(0.0);
        float survival = min(max3(throughput), 1.0);
        seed = pcg_hash(seed);
        bool continues = fraction(seed) < survival;
        throughput /= max(survival, 1e-6);
        origin = surface.position + surface.normal * ray_offset_at(surface.position);
        direction = cosine_direction(surface.normal, vec2(fraction(pcg_hash(seed + 1u)), fraction(pcg_hash(seed + 2u))));
        segments = continues ? segments + 1u : 0u;
        path += uint(!continues);
    }
    vec3 mean = sanitize(sum / PATHS_PER_STEP);
#ifdef EARLIER
    mean = mix(TEXEL(bounced_light, point).rgb, mean, 1.0 / float(params.earlier + 1u));
#endif
    imageStore(gathered, point, vec4(mean, params.spacing));
}
