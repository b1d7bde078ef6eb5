#version 450
layout(location = 0) in vec4 inPos;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in uvec4 a_joints;
layout(location = 3) in float weights[2];
layout(location = 5) in mat3 turn;
layout(location = 8) in dmat2x3 far;
layout(location = 12) in vec2 uv;
layout(location = 12, component = 2) in float layer;
layout(location = 13) in int kind;

void main() {
    gl_Position = inPos;
}
