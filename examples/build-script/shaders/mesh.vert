#version 450
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) out vec3 worldPosition;

void main() {
    vec4 world = object.model * vec4(position, 1.0);
    worldPosition = world.xyz;
    gl_Position = camera.viewProjection * world;
}
