#version 330
layout(std140) uniform Old {
    // Before 4.20 a comment does not go on \
    vec4 kept;
    float last;
};
void main() {}
