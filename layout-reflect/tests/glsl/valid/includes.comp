#version 460
#extension GL_GOOGLE_include_directive : require
#include "include/light.glsl"
#include "include/light.glsl" // guarded
layout(std430, binding = 0) buffer Includes {
    Light lights[LIGHTS];
#include "include/deep/members.glsl"
};
void main() {}
