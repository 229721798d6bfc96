// Fog, by the distance along the camera's axis.
#include "include/bins.glsl"
#include "include/view.glsl"

// Takes and gives premultiplied light, so what only adds just fades.
vec4 apply_fog(vec4 light, float distance, float share) {
#ifdef FOG
    float thickness = smoothstep(0.0, 1.0, distance * lighting.fog_range.x + lighting.fog_range.y);
    light.rgb = mix(light.rgb, lighting.fog.rgb * light.a, thickness * lighting.fog.a * share);
#endif
    return light;
}
