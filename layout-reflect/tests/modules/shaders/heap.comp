#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(descriptor_heap) buffer Model { vec3 position; float scale; } models[];

void main() { models[gl_GlobalInvocationID.x].scale = 1.0; }
