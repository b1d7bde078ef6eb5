#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Branch;
layout(buffer_reference) buffer Tree;
struct Link { uint weight; Branch to; };
layout(buffer_reference, buffer_reference_align = 8) buffer Tree { Tree parent; Link links[]; };
layout(buffer_reference, std140) readonly buffer Branch { float girth; Tree trees[2]; };
layout(push_constant) uniform Roots { uint count; Tree root; };
void main() { root.links[0].weight = uint(root.links[1].to.girth); }
