#version 450
layout(binding = 0) uniform Camera { mat4x3 view; } camera;
layout(location = 0) in vec4 position;
void main() { gl_Position = vec4(camera.view * position, 1); }
