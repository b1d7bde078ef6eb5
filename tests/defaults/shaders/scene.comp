#version 460
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"

#ifndef LIGHTS
#define LIGHTS 4
#endif

layout(push_constant) uniform Launch { uint frameIndex; };
layout(std140, binding = 0) uniform Camera { float near; float far; };
layout(std430, binding = 1) buffer Lights { uint count; Light lights[LIGHTS]; };
layout(std430, binding = 2) buffer Samples { float values[]; };
layout(std430, binding = 3) buffer Lens { layout(row_major) mat2 warp; };
layout(std430, binding = 4) buffer Spaced { uint hot; layout(offset = 32) uint cold; };
layout(std430, binding = 5) buffer Aligned { uint first; layout(align = 64) uint second; };
layout(std430, binding = 6) buffer Switch { bool armed; };
layout(std430, binding = 7) buffer Tint { vec3 tint; };
layout(shared, binding = 8) uniform Shared { float unknown; };
layout(std430, binding = 9) buffer Frames { mat4 flat4; mat3 normal; };
