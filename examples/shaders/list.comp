#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require

struct Vertex { vec3 position; float weight; vec2 uv; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Vertices { Vertex v[]; };

layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; vec3 shift; uint count; Vertices vertices; };

layout(push_constant) uniform Push { Node head; };

void main() { head.vertices.v[0].position += head.shift; }
