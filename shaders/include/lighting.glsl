// Every light on one surface. The deferred and forward paths both end here.
#include "raytrace/indirect_light.glsl"
#include "include/fog.glsl"
#include "include/light.glsl"
#include "include/shade_edits.glsl"
#include "include/sky_uniforms.glsl"

void add_light(inout LightTerms lit, Surface surface, vec3 to_camera, Toon toon, Light light) {
    IncidentLight incident = incident_light(LIT_POINT(surface), light);
    bool is_toon = has_flag(surface.flags, SURFACE_TOON);
    bool shines = is_toon ? !has_flag(light.flags, LIGHT_POP) : dot(surface.normal, incident.towards_light) > 0.0;
#ifdef INK_LIGHT_HOOK
    // The hook may take derivatives, so it runs past the edge of a lamp's reach too, and is then undone.
    if (!shines || !is_linked(light, toon)) return;
    LightTerms before = lit;
#else
    if (!shines || attenuation(incident) <= 0.0 || !is_linked(light, toon)) return;
#endif
    vec4 shadow = shadow_of(surface, light, incident.towards_light);
#ifdef LAYER_TERMS
    if (has_flag(light.flags, LIGHT_KEY)) terms.blocked = max(terms.blocked, 1.0 - shadow.a);
#endif
    if (is_toon) {
        light.energy = limit_tint(light.energy, toon);
        add_toon_light(lit, surface, to_camera, toon, light, incident, shadow.a, shadow.rgb);
        lit.arrived = max(lit.arrived, light.energy * attenuation(incident));
    }
#ifdef PBR
    else {
        lit.extra += shadow.a * shadow.rgb * pbr_light(surface, to_camera, light, incident);
#if defined(LIT_MATTE) || defined(LAYER_TERMS)
        if (has_flag(light.flags, LIGHT_KEY)) lit.side = max(lit.side, shadow.a);
#endif
#ifdef LAYER_TERMS
        vec3 unshadowed = shadow.rgb * pbr_light(surface, to_camera, light, incident);
        if (has_flag(light.flags, LIGHT_KEY)) {
            terms.lit_color += unshadowed;
            terms.unshadowed = 1.0;
        } else {
            terms.fill += shadow.a * unshadowed;
        }
#endif
    }
#endif
#ifdef INK_LIGHT_HOOK
    if (attenuation(incident) <= 0.0) lit = before;
#endif
}

// The deferred path blends pop lights in a pass of their own. The others gather them in one layer.
void add_pop(inout vec4 pop, Surface surface, Toon toon, Light light) {
#if defined(POP_LIGHTS) || defined(FORWARD) && !defined(TRACING) && !defined(WITHOUT_POP)
    if (has_flag(surface.flags, SURFACE_TOON) && has_flag(light.flags, LIGHT_POP)) {
        vec4 layer = pop_layer(surface, toon, light);
        pop = layer + pop * (1.0 - layer.a);
    }
#endif
}

#ifdef OCCLUSION
uniform sampler2D occlusion;
#endif

// What a white, rough surface reflects of the sky's images.
vec3 sky_irradiance(vec3 normal) {
#ifdef SKY_IRRADIANCE
    vec4 n = vec4(normal, 1.0);
    return max(vec3(dot(n, sky.irradiance_red * n), dot(n, sky.irradiance_green * n), dot(n, sky.irradiance_blue * n)), 0.0);
#else
    return vec3(0.0);
#endif
}

vec3 ambient_light(Surface surface, vec3 to_camera) {
#if defined(BOUNCED)
    return bounced_at(surface);
#elif defined(GATHERING)
    // A path of indirect light finds the soft light itself, as it goes on.
    return vec3(0.0);
#endif
    vec3 light = lighting.ambient + mix(lighting.ground_light, lighting.sky_light, 0.5 + 0.5 * surface.normal.y);
#ifdef SKY_IRRADIANCE
    // Metal shows the sky where its mirror direction points, which roughness draws towards the normal.
    float mirrored = surface.metallic * (1.0 - surface.roughness * surface.roughness);
    light += sky_irradiance(safe_normalize(mix(surface.normal, reflect(-to_camera, surface.normal), mirrored)));
#endif
#ifdef OCCLUSION
    light *= textureLod(occlusion, gl_FragCoord.xy / vec2(2 * textureSize(occlusion, 0)), 0.0).r;
#endif
    return light;
}

// The other lights brighten the key lights' tone without passing white.
vec3 brightened(vec3 base, vec3 added) {
    return base + max(1.0 - base, 0.0) * added / (1.0 + added);
}

// The light that leaves a surface, for the deferred path, the forward path and rays alike.
// `tone` gets the key lights' part of that light, and `kept` the share that no pop light replaced.
vec3 light_surface(Surface surface, out vec3 tone, out float kept) {
    tone = surface.color;
    kept = 1.0;
#ifdef LAYER_TERMS
    terms = LayerTerms(surface.color, surface.color, vec3(0.0), vec3(0.0), 1.0, 0.0, 0.0, vec4(0.0));
#endif
#ifdef LIT_MATTE
    if (!has_flag(surface.flags, SURFACE_TOON | SURFACE_PBR)) return vec3(!has_flag(surface.flags, SURFACE_IS_HULL));
#endif
    if (!has_flag(surface.flags, SURFACE_TOON | SURFACE_PBR)) return min(surface.color + surface.emission, MAX_RADIANCE);
    bool is_toon = has_flag(surface.flags, SURFACE_TOON);
    Toon toon = toon_of(surface);
#ifdef TRACING
    vec3 to_camera = surface.to_camera;
#else
    vec3 to_camera = towards_camera(LIT_POINT(surface));
#endif
    surface.shade *= lighting.shade_tint;
#ifdef SHADE_EDITS
    surface.edit = shade_edits_at(surface);
#endif

    LightTerms lit = LightTerms(is_toon ? limit_tint(lighting.ambient, toon) * surface.shade : ambient_light(surface, to_camera) * surface.color, vec3(0.0), surface.emission, lighting.ambient, 0.0, vec3(0.0));
    lit.tone = lit.base;
#ifdef LAYER_TERMS
    terms.lit_color = terms.shade_color = lit.base;
#endif
#ifdef BOUNCED
    vec3 bounced = is_toon ? banded(bounced_at(surface)) : vec3(0.0);
    lit.added = surface.color * bounced;
#endif
#if defined(TRACING)
    // A hit may be anywhere, so there are no bins. One call of add_light keeps the shader small.
#elif defined(ONE_SUN)
    Light sun = lighting.first_sun;
    sun.map_count = AT_RUN_TIME(sun.map_count);
    sun.first_map = AT_RUN_TIME(sun.first_map);
    sun.flags = AT_RUN_TIME(sun.flags);
    add_light(lit, surface, to_camera, toon, as_ordinary_sun(sun));
#elif defined(SUNS)
    uint sun = 0u;
    do {
        add_light(lit, surface, to_camera, toon, as_ordinary_sun(light_at(sun)));
    } while (++sun < AT_RUN_TIME(lighting.sun_count));
#endif
    vec4 pop = vec4(0.0);
#if defined(TRACING)
    for (uint index = 0u; index < AT_RUN_TIME(lighting.light_count); index++) {
        Light light = light_at(index);
        add_light(lit, surface, to_camera, toon, light);
        add_pop(pop, surface, toon, light);
    }
#elif defined(BINS)
    BinCursor cursor = pixel_bin();
    if (has_more(cursor)) do {
        BinWord word = next_word(cursor);
        do {
            Light light = binned_light(next_light(word));
            add_light(lit, surface, to_camera, toon, light);
            add_pop(pop, surface, toon, light);
        } while (word.bits != 0u);
    } while (has_more(cursor));
#endif
#ifdef LIT_MATTE
    return vec3(lit.side);
#endif
#ifdef BOUNCED
    lit.base *= bounce_tint(bounced);
#endif
    vec3 color = brightened(lit.base, lit.added) + lit.extra;
    vec3 rim_light = mix(vec3(1.0), lit.arrived, surface.rim.a);
    float rim_side = 1.0;
#ifdef RIM_LIT_SIDE
    rim_side = mix(1.0, lit.side, MATERIAL(surface.material, rim_lit_side));
#endif
    color += surface.rim.rgb * rim_light * rim_side;
#ifdef RIM_REPLACES
    color = mix(color, MATERIAL(surface.material, rim) * rim_light, surface.rim_coverage * rim_side);
#endif
#ifdef LAYER_TERMS
    terms.lit_color = brightened(terms.lit_color, lit.added) + terms.fill;
    terms.shade_color = brightened(terms.shade_color, lit.added) + terms.fill;
    terms.highlight = is_toon ? color - surface.emission - brightened(lit.tone, lit.added) : vec3(0.0);
    terms.lit = lit.side;
    terms.pop = pop;
#endif
    tone = lit.tone;
    kept = 1.0 - pop.a;
    return pop.rgb + min(color, MAX_RADIANCE) * kept;
}

vec3 light_surface(Surface surface) {
    vec3 tone;
    float kept;
    return light_surface(surface, tone, kept);
}

vec3 shade_surface(Surface surface) {
#ifdef LIT_MATTE
    return light_surface(surface);
#endif
    float distance = dot(surface.position - view.eye, view.forward);
#ifdef LAYERS
    // A hull is a line, which keeps its colour. `Layer::weights` fills the columns.
    vec3 whole = light_surface(surface);
    vec4 weights = lighting.layer[0], pop = terms.pop * lighting.layer[2].w;
    bool is_hull = has_flag(surface.flags, SURFACE_IS_HULL);
    vec4 colors = vec4(mat4x3(terms.lit_color, terms.shade_color, terms.highlight, surface.emission) * weights, weights.x + weights.y);
    vec3 mattes = lighting.layer[1].rgb * terms.lit + lighting.layer[2].rgb * saturate(terms.unshadowed - terms.lit);
    vec3 unfogged = mattes + lighting.layer[1].w * surface.color + lighting.layer[3].rgb;
    vec4 fogged = apply_fog(is_hull ? vec4(whole, 1.0) : min(colors, MAX_RADIANCE) + pop, distance, toon_of(surface).fog);
    return fogged.rgb + (is_hull ? vec3(0.0) : unfogged * (1.0 - pop.a));
#endif
    return apply_fog(vec4(light_surface(surface), 1.0), distance, toon_of(surface).fog).rgb;
}

// For a surface whose emission holds the light that it has `transmitted`.
vec3 shade_glass(Surface surface, vec3 transmitted) {
    vec3 light = shade_surface(surface);
#ifdef LAYERS
    // The emission layer has it already. The other colour layers, too, show their own picture through the glass.
    light += transmitted * max(max3(lighting.layer[0].xyz), lighting.layer[1].w);
#endif
    return light;
}
