#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
struct Vertex { vec3 position; vec2 uv; };
layout(buffer_reference, scalar) buffer Vertices { Vertex v[]; };
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; Node previous; uint key; };
layout(buffer_reference) buffer Counter { uint count; };
layout(buffer_reference, buffer_reference_align = 64) buffer Line { uvec4 words[4]; };
layout(buffer_reference) buffer Opaque;
layout(buffer_reference) buffer Broken { layout(offset = 2) uint a; };

layout(binding = 0) buffer Mesh { Vertices vertices; };
layout(binding = 1) buffer List { Node head; Node tail; };
layout(binding = 2) buffer Counters { Counter first; };
layout(binding = 3) buffer Cache { Line line; };
layout(binding = 4) buffer Unknown { uint64_t number; Opaque opaque; Broken broken; };
layout(buffer_reference, row_major) buffer Rows { mat4 turn; };
layout(binding = 5) buffer Turned { Rows rows; };
