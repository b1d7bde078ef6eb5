// glslangValidator --target-env vulkan1.2 bindless.comp -o bindless.comp.spv
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;

struct Pick { uint slot; float shade; };

layout(set = 0, binding = 0) buffer Picks { Pick picks[]; };
layout(set = 0, binding = 1) uniform sampler nearest;
layout(set = 1, binding = 0) uniform texture2D textures[];
layout(push_constant) uniform Push { float scale; };

void main() {
    uint slot = picks[gl_GlobalInvocationID.x].slot;
    vec4 texel = textureLod(nonuniformEXT(sampler2D(textures[slot], nearest)), vec2(0.5), 0.0);
    picks[gl_GlobalInvocationID.x].shade = texel.r * scale;
}
