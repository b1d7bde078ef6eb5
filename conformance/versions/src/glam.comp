#version 450
layout(binding = 0) buffer Body {
    vec3 position;
    float mass;
    vec3 velocity;
    vec4 turn;
    mat3 inertia;
    mat3 inverse;
    mat4x3 world;
    bvec2 locked;
};
void main() {}
