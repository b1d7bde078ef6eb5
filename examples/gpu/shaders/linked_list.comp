// glslangValidator --target-env vulkan1.2 linked_list.comp -o linked_list.comp.spv
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require

struct Vertex { vec3 position; float weight; vec2 uv; };
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Vertices { Vertex v[]; };

layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; vec3 shift; uint count; Vertices vertices; };
layout(buffer_reference) buffer Total { uint nodes; vec3 position; vec2 uv; };

layout(push_constant) uniform Push { Node head; Total total; };

void main() {
    // The test comes last, since lavapipe still loads through a null pointer after a `break`.
    Node node = head;
    do {
        total.nodes += 1;
        for (uint index = 0; index < node.count; index++) {
            Vertex vertex = node.vertices.v[index];
            total.position += (vertex.position + node.shift) * vertex.weight;
            total.uv += vertex.uv;
        }
        node = node.next;
    } while (uvec2(node) != uvec2(0));
}
