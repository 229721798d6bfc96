// The engine's way into a material's hooks. Only plain types cross, since the engine's own Surface
// and Light are other structs than the user's.

#ifdef INK_VERTEX_HOOK
void ink_vertex(inout vec3 position, inout vec3 normal, inout vec2 uv, vec4 color, vec3 origin) {
    Vertex hooked = Vertex(position, normal, uv, color, origin);
    vertex(hooked);
    position = hooked.position;
    normal = hooked.normal;
    uv = hooked.uv;
}
#endif

// The fragment's surface, as the `surface` hook left it for the `light` hook.
Surface ink_current;

// `scalars` are opacity, pop, metallic and roughness.
void ink_surface(
    vec3 position, vec3 origin, vec3 to_camera, vec2 uv,
    inout vec3 normal, inout vec3 color, inout vec3 shade, inout vec3 emission, inout vec4 scalars
) {
    ink_current = Surface(position, origin, to_camera, uv, normal, color, shade, emission, scalars.x, scalars.y, scalars.z, scalars.w);
#ifdef INK_SURFACE_HOOK
    surface(ink_current);
#endif
    normal = ink_current.normal;
    color = ink_current.color;
    shade = ink_current.shade;
    emission = ink_current.emission;
    scalars = vec4(ink_current.opacity, ink_current.pop, ink_current.metallic, ink_current.roughness);
}

#ifdef INK_LIGHT_HOOK
vec3 ink_light(vec3 shade, vec3 direction, vec3 color, float angle, float shadow, float cel, vec3 tone, bool key) {
    ink_current.shade = shade;
    return light(ink_current, Light(direction, color, angle, shadow, cel, tone, key));
}
#endif
