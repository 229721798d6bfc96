// The engine's way into an effect, under a name that is never renamed.

vec4 ink_effect(vec2 ink_uv) {
    return effect(ink_uv);
}
