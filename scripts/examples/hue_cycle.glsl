// Turns the colour about the grey axis, in the part that is `above` the object's origin.
void surface(inout Surface s) {
    // It eases from each third of the circle to the next.
    float thirds = 3.0 * time / seconds, angle = radians(120.0) * (floor(thirds) + smoothstep(0.0, 1.0, fract(thirds)));
    vec3 grey = vec3(inversesqrt(3.0));
    vec3 turned = mix(grey * dot(grey, s.color), s.color, cos(angle)) + cross(grey, s.color) * sin(angle);
    float height = s.position.y - s.origin.y;
    s.color = mix(s.color, turned, clamp(0.5 + (height - above) / fwidth(height), 0.0, 1.0));
}
