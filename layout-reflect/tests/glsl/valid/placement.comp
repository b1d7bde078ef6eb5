#version 460
layout(std430, binding = 0) buffer Backwards {
    layout(offset = 64) vec4 a;
    float b;
    layout(offset = 4) float c;
    vec2 d;
} backwards;
layout(std430, binding = 1, align = 32) buffer Aligned {
    float a;
    float b;
    layout(align = 4) float c;
    layout(offset = 44) float d;
    layout(align = 2) vec4 e;
    layout(align = 128) float f[];
} aligned;
layout(binding = 2) buffer HarmlessAlign { float a; layout(align = 16) vec4 b; } harmless;
layout(push_constant) uniform Late { layout(offset = 8, offset = 64) vec4 a; layout(align = 32) float b; } late;
void main() {}
