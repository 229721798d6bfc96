// One light on one surface. docs/shading.md has these equations.
#include "include/curves.glsl"
#include "include/layers.glsl"
#include "raytrace/ray_shadows.glsl"
#include "include/shadows.glsl"
#include "material/face_shadow.glsl"
#include "material/highlight.glsl"

TABLE(Light, lights, light_at)

// These two state what is known of a light, so that the compiler can drop the code for the rest.
Light as_ordinary_sun(Light light) {
    light.flags = LIGHT_SUN | light.flags & LIGHT_KEY;
    return light;
}

Light binned_light(uint index) {
    Light light = light_at(index);
#ifdef ONLY_POINT_LIGHTS
    light.flags &= LIGHT_KEY;
    light.direction = vec3(0.0);
    light.cone = vec2(0.0, 1.0);
    light.spill = 1.0;
#endif
#ifndef BINNED_SHADOWS
    light.map_count = 0u;
#endif
    return light;
}

// A light as it arrives at a point.
struct IncidentLight {
    vec3 towards_light;
    // The squared share of a lamp's range that it has come.
    float travelled;
    float cone;
};

IncidentLight incident_light(vec3 position, Light light) {
    if (has_flag(light.flags, LIGHT_SUN)) return IncidentLight(-light.direction, 0.0, 1.0);
    vec3 offset = light.position - position, towards_light = safe_normalize(offset);
    float cone = saturate(dot(-towards_light, light.direction) * light.cone.x + light.cone.y);
    return IncidentLight(towards_light, min(dot(offset, offset) * light.inv_range_squared, 1.0), cone);
}

// w: nearly 1 all the way out, so that a pool of light stays flat.
float attenuation(IncidentLight incident) {
    float fourth = incident.travelled * incident.travelled;
    return (1.0 - fourth * fourth) * incident.cone;
}

// The share of each channel that gets past any glass, and in alpha how much gets past all else.
vec4 shadow_of(Surface surface, Light light, vec3 towards_light) {
#ifdef CHARACTERS
    surface.shadow_rounding = MATERIAL(surface.material, shadow_rounding);
    surface.shadow_clearance = 2.0 * surface.shadow_rounding;
#ifdef FACE_SHADOW_MAP
    surface.shadow_clearance = max(surface.shadow_clearance, distance_out_of_head(surface, towards_light));
#endif
    if (!has_flag(light.flags, LIGHT_SUN)) surface.shadow_clearance = min(surface.shadow_clearance, 0.8 * distance(light.position, surface.position));
#endif
#if defined(WITHOUT_SHADOWS)
    return vec4(1.0);
#elif defined(RAY_SHADOWS)
    return traced_shadow(surface, light, towards_light);
#else
    return vec4(glass_shadow(surface, light, towards_light), visibility(surface, light, towards_light));
#endif
}

// What the curves are indexed by: x, and the highlight term.
vec2 curve_inputs(Surface surface, vec3 to_camera, IncidentLight incident, Toon toon) {
    float x = saturate(0.5 + 0.5 * dot(surface.normal, incident.towards_light) + toon.shift) * attenuation(incident);
    return vec2(x, highlight_term(surface, safe_normalize(incident.towards_light + to_camera), toon.shininess));
}

// How much the inputs change across this pixel, given how the shift does.
vec2 footprint(Surface surface, vec3 to_camera, Light light, Toon toon, vec2 inputs, vec2 shift_step) {
    vec2 squares = vec2(0.0);
#if defined(SMOOTH) && !defined(FACETED)
    for (int axis = 0; axis < 2; axis++) {
        Surface next = surface;
        next.position += surface.position_step[axis];
        next.normal = safe_normalize(surface.normal + surface.normal_step[axis]);
        Toon there = toon;
        there.shift += shift_step[axis];
        vec2 change = curve_inputs(next, to_camera, incident_light(next.position, light), there) - inputs;
        squares += change * change;
    }
#endif
    return sqrt(squares);
}

bool is_linked(Light light, Toon toon) {
#ifdef LINKED
    return has_flag(light.layers, toon.layer);
#else
    return true;
#endif
}

// A light's colour, greyed until it is no more saturated than a material allows.
vec3 limit_tint(vec3 energy, Toon toon) {
#ifdef TINT_LIMITS
    float most = max3(energy), spread = most + max3(-energy);
    energy = mix(vec3(most), energy, min(toon.tint_limit * most / max(spread, 1e-20), 1.0));
#endif
    return energy;
}

#ifdef FACE_MAP
// 1 where the face map lets a light reach. Only the light's way round the head counts.
float face_light(Surface surface, vec3 towards_light, float shift, float shift_step) {
    vec2 around = safe_normalize(vec3(dot(towards_light, head[0].xyz), dot(towards_light, head[2].xyz), 0.0)).xy;
    int side = int(around.x < 0.0);
    float margin = 0.5 + 0.5 * around.y + shift + surface.face[side] - 1.0;
    return filtered_step(margin, surface.face_step[side] + shift_step);
}
#endif

// Shade edits lift a cast shadow where they add more than this.
const float SHADOW_LIFT = 0.25;

// The terms that ordinary lights add to.
struct LightTerms {
    // The brightest of the ambient light and the key lights' tones.
    vec3 base;
    // The other lights' tones, which brighten the base without passing white.
    vec3 added;
    // Emission, highlights and pbr light, which are added as they are.
    vec3 extra;
    // The strongest light that arrives, for the rim.
    vec3 arrived;
    // The most that a key light lights it, from 0 to 1.
    float side;
    // The base without highlights, which a traced metal's reflection multiplies.
    vec3 tone;
};

// A key light's tone, with a pattern in its shade and further tones in its light.
vec3 add_pattern_and_tones(vec3 tone, vec3 lit_tone, Surface surface, float x, float x_step, float v) {
    uint material = surface.material;
#ifdef PATTERN_MAP
    // A cast shadow is as dark as a surface that is turned half away.
    float darkness = mix(MATERIAL(material, pattern_density), 1.0, max(saturate(1.0 - 2.0 * x), 0.5 * (1.0 - v)));
    // Just short of 1, so that a pattern's pure white stays bare.
    float covered = saturate(0.5 + (0.002 + 0.996 * darkness - surface.pattern.x) / max(surface.pattern.y, 1e-4));
    tone = mix(lit_tone, tone, covered);
#endif
#ifdef EXTRA_TONES
    vec2 margins = x - vec2(MATERIAL(material, bright_threshold), MATERIAL(material, peak_threshold));
    vec4 bright = MATERIAL(material, bright_tone), peak = MATERIAL(material, peak_tone);
    tone = mix(tone, bright.rgb, bright.a * surface.tone_mask * v * filtered_step(margins.x, x_step));
    tone = mix(tone, peak.rgb, peak.a * surface.tone_mask * v * filtered_step(margins.y, x_step));
#endif
    return tone;
}

void add_toon_light(inout LightTerms lit, Surface surface, vec3 to_camera, Toon toon, Light light, IncidentLight incident, float v, vec3 through_glass) {
    vec2 shift_step = vec2(0.0);
#ifdef SHADE_EDITS
    toon.shift += surface.edit.x;
    shift_step = surface.edit.yz;
    v = max(v, filtered_step(surface.edit.x - SHADOW_LIFT, length(shift_step)));
#endif
    vec2 inputs = curve_inputs(surface, to_camera, incident, toon);
    vec2 widths = footprint(surface, to_camera, light, toon, inputs, shift_step);
    // What a face map lets through, which is no cast shadow.
    float facing = 1.0;
#ifdef FACE_MAP
    facing = face_light(surface, incident.towards_light, toon.shift, length(shift_step));
    v *= facing;
    inputs.x = attenuation(incident);
    widths.x = 0.0;
#elif defined(FACE_SHADOW_MAP)
    bool casts_shadows = AT_RUN_TIME(light.size >= 0.0) != 0;
    float on_face = above_jaw(surface), reached = projected_face_light(surface, incident.towards_light, toon.shift, length(shift_step));
    facing = mix(1.0, reached, on_face);
    reached *= casts_shadows && has_flag(light.flags, LIGHT_KEY) ? surface.fringe_light : 1.0;
#ifdef JAW_SHADOW
    reached = mix(casts_shadows ? jaw_light(surface, incident.towards_light) : 1.0, reached, on_face);
#endif
    v = mix(v * reached, 1.0, has_flag(light.flags, LIGHT_KEY) ? EYE_WHITE_LIGHT * surface.eye_white : 0.0);
    inputs.x = on_face > 0.0 ? attenuation(incident) : inputs.x;
    widths.x = on_face > 0.0 ? 0.0 : widths.x;
#endif
    float k = curve(toon.curves + ROW_TONES, inputs.x, widths.x).r * v;
    vec3 highlight = vec3(0.0);
#ifdef HIGHLIGHTS
    highlight = curve(toon.curves + ROW_TONES, inputs.y, widths.y).g * k * toon.highlight;
#endif
    bool is_key = has_flag(light.flags, LIGHT_KEY);
    vec3 dark_tone = is_key ? surface.shade : vec3(0.0), lit_tone = surface.color;
    vec3 tone = mix(dark_tone, lit_tone, k);
#ifdef RAMPS
    if (is_key && has_flag(surface.flags, SURFACE_RAMP)) {
        // Not ramp(x * v), which would run through every tone across a smoothed shadow edge.
        int row = toon.curves + ROW_RAMP;
        dark_tone = surface.color * curve(row, 0.0).rgb;
        tone = mix(dark_tone, surface.color * curve(row, inputs.x, widths.x).rgb, v);
        lit_tone *= curve(row, 1.0).rgb;
    }
#endif
#if defined(PATTERN_MAP) || defined(EXTRA_TONES)
    if (is_key) tone = add_pattern_and_tones(tone, lit_tone, surface, inputs.x, widths.x, v);
#endif
#if defined(GLASS_SHADOWS) || defined(ANY_GLASS)
    // Glass tints only what the light reaches, so the gaps in a shadow's pattern keep their colour.
    tone = mix(tone, mix(dark_tone, tone, through_glass), float(k > 0.0));
    highlight *= through_glass;
#endif
#ifdef INK_LIGHT_HOOK
    tone = sanitize(ink_light(surface.shade, incident.towards_light, light.energy, inputs.x, v, k, tone, is_key));
#endif
#ifdef LAYER_TERMS
    if (is_key) {
        // The tone that is drawn belongs to the side that the matte gives, so ramps and patterns are kept.
        terms.lit_color = max(terms.lit_color, light.energy * (k >= 1.0 ? tone : lit_tone));
        terms.shade_color = max(terms.shade_color, light.energy * (k <= 0.0 ? tone : dark_tone));
        terms.unshadowed = max(terms.unshadowed, curve(toon.curves + ROW_TONES, inputs.x, widths.x).r * facing);
    }
#endif
    if (is_key) {
        lit.base = max(lit.base, light.energy * (tone + highlight));
        lit.tone = max(lit.tone, light.energy * tone);
        lit.side = max(lit.side, k);
    } else {
        lit.added += light.energy * tone;
        lit.extra += light.energy * highlight;
    }
}

// Lambert and GGX, scaled so that white under a light of intensity 1 is white.
vec3 pbr_light(Surface surface, vec3 to_camera, Light light, IncidentLight incident) {
    vec3 halfway = safe_normalize(incident.towards_light + to_camera);
    float to_light = max(dot(surface.normal, incident.towards_light), 0.0);
    float to_view = max(dot(surface.normal, to_camera), 1e-4);
    float to_half = dot(surface.normal, halfway);
    float alpha = max(surface.roughness * surface.roughness, 0.004);
    float spread = alpha / (1.0 - min(to_half * to_half, 1.0) * (1.0 - alpha * alpha));
    float masking = 0.5 / mix(2.0 * to_light * to_view, to_light + to_view, alpha);
    float grazing = 1.0 - saturate(dot(to_camera, halfway)), squared = grazing * grazing;
    vec3 fresnel = mix(mix(vec3(0.04), surface.color, surface.metallic), vec3(1.0), squared * squared * grazing);
    vec3 reflected = mix(surface.color * (1.0 - surface.metallic), vec3(0.0), fresnel) + fresnel * spread * spread * masking;
    float falloff = (1.0 - incident.travelled) * incident.cone;
    return light.energy * light.spill * reflected * to_light * falloff * falloff;
}

// Premultiplied: the pixel becomes rgb + pixel * (1 - a).
vec4 pop_layer(Surface surface, Toon toon, Light light) {
    IncidentLight incident = incident_light(LIT_POINT(surface), light);
    if (attenuation(incident) <= 0.0 || !is_linked(light, toon)) return vec4(0.0);
    vec2 inputs = curve_inputs(surface, vec3(0.0), incident, toon);
    vec4 tones = curve(toon.curves + ROW_TONES, inputs.x, footprint(surface, vec3(0.0), light, toon, inputs, vec2(0.0)).x);
    vec4 band = curve(toon.curves + ROW_BAND_COLOR, light.saturation);
    float a = light.strength * shadow_of(surface, light, incident.towards_light).a * surface.pop;
    float m = tones.b * a, q = tones.a * band.a * a;
    // The energy over the strength is colour * max(intensity, 1).
    return vec4(q * band.rgb + (1.0 - q) * m * light.energy / light.strength, 1.0 - (1.0 - m) * (1.0 - q));
}
