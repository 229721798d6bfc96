void compute(int index) {
    posts[index].position = vec3(gap * (index - 1.5), 0.0, 0.5);
}
