#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_scalar_block_layout : require

struct Vertex { vec3 position; vec2 uv; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Vertices { Vertex v[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Normal { vec3 n; };
layout(buffer_reference, buffer_reference_align = 64) buffer Transform { mat4 m; };
layout(buffer_reference) buffer Samples { uint rate; float values[]; };

// Two cycles: `Node` to itself inside a struct, and `Node` to `Mesh` and back.
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Mesh { Vertices vertices; Node owner; };
struct Links { Node next; Node children[2]; };
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Links links; Mesh mesh; float weight; };
layout(buffer_reference, buffer_reference_align = 8) buffer Meshes { Mesh meshes[]; };

struct Span { Meshes first; uint len; };
layout(push_constant) uniform Push {
    Vertices vertices;
    Normal normals;
    Transform transform;
    Samples samples;
    Node head;
    Span all;
};
layout(binding = 0) buffer Out { vec4 result; };

void main() {
    uint index = gl_GlobalInvocationID.x;
    result = transform.m * vec4(vertices.v[index].position + normals[index].n, samples.values[0]);
    result *= head.links.next[index].weight + all.first.meshes[index].owner.weight;
}
