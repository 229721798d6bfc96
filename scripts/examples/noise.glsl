// Smooth value noise, 0..1.

float hash(vec3 cell) {
    uvec3 bits = uvec3(ivec3(cell)) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    uint mixed = bits.x ^ bits.y ^ bits.z;
    return float((mixed ^ mixed >> 15) * 0x27d4eb2fu >> 8) / 16777216.0;
}

float noise(vec3 point) {
    vec3 cell = floor(point), within = smoothstep(0.0, 1.0, point - cell);
    float sum = 0.0;
    for (int index = 0; index < 8; index++) {
        vec3 corner = vec3(index & 1, index >> 1 & 1, index >> 2);
        vec3 weights = mix(1.0 - within, within, corner);
        sum += hash(cell + corner) * weights.x * weights.y * weights.z;
    }
    return sum;
}
