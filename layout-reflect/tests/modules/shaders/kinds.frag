// Every kind of resource, used in another order than it is declared in.
#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_ray_query : require

layout(set = 0, binding = 0) uniform Frame { vec4 tint; uint pick; };
layout(set = 0, binding = 1) readonly buffer Lights { vec4 lights[]; };
layout(set = 0, binding = 2) buffer Log { writeonly float last; } history[2];
layout(set = 0, binding = 3) uniform sampler2D pair[2];
layout(set = 0, binding = 4) uniform texture2DArray depths;
layout(set = 0, binding = 5) uniform samplerShadow compare;
layout(set = 0, binding = 6, rgba8) writeonly uniform image2D target;
layout(set = 0, binding = 7) uniform usamplerBuffer table;
layout(set = 0, binding = 8, r32f) uniform imageBuffer scratch;
layout(set = 0, binding = 9, input_attachment_index = 0) uniform subpassInput albedo;
layout(set = 0, binding = 10) uniform accelerationStructureEXT world;
layout(set = 0, binding = 11) uniform texture3D unused;
layout(set = 2, binding = 0) readonly buffer Mesh { vec4 vertices[]; } meshes[];
layout(push_constant) uniform Push { layout(offset = 64) vec4 bias; float gain; } push;

layout(location = 0) flat in int mesh;
layout(location = 0) out vec4 color;

vec4 never_called() { return texelFetch(sampler3D(unused, compare), ivec3(0), 0); }
vec4 shade(sampler2D depths) { return texture(depths, vec2(0.0)) + lights[0]; }

void main() {
    color = push.bias + tint + shade(pair[pick]) + meshes[nonuniformEXT(mesh)].vertices[0];
    color += subpassLoad(albedo) + imageLoad(scratch, 0) + vec4(texelFetch(table, 0));
    color *= texture(sampler2DArrayShadow(depths, compare), color);
    imageStore(target, ivec2(0), color);
    history[1].last = color.x;
    rayQueryEXT query;
    rayQueryInitializeEXT(query, world, 0, 0xff, vec3(0.0), 0.0, color.xyz, 1.0);
}
