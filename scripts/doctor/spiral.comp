// Places the posts as a sunflower places its seeds.
void compute(int index) {
    float turns = fract(0.382 * index), angle = 6.2831853 * (turns - 0.5);
    posts[index].position = vec3(cos(angle), 0.0, sin(angle)) * 0.65 * sqrt(index + 0.5) + vec3(0.0, 0.5, 0.0);
    posts[index].rotation = vec3(0.0, 90.0 * turns, 0.0);
}
