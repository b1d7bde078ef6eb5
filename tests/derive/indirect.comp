#version 460
struct Draw { uint indexCount; uint instanceCount; uint firstIndex; int vertexOffset; uint firstInstance; };
layout(binding = 0) buffer Commands { uvec3 dispatch; uint count; Draw draws[]; };
layout(binding = 1) buffer Tagged {
    uint object;
    uint vertexCount; uint instanceCount; uint firstVertex; uint firstInstance;
};
void main() {}
