#version 450
#extension GL_EXT_nonuniform_qualifier : require

layout(set = 0, binding = 0) uniform Scene { vec4 tint; } scene;
layout(set = 0, binding = 1) uniform sampler Linear;
layout(set = 1, binding = 0) uniform texture2D Textures[];

layout(location = 0) in vec2 uv;
layout(location = 1) flat in uint material;
layout(location = 0) out vec4 color;

void main() {
    color = scene.tint * texture(sampler2D(Textures[nonuniformEXT(material)], Linear), uv);
}
