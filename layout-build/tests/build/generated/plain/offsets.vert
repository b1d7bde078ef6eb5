#version 460
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require

struct Ragged { double wide; float narrow; };
struct Snug { Ragged ragged; float inTail; };

layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; f16vec3 normal; u8vec2 tag; bvec3 mask; };
layout(scalar, binding = 0) buffer Tails { Snug snug[2]; vec3 grid[][3]; };

layout(std430, push_constant) uniform Push {
    layout(offset = 64) vec4 late;
    layout(offset = 16) Node first;
    layout(align = 32) float aligned;
};

void main() {}
