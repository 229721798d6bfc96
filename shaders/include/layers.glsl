// The terms of a surface's light, kept apart for the layers of a picture and for shadow catchers.
#if defined(LAYERS) || defined(HOLDOUTS)
#define LAYER_TERMS

struct LayerTerms {
    // The surface with every key light reaching it, and with none.
    vec3 lit_color;
    vec3 shade_color;
    vec3 highlight;
    // The light on a pbr surface that is no key light's.
    vec3 fill;
    float lit;
    // What `lit` would be without cast shadows.
    float unshadowed;
    // The most that a cast shadow keeps of any key light.
    float blocked;
    // Premultiplied.
    vec4 pop;
};

// `light_surface` fills this in.
LayerTerms terms;
#endif
