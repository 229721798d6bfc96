void vertex(inout Vertex v) {
    float height = abs(sin(3.14159 * rate * time));
    // Flat on landing, long on the way up, round at the top; and always of the same volume.
    float tall = 1.0 + squash * (4.0 * height * (1.0 - height) - pow(1.0 - height, 4.0));
    vec3 scale = vec3(inversesqrt(tall), tall, inversesqrt(tall));
    vec3 foot = v.origin - vec3(0.0, radius, 0.0);
    v.position = foot + (v.position - foot) * scale + vec3(0.0, hop * height, 0.0);
    v.normal = normalize(v.normal / scale);
}
